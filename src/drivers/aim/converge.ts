import type { Run } from '../run.ts'
import { isSettled } from '../waits.ts'
import { lookOf } from './look.ts'
import type { Standing, Tracker } from './tracker.ts'

/** An aim that comes no nearer for this long has stalled. */
const PATIENCE = '1s'
/** An aim that stays on a target for this long is good enough, centred or not: the target or the view keeps moving. */
const STEADY = '400ms'

/**
 * Ticks until the aim has held for two ticks, since many games act on what was under it a frame ago, or until it
 * stalls. Returns how it stands then.
 */
export async function converge(run: Run, track: Tracker): Promise<Standing> {
  const look = lookOf(run)
  const patience = run.ticksIn(PATIENCE) + 2 * look.lag
  const steady = run.ticksIn(STEADY) + 2 * look.lag
  const best = { off: Infinity, frame: run.frame }
  const activity = run.activity!
  const { progress } = activity
  for (let onFor = 0; ; await run.step()) {
    const standing = track()
    activity.progress = () => (standing.on ? 'the aim is on it, but not steady' : standing.trouble())
    onFor = standing.on ? onFor + 1 : 0
    // A cutscene may take the view away meanwhile.
    if (standing.off < 0.95 * best.off || !isSettled(run)) Object.assign(best, { off: standing.off, frame: run.frame })
    if (onFor > steady || (onFor > 1 && standing.centred) || run.frame - best.frame > patience) {
      activity.progress = progress
      return standing
    }
  }
}
