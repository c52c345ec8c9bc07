import type { Stray } from './protocol.ts'

/** Other beats to try the last steps from, and how many of those steps. */
const MOST_BEATS = 8
const MOST_KEPT = 3

/** The fewest steps of which `shows` still holds, and the beat that they are fewest from. */
export async function shrink(stray: Stray, beats: number, shows: (stray: Stray) => Promise<boolean>): Promise<Stray> {
  let best = stray
  const tried = new Set([JSON.stringify(stray)])
  async function improves(other: Stray) {
    const key = JSON.stringify(other)
    if (tried.has(key) || other.steps.length === 0) return false
    tried.add(key)
    const isBetter = await shows(other)
    if (isBetter) best = other
    return isBetter
  }

  // It is usually what was done last.
  for (const kept of [1, 2]) if (kept < best.steps.length) await improves({ ...best, steps: best.steps.slice(-kept) })
  for (let size = Math.ceil(best.steps.length / 2); size > 0; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let from = 0; from < best.steps.length;) {
      if (!(await improves({ ...best, steps: best.steps.toSpliced(from, size) }))) from += size
    }
  }

  // The first steps may only do what a later beat does.
  const { after, steps } = best
  const later = Array.from({ length: Math.min(MOST_BEATS, beats - after) }, (_, index) => after + 1 + index)
  for (let kept = 1; kept < steps.length && kept <= MOST_KEPT; kept++) {
    for (const other of later) if (await improves({ after: other, steps: steps.slice(-kept) })) return best
  }
  return best
}
