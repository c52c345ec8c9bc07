import type { Run } from '../drivers/run.ts'
import type { HealthCheck, Verdicts } from './check.ts'
import { finiteView } from './finite-view.ts'
import { gameErrors } from './game-errors.ts'

/** Where several would fail a run at once, the first has its say. */
const CHECKS: HealthCheck[] = [gameErrors, finiteView]

export type Health = Record<keyof Verdicts, () => Promise<void>>

/** Puts a run under every check. */
export function watchHealth(run: Run): Health {
  const all = CHECKS.map((check) => check(run) ?? {})
  const askEach = (when: keyof Verdicts) => async () => {
    for (const verdicts of all) if (!run.closed) await verdicts[when]?.()
  }
  return { afterBeat: askEach('afterBeat'), atEnd: askEach('atEnd') }
}
