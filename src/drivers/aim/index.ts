import { Failure } from '../failure.ts'
import type { Located } from '../locate.ts'
import type { Run } from '../run.ts'
import { isFirstPerson } from './body.ts'
import { converge } from './converge.ts'
import { crosshairTracker, facingTracker } from './crosshair.ts'
import { cursorTracker } from './cursor.ts'
import { dragIntoView } from './drag.ts'
import { lookOf } from './look.ts'
import type { Standing, Tracker } from './tracker.ts'

export { sightTest } from './sight.ts'

/** An aim as it ended, and the means to keep it up. */
export interface Aim extends Standing {
  track: Tracker
}

/** Aims as well as can be done from here. The caller releases the look. */
export async function takeAim(run: Run, target: Located): Promise<Aim> {
  run.events.emit('approach', 'aim')
  const look = lookOf(run)
  const { position } = target
  const { intent } = run.measures
  run.measures.intent = { target: position.clone(), route: intent.target?.equals(position) ? intent.route : undefined }
  const attempt = async (track: Tracker) => ({ ...(await converge(run, track)), track })
  if (look.kind === 'drag') await dragIntoView(run, target)
  if (look.kind === 'drag' || look.kind === 'cursor') {
    const pointed = await attempt(cursorTracker(run, target))
    // The stick's zone may lie over the middle of the view, which is where a game in the first person then acts.
    const hasCrosshair = run.hands.isOnPhone && look.pitches && isFirstPerson(run)
    if (pointed.on || !hasCrosshair) return pointed
  }

  const turn = async () => {
    await look.prepare()
    return attempt((look.pitches ? crosshairTracker : facingTracker)(run, target))
  }
  const first = await turn()
  if (first.on || !first.turning || (first.faces && !isFirstPerson(run))) return first
  // The game may have changed its sensitivity, or let go of the mouse.
  look.forget()
  return turn()
}

/** Puts the crosshair or cursor on a visible part of the target. Runs inside an activity. */
export async function aim(run: Run, target: Located): Promise<void> {
  try {
    const standing = await takeAim(run, target)
    if (!standing.on) throw new Failure('cannot-aim', standing.trouble())
  } finally {
    lookOf(run).release()
  }
  // The tracker has queued input for one more tick.
  await run.step()
}
