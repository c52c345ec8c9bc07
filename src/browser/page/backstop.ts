import type { Failure } from '../../drivers/failure.ts'
import type { Run } from '../../drivers/run.ts'
import { heartbeat } from '../../page/clock/drain.ts'
import type { Backstop } from '../../session/host.ts'
import { silentRoute, stuckLoad, stuckPromise } from '../../session/node/backstop/failures.ts'

const LOOKS_A_SECOND = 4
const PATIENCE_WITH_A_LOAD = 6
const PATIENCE_WITH_A_ROUTE = 0.75

export interface Watch {
  seconds: number
  runOf: () => Run | undefined
  onHang: (failure: Failure) => void
  /** Whether the page is waiting for Node, as for a screenshot. */
  isExcused: () => boolean
}

/** Notices a promise that never settles. A callback that never returns can be noticed only from Node. */
export function startBackstop({ seconds, runOf, onHang, isExcused }: Watch): Backstop {
  const counts = { armed: 0, paused: 0 }
  let lastBeat = heartbeat[0]
  let looks = 0

  function verdict(still: number): Failure | undefined {
    const { awaitedRoute, awaitedLoad } = runOf()?.page ?? {}
    const [forRoute, forLoad] = [seconds * PATIENCE_WITH_A_ROUTE, seconds * PATIENCE_WITH_A_LOAD]
    if (awaitedRoute) return still >= forRoute ? silentRoute(awaitedRoute, forRoute) : undefined
    if (awaitedLoad) return still >= forLoad ? stuckLoad(awaitedLoad, forLoad) : undefined
    return still >= (isExcused() ? forLoad : seconds) ? stuckPromise(seconds) : undefined
  }

  // Looks are counted, and not time, so a page that is starved is not taken for one that waits.
  const timer = setInterval(() => {
    const isStill = seconds > 0 && counts.armed > 0 && counts.paused === 0 && heartbeat[0] === lastBeat
    lastBeat = heartbeat[0]
    looks = isStill ? looks + 1 : 0
    const failure = isStill && verdict(looks / LOOKS_A_SECOND)
    if (!failure) return
    looks = 0
    onHang(failure)
  }, 1000 / LOOKS_A_SECOND)

  function counting(name: keyof typeof counts) {
    counts[name]++
    return () => {
      counts[name]--
    }
  }
  return { arm: () => counting('armed'), pause: () => counting('paused'), close: () => clearInterval(timer) }
}
