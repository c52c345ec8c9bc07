import { getHeapStatistics, setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'

const MOST_CLOSED = 16
const MOST_COLLECTIONS = 3

const realms = () => getHeapStatistics().number_of_native_contexts

let kept = realms()
let collect: (() => void) | undefined

/** The flag gives `gc` to each new realm, so it is off again before a game's is made. */
function collector(): () => void {
  const given = runInNewContext('globalThis.gc') as typeof collect
  if (given) return given
  setFlagsFromString('--expose-gc')
  const made = runInNewContext('gc') as () => void
  setFlagsFromString('--no-expose-gc')
  return made
}

export function collectGarbage(): void {
  collect ??= collector()
  collect()
}

/**
 * Frees the realms of closed games. One outlives a collection or two, so V8 takes it for live data and raises the
 * heap's limit: left alone, a process that boots hundreds of games grows to a gigabyte.
 */
export function reclaimClosedGames(): void {
  kept = Math.min(kept, realms())
  const isCrowded = (most: number) => realms() > kept + most
  if (!isCrowded(MOST_CLOSED)) return
  for (let round = 0; round < MOST_COLLECTIONS && isCrowded(MOST_CLOSED / 2); round++) collectGarbage()
  kept = realms()
}

const MOST_GROWTH = 64 * 2 ** 20
let heldAtLeast = Infinity

/** A warm realm stays, and the games that have played in it are garbage that V8 would leave for later and later. */
export function reclaimPlayedGames(): void {
  const held = () => getHeapStatistics().used_heap_size
  heldAtLeast = Math.min(heldAtLeast, held())
  if (held() < heldAtLeast + MOST_GROWTH) return
  collectGarbage()
  heldAtLeast = held()
}
