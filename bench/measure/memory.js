import { readdirSync, readFileSync } from 'node:fs'

const LOOK_MS = 40

/** A process may end while it is being read. */
function orNothing(read) {
  try {
    return read()
  } catch {
    return []
  }
}

const numbersIn = (file, pattern) => orNothing(() => (readFileSync(file, 'utf8').match(pattern) ?? []).map(Number))

function familyOf(pid) {
  const threads = orNothing(() => readdirSync(`/proc/${pid}/task`))
  return [pid, ...threads.flatMap((id) => numbersIn(`/proc/${pid}/task/${id}/children`, /\d+/g)).flatMap(familyOf)]
}

/**
 * Samples the memory of a process and all its descendants, until the returned function is called for the samples, in
 * bytes. It is the proportional set size, so pages that Chromium's processes share count once. Only Linux reports that.
 */
export function watchMemory(pid) {
  const samples = []
  const timer = setInterval(() => {
    const sizes = familyOf(pid).flatMap((one) => numbersIn(`/proc/${one}/smaps_rollup`, /(?<=^Pss: +)\d+/m))
    if (sizes.length > 0) samples.push(1024 * sizes.reduce((sum, size) => sum + size))
  }, LOOK_MS)
  return () => {
    clearInterval(timer)
    return samples
  }
}
