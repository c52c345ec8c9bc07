import { Vector3 } from 'three'
import { pitchOf } from '../../drivers/aim/angles.ts'
import { eyeOf } from '../../drivers/aim/body.ts'
import { chooseMark, heartOf } from '../../drivers/aim/choice.ts'
import { converge } from '../../drivers/aim/converge.ts'
import { pivotOf, turnAlong } from '../../drivers/aim/crosshair.ts'
import { lookOf } from '../../drivers/aim/look.ts'
import { boxOf } from '../../drivers/aim/marks.ts'
import type { Line } from '../../drivers/aim/view.ts'
import type { Tracker } from '../../drivers/aim/tracker.ts'
import type { Located } from '../../drivers/locate.ts'
import type { Run } from '../../drivers/run.ts'
import { paceOf } from '../bindings.ts'
import { timeOver, wayFor, type Arc } from './arc.ts'

/** Before a throw has been seen: a fair overarm throw on Earth, in paces and seconds. */
const GUESS = { speed: 10, gravity: 9.8 }

export const lineOfAim = (run: Run): Line => ({
  origin: lookOf(run).kind === 'turn' ? eyeOf(run) : pivotOf(run),
  direction: lookOf(run).heading(),
})

/** Where to land: on the top of a bin or a table, and else in the middle of what shows. */
export function landingOn(run: Run, target: Located): Vector3 {
  const box = boxOf(target)
  const size = box.getSize(new Vector3())
  const isLow = box.max.y < eyeOf(run).y - 0.3 * paceOf(run) && Math.min(size.x, size.z) > 0.5 * size.y
  if (isLow && !target.face) return heartOf(run, target).setY(box.max.y - 0.1 * size.y)
  return chooseMark(run, target, 'crosshair').mark ?? heartOf(run, target)
}

/** Allows for the guessed drop, but for as little of it as still hits: a fast throw then hits too. */
function guessedWay(target: Located, offset: Vector3, pace: number): Vector3 {
  const { min, max } = boxOf(target)
  const height = max.y - min.y
  const drop = (GUESS.gravity * pace * (offset.length() / (GUESS.speed * pace)) ** 2) / 2
  const lift = Math.max(Math.min(drop, 0.3 * height), drop - 0.4 * height)
  return offset.clone().setY(offset.y + Math.min(lift, 0.7 * offset.length()))
}

/** Turns the view to where a throw should land on the target. Returns the tracker that keeps it there. */
export async function aimLob(run: Run, target: Located, arc: Arc | undefined): Promise<Tracker> {
  const look = lookOf(run)
  const pace = paceOf(run)
  const landing = landingOn(run, target).sub(target.position)
  let last = target.position.clone()
  function track() {
    const { position } = target
    const velocity = position.clone().sub(last).multiplyScalar(run.fps)
    last = position.clone()
    const { origin, direction } = lineOfAim(run)
    const offset = landing.clone().add(position).sub(origin)
    const distance = Math.hypot(offset.x, offset.z)
    const flying = arc ? timeOver(arc, pitchOf(direction), distance) : offset.length() / (GUESS.speed * pace)
    offset.addScaledVector(velocity, Math.min(flying, 3) + look.lag / run.fps)
    return turnAlong(run, arc ? wayFor(arc, offset) : guessedWay(target, offset, pace))
  }
  await converge(run, track)
  return track
}
