import { Vector3 } from 'three'
import { worldPosition } from '../../world/bounds.ts'
import { bodyOf, isSpot, locate, toVector } from '../locate.ts'
import type { Run } from '../run.ts'
import type { Spot, Target } from '../target.ts'

/** Of a target, or of the body, in units a second. */
export function velocityOf(run: Run, target: Target | undefined): Vector3 {
  const { object, instance } = target === undefined ? bodyOf(run) : locate(run, target)
  if (!object) return Array.isArray(target) ? new Vector3() : run.motions.ofPoint(target as Vector3)
  if (instance === undefined && isSpot(target) && target.instance !== undefined) return ofOldSpot(run, target)
  return run.motions.ofObject(object, instance)
}

/** The instance has left the place where the spot was taken. It still has that number if it is heading away from there. */
function ofOldSpot(run: Run, { object, instance, position }: Spot): Vector3 {
  const velocity = run.motions.ofObject(object, instance)
  const gone = worldPosition(object, instance).sub(toVector(position))
  return velocity.dot(gone) > 0 ? velocity : new Vector3()
}
