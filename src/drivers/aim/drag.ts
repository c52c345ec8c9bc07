import { Vector3 } from 'three'
import { isFinal } from '../failure.ts'
import type { Located } from '../locate.ts'
import type { Run } from '../run.ts'
import { yawOf } from './angles.ts'
import { isFirstPerson } from './body.ts'
import { chooseMark } from './choice.ts'
import { converge } from './converge.ts'
import { crosshairTracker, facingTracker, pivotOf, turnAlong } from './crosshair.ts'
import { lookOf } from './look.ts'
import { gazeOf } from './view.ts'

const UP = new Vector3(0, 1, 0)
/** Views to try on the way round. */
const SIDES = 8

/** Whether the drag swings the camera round something other than a body that it steers. */
export async function onlyOrbits(run: Run): Promise<boolean> {
  const look = lookOf(run)
  const before = gazeOf(run)
  await look.prepare()
  const { body, controls } = run.definition
  if (controls?.move === 'click') return true
  if (run.measures.dragOrbits === undefined) {
    const after = gazeOf(run)
    const swing = before.direction.angleTo(after.direction)
    if (swing === 0) return false
    run.measures.dragOrbits = before.origin.distanceTo(after.origin) / swing > 2 * nearOf(run)
  }
  return body === undefined && run.measures.dragOrbits
}

/** Tries the drag once for each page, and says whether it turns the view. */
async function turnsByDrag(run: Run): Promise<boolean> {
  if (run.measures.isViewFixed) return false
  try {
    await lookOf(run).prepare()
    return true
  } catch (thrown) {
    if (isFinal(thrown) || run.ended) throw thrown
    run.measures.isViewFixed = true
    return false
  }
}

/** Toward the target from the body, at the pitch that the view has. */
function levelWayTo(run: Run, target: Located): Vector3 {
  const heading = lookOf(run).heading()
  return heading.applyAxisAngle(UP, yawOf(target.position.clone().sub(pivotOf(run))) - yawOf(heading))
}

const nearOf = (run: Run): number => Math.abs((run.view.camera as { near?: number }).near ?? 0)

/**
 * Drags the view to where the cursor can be put on the target. A walker's view is centred on it, as the game may act
 * on either the middle of the view or the cursor. A camera that only orbits is swung round until the target shows.
 */
export async function dragIntoView(run: Run, target: Located): Promise<void> {
  const look = lookOf(run)
  const shows = () => chooseMark(run, target, 'cursor').mark !== undefined
  // Under a stick, a drag is only a guess at how the view turns. Many such a game has a fixed camera.
  const isGuess = run.definition.controls?.look === undefined
  if (isGuess && ((shows() && !isFirstPerson(run)) || !(await turnsByDrag(run)))) return
  if (await onlyOrbits(run)) {
    for (let side = 1; side < SIDES && !shows(); side++) {
      const way = look.heading().applyAxisAngle(UP, (2 * Math.PI) / SIDES)
      await converge(run, () => turnAlong(run, way))
    }
  } else {
    if (!isFirstPerson(run)) await converge(run, () => turnAlong(run, levelWayTo(run, target)))
    if (isFirstPerson(run) || !shows())
      await converge(run, (look.pitches ? crosshairTracker : facingTracker)(run, target))
  }
  look.release()
}
