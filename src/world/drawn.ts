import { Matrix4, Vector3 } from 'three'
import type { LOD, Mesh, Object3D } from 'three'
import { hasExtent } from './affine.ts'
import type { Extent } from './affine.ts'
import { buffersOf } from './geometry.ts'
import { instancesOf } from './instances.ts'
import type { Instances, Range } from './instances.ts'
import { facingOf, isDrawable, materialsOf, shows } from './materials.ts'
import type { Facing } from './materials.ts'
import { poseOf } from './pose.ts'
import { asRendered } from './reading.ts'
import type { Reading } from './reading.ts'
import { posedShape, restShape } from './shape.ts'
import type { Shape } from './shape.ts'
import { skinExtent } from './skin-extent.ts'

/** One drawn mesh, or one instance of it. */
export interface Part {
  object: Object3D
  instance?: number
  /** From the geometry to the world. A copy, so it stays put when the game moves on. */
  matrix: Matrix4
  /** A batched instance's share of the geometry. */
  range?: Range
  reading: Reading
}

/** Leaves out an object and all that is under it. */
export type Skip = (object: Object3D) => unknown

/** Whether the object and all above it are visible and, if it has materials, one of them shows. */
export function isDrawn(object: Object3D): boolean {
  for (let each: Object3D | null = object; each; each = each.parent) if (!each.visible) return false
  return !isDrawable(object) || materialsOf(object).some(shows)
}

/** Visits `root` and what is under it, as far as a render would. What is above `root` is not looked at. */
export function forEachVisible(root: Object3D, visit: (object: Object3D) => void, skip?: Skip): void {
  if (!root.visible || skip?.(root)) return
  visit(root)
  const spare = spareLevels(root)
  for (const child of root.children) if (!spare?.includes(child)) forEachVisible(child, visit, skip)
}

/** The mask of the layers on which an object, or anything under it, draws. */
export function layersShownBy(root: Object3D): number {
  let mask = 0
  forEachVisible(root, (object) => {
    if (materialsOf(object).some(shows)) mask |= object.layers.mask
  })
  return mask
}

/** Until its first render a LOD has every level visible, of which a render would draw one. */
function spareLevels(object: Object3D): Object3D[] | undefined {
  const lod = object as LOD
  if (!lod.isLOD || !lod.autoUpdate) return undefined
  return lod.levels
    .map((level) => level.object)
    .filter((level) => level.visible)
    .slice(1)
}

/**
 * Whether a visible object draws triangles where its geometry says. A plain mesh on an `InstancedBufferGeometry` (fat
 * lines, text, grass) does not: only its shader knows where they go.
 */
export function drawsTriangles(object: Object3D, reading: Reading): boolean {
  const { isMesh, geometry } = object as Mesh
  if (!isMesh || !geometry || ('isInstancedBufferGeometry' in geometry && !('isInstancedMesh' in object))) return false
  return materialsOf(object).some(shows) && hasExtent(reading.worldOf(object).elements)
}

export function drawnParts(root: Object3D, skip?: Skip, reading = asRendered): Part[] {
  const parts: Part[] = []
  forEachVisible(
    root,
    (object) => {
      for (const part of ownParts(object, reading)) parts.push(part)
    },
    skip,
  )
  return parts
}

/** The parts of one visible object, without its children's. */
export function ownParts(object: Object3D, reading = asRendered): Part[] {
  if (!drawsTriangles(object, reading)) return []
  const instances = instancesOf(object)
  if (!instances) return [{ object, matrix: new Matrix4().copy(reading.worldOf(object)), reading }]
  const parts: Part[] = []
  for (let i = 0; i < instances.count; i++)
    if (instances.isDrawn(i)) parts.push(instancePart(object, instances, i, reading))
  return parts
}

export function instancePart(object: Object3D, instances: Instances, instance: number, reading: Reading): Part {
  const matrix = new Matrix4().fromArray(instances.matrices, instance * 16).premultiply(reading.worldOf(object))
  return { object, instance, matrix, range: instances.rangeOf(instance), reading }
}

const posed = new WeakMap<Part, Shape>()

/** The part's triangles, skinned and morphed, before `part.matrix` places them. */
export function shapeOf(part: Part): Shape {
  const known = posed.get(part)
  if (known) return known
  const rest = restShape(part.object, part.range, part.reading)
  const pose = poseOf(part.object, part.instance, part.reading)
  if (!pose) return rest
  const shape = posedShape(part.object, rest, pose)
  posed.set(part, shape)
  return shape
}

/** A box around `shapeOf(part)`, without skinning it if that can be helped. */
export function extentOf(part: Part): Extent {
  const rest = restShape(part.object, part.range, part.reading)
  const pose = poseOf(part.object, part.instance, part.reading)
  if (!pose) return rest.extent
  const loose = pose.morphs.some(Boolean) ? undefined : skinExtent(rest, buffersOf(part.object), pose.bones)
  return loose ?? shapeOf(part).extent
}

/**
 * Which face of a triangle in world space is drawn, for each of the part's materials. The renderer makes up for a
 * mirrored mesh but not for a mirrored instance, which it draws inside out.
 */
export function facingsOf({ object, reading }: Part): Facing[] {
  const mirrored = reading.worldOf(object).determinant() < 0
  return materialsOf(object).map((material) => (mirrored ? -facingOf(material) : facingOf(material)) as Facing)
}

/** Each triangle in world space, anticlockwise as seen from its drawn side. The three vectors are reused. */
export function forEachTriangle(
  part: Part,
  visit: (a: Vector3, b: Vector3, c: Vector3, twoSided: boolean) => void,
): void {
  const { points, corners, materials } = shapeOf(part)
  const facings = facingsOf(part)
  const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()]
  for (let triangle = 0, at = 0; at < corners.length; triangle++, at += 3) {
    a.fromArray(points, corners[at] * 3).applyMatrix4(part.matrix)
    b.fromArray(points, corners[at + 1] * 3).applyMatrix4(part.matrix)
    c.fromArray(points, corners[at + 2] * 3).applyMatrix4(part.matrix)
    if (!Number.isFinite(a.x + b.x + c.x)) continue
    const facing = facings[materials?.[triangle] ?? 0]
    if (facing < 0) visit(a, c, b, false)
    else visit(a, b, c, facing === 0)
  }
}
