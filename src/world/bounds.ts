import { Box3, Triangle, Vector3 } from 'three'
import type { Object3D, Points, Sprite } from 'three'
import { moveExtent } from './affine.ts'
import { valuesOf } from './attributes.ts'
import { extentOf, forEachTriangle, forEachVisible, instancePart, ownParts } from './drawn.ts'
import type { Part } from './drawn.ts'
import { buffersOf } from './geometry.ts'
import { instancesOf } from './instances.ts'
import { materialsOf, shows } from './materials.ts'
import { asRendered } from './reading.ts'
import type { Reading } from './reading.ts'

/** The origin of an object, or of one of its instances. */
export function worldPosition(object: Object3D, instance?: number, reading = asRendered): Vector3 {
  const position = new Vector3()
  const instances = instance === undefined ? undefined : instancesOf(object)
  if (instances) position.fromArray(instances.matrices, instance! * 16 + 12)
  return position.applyMatrix4(reading.worldOf(object))
}

const moved = new Float64Array(6)

/** The box around the part's own box: exact unless the part is skinned, or turned off the axes. */
export function boundsOfPart(part: Part): Box3 {
  const box = new Box3()
  moveExtent(extentOf(part), part.matrix.elements, 0, moved, 0)
  if (moved[0] <= moved[3]) {
    box.min.fromArray(moved)
    box.max.fromArray(moved, 3)
  }
  return box
}

/** Around one instance, or all that an object and its descendants draw. Empty if that is nothing. */
export function boundsOf(object: Object3D, instance?: number, reading = asRendered): Box3 {
  const box = new Box3()
  const instances = instance === undefined ? undefined : instancesOf(object)
  if (instances) {
    const drawn = object.visible && instance! < instances.count && instances.isDrawn(instance!)
    return drawn ? boundsOfPart(instancePart(object, instances, instance!, reading)) : box
  }
  forEachVisible(object, (each) => {
    for (const part of ownParts(each, reading)) box.union(boundsOfPart(part))
    if (!materialsOf(each).some(shows)) return
    if ('isSprite' in each) includeSprite(box, each as Sprite, reading)
    else if ('isPoints' in each || 'isLine' in each) includeVertices(box, each as Points, reading)
  })
  return box
}

/** A sprite turns to the camera, so it is as deep as it is wide. */
function includeSprite(box: Box3, sprite: Sprite, reading: Reading): void {
  const { x: width, y: height } = new Vector3().setFromMatrixScale(reading.worldOf(sprite))
  if (!(width > 0 && height > 0)) return
  const { x, y } = sprite.center
  const radius = width * Math.max(x, 1 - x)
  const position = worldPosition(sprite, undefined, reading)
  box.expandByPoint(new Vector3(-radius, -height * y, -radius).add(position))
  box.expandByPoint(new Vector3(radius, height * (1 - y), radius).add(position))
}

function includeVertices(box: Box3, object: Points, reading: Reading): void {
  const { attributes, index, drawRange } = buffersOf(object)
  if (!attributes.position) return
  const points = valuesOf(attributes.position, 3)
  const end = Math.min(drawRange.start + drawRange.count, (index ?? attributes.position).count)
  const point = new Vector3()
  for (let i = drawRange.start; i < end; i++) {
    point.fromArray(points, (index?.array?.[i] ?? i) * 3).applyMatrix4(reading.worldOf(object))
    if (Number.isFinite(point.x)) box.expandByPoint(point)
  }
}

/** The point of the parts' surfaces that is nearest to `point`. With no surface, the first part's origin or `point` itself. */
export function closestPoint(parts: readonly Part[], point: Vector3): Vector3 {
  const closest = parts.length > 0 ? new Vector3().setFromMatrixPosition(parts[0].matrix) : new Vector3().copy(point)
  const triangle = new Triangle()
  const candidate = new Vector3()
  let least = Infinity
  const nearestFirst = parts
    .map((part) => ({ part, box: boundsOfPart(part) }))
    .filter(({ box }) => !box.isEmpty())
    .map(({ part, box }) => ({ part, atLeast: box.distanceToPoint(point) }))
    .toSorted((a, b) => a.atLeast - b.atLeast)
  for (const { part, atLeast } of nearestFirst) {
    if (atLeast >= least) break
    forEachTriangle(part, (a, b, c) => {
      const distance = triangle.set(a, b, c).closestPointToPoint(point, candidate).distanceTo(point)
      if (!(distance < least)) return
      least = distance
      closest.copy(candidate)
    })
  }
  return closest
}
