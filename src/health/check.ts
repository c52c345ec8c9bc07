import type { Run } from '../drivers/run.ts'

/**
 * One thing that every game must meet. It is called once for a run, before any of the game's code. It subscribes to the
 * run's events, and throws a `finalFailure` from a listener or from what it returns.
 */
export type HealthCheck = (run: Run) => Verdicts | void

/** For what cannot be judged as it happens. Either may tick, to settle a doubt. */
export interface Verdicts {
  /** As each beat ends, or a test that booted a game. */
  afterBeat?(): void | Promise<void>
  /** When a playthrough's last beat, and the seconds after it, are over. A beat may have closed the game. */
  atEnd?(): void | Promise<void>
}
