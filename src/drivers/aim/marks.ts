import { Box3, Vector3, type Object3D } from 'three'
import { boundsOf, boundsOfPart } from '../../world/bounds.ts'
import { drawnParts, forEachTriangle, instancePart, type Part } from '../../world/drawn.ts'
import { instancesOf } from '../../world/instances.ts'
import { asRendered } from '../../world/reading.ts'
import type { Located } from '../locate.ts'

/** What a target draws. Nothing for a place, a sprite or an empty group. */
export function partsOf({ object, instance, present }: Located): Part[] {
  if (!object || !present) return []
  if (instance === undefined) return drawnParts(object)
  return [instancePart(object, instancesOf(object)!, instance, asRendered)]
}

/** Around what the target draws, or around its position alone. */
export function boxOf(target: Located): Box3 {
  const { object, instance } = target
  const box = object && target.present ? boundsOf(object, instance) : new Box3()
  if (object && isHitBox(target)) box.union(boundsOfPart({ object, matrix: object.matrixWorld, reading: asRendered }))
  return box.isEmpty() ? box.expandByPoint(target.position) : box
}

/** A mesh that is in place but whose material draws nothing: a hotspot over painted scenery. */
export function isHitBox({ object, instance, present }: Located): boolean {
  if (present || instance !== undefined || !object || !('isMesh' in object) || 'isInstancedMesh' in object) return false
  let top = object as Object3D
  while (top.visible && top.parent) top = top.parent
  return top.visible && 'isScene' in top
}

/** A point, or an object that draws nothing. */
export function isPlace(target: Located): boolean {
  const { min, max } = boxOf(target)
  return min.equals(max)
}

/** The game has removed or hidden it. */
export const isGone = (target: Located): boolean => !target.present && !isHitBox(target)

const GRID = [0.5, 0.25, 0.75, 0.08, 0.92]
const MOST_PARTS = 12
const MOST_TRIANGLES = 48

/** Points to try a line of sight through, likeliest first. Lazy, since the first is usually enough. */
export function* marksOn(target: Located): Generator<Vector3> {
  const box = boxOf(target)
  const size = box.getSize(new Vector3())
  const middle = box.getCenter(new Vector3())
  if (target.face) yield target.face.clone().normalize().multiply(size).multiplyScalar(0.5).add(middle)
  yield middle
  if (size.lengthSq() === 0) return
  const parts = partsOf(target)
  if (parts.length > 1) for (const part of spread(parts, MOST_PARTS)) yield boundsOfPart(part).getCenter(new Vector3())
  for (const steps of [GRID.slice(0, 3), [GRID[0], ...GRID.slice(3)]]) {
    for (const y of steps) {
      for (const x of steps) {
        for (const z of steps)
          if (x !== 0.5 || y !== 0.5 || z !== 0.5) yield new Vector3(x, y, z).multiply(size).add(box.min)
      }
    }
  }
  // A ring, a frame or a thin diagonal may pass between all of those.
  const middles: Vector3[] = []
  for (const part of spread(parts, MOST_PARTS)) {
    forEachTriangle(part, (a, b, c) => middles.push(a.clone().add(b).add(c).divideScalar(3)))
  }
  yield* spread(middles, MOST_TRIANGLES)
}

function spread<T>(items: T[], most: number): T[] {
  if (items.length <= most) return items
  return Array.from({ length: most }, (_, i) => items[Math.floor(((i + 0.5) * items.length) / most)])
}
