import { collectGarbage } from '../../session/node/reclaim.ts'

/** Seconds of CPU time, so that a busy machine does not cut a search short. */
const MOST_SECONDS = 90
const MOST_BYTES = 400e6

/** Call this before a boot. A closed game outlives a collection, and a dozen heavy ones would fill the memory. */
export function freeHeavyGames(): void {
  for (let round = 0; round < 2; round++) {
    const { heapUsed, external } = process.memoryUsage()
    if (heapUsed + external > MOST_BYTES) collectGarbage()
  }
}

/** Whether this process has played for so long that it should make do with what it has found. */
export function isSpent(share = 1): boolean {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1e6 > MOST_SECONDS * share
}
