import { Box3, Matrix4, Vector3 } from 'three'
import { isSeeThrough } from '../../drivers/aim/sight.ts'
import { bodyOf } from '../../drivers/locate.ts'
import type { Run } from '../../drivers/run.ts'
import { inverseOf } from '../../world/affine.ts'
import { boundsOf, boundsOfPart } from '../../world/bounds.ts'
import { drawnParts } from '../../world/drawn.ts'

/** How far a body sticks out from its middle. Its middle is `lift` above its position. */
export interface Size {
  /** The most, along any of its own axes. */
  radius: number
  /** The least gap that is worth trying, as a radius: a game seldom counts wings and tails in full. */
  slim: number
  /** As much room as is worth a detour. */
  comfort: number
  lift: number
}

/** In seconds. A body that draws nothing is taken to reach as far as it flies in this time. */
const UNSEEN = { hovering: 0.08, aircraft: 0.03 }

/** That is only a guess, so it is given much more room where there is any. */
export function sizeBySpeed(speed: number, canStop: boolean): Size {
  const radius = speed * (canStop ? UNSEEN.hovering : UNSEEN.aircraft)
  return { radius, slim: radius / 3, comfort: 10 * radius, lift: 0 }
}

/** Undefined for a camera, or anything else that draws nothing solid. A flame or a searchlight's beam is left out. */
export function measureSize(run: Run): Size | undefined {
  const { object, instance, position } = bodyOf(run)
  if (!object || object === run.view.camera) return undefined
  const drawn = drawnParts(object, (each) => each === run.view.camera).filter((part) => part.instance === instance)
  const solid = drawn.filter((part) => !isSeeThrough(part.object))
  const parts = solid.length > 0 ? solid : drawn
  // The game's matrix may be of another version of three, which lacks the methods that this one calls.
  const toBody = inverseOf(new Matrix4().extractRotation(new Matrix4().copy(object.matrixWorld)).setPosition(position))
  if (parts.length === 0 || !toBody) return undefined

  const box = new Box3()
  for (const part of parts) box.union(boundsOfPart({ ...part, matrix: part.matrix.clone().premultiply(toBody) }))
  const { min, max } = boundsOf(object, instance)
  const standsOnOrigin = Math.abs(position.y - min.y) < 0.15 * (max.y - min.y)
  const halves = standsOnOrigin ? box.getSize(new Vector3()).divideScalar(2) : box.min.negate().max(box.max)
  const radius = Math.max(...halves.toArray())
  const slim = Math.max(Math.min(...halves.toArray()), 0.4 * radius)
  return radius > 0
    ? { radius, slim, comfort: 3 * radius, lift: standsOnOrigin ? (min.y + max.y) / 2 - position.y : 0 }
    : undefined
}
