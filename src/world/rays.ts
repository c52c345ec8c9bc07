import { Vector3 } from 'three'
import { normalOf } from './normal.ts'
import type { InstancedMesh, Matrix4, Object3D } from 'three'
import { inverseOf, moveExtent, movePoints } from './affine.ts'
import type { Extent } from './affine.ts'
import { BoxTree } from './box-tree.ts'
import type { LocalRay } from './box-tree.ts'
import { drawsTriangles, extentOf, facingsOf, forEachVisible, instancePart, ownParts, shapeOf } from './drawn.ts'
import type { Part, Skip } from './drawn.ts'
import { instanceTree } from './instance-tree.ts'
import { instancesOf } from './instances.ts'
import type { Facing } from './materials.ts'
import { asRendered } from './reading.ts'
import type { Reading } from './reading.ts'
import { castAtShape } from './shape-rays.ts'
import { withPoints } from './shape.ts'
import type { Shape } from './shape.ts'

export interface Hit {
  part: Part
  object: Object3D
  instance?: number
  point: Vector3
  /** Of unit length, on the side that the ray came from. */
  normal: Vector3
  distance: number
  /** The ray met a face that is culled from its side, which only `bothSides` allows. */
  culled: boolean
}

export interface CastOptions {
  far?: number
  skip?: (part: Part) => boolean
  /** Faces stop the ray even from the side on which they are not drawn. */
  bothSides?: boolean
}

/** What a scene draws, ready for rays. It reads the scene as rays reach it, so take a new one after a tick. */
export interface SceneIndex {
  /** Whether nothing at all is drawn. */
  readonly empty: boolean
  /** The first drawn face along the ray. `direction` may have any length. */
  cast(origin: Vector3, direction: Vector3, options?: CastOptions): Hit | undefined
}

/** A mesh, or all the instances of one. */
interface Entry {
  extent: Extent
  matrix: Matrix4
  /** Visits the parts that a ray in world space may meet, as `BoxTree.along` does items. */
  along(ray: LocalRay, far: number, visit: (part: Part, far: number) => number): number
}

/** A part that a ray has come near. Its facings are those in the space of its shape. */
interface Prepared {
  shape: Shape
  inverse?: Matrix4
  facings: Facing[]
}

export function indexScene(
  root: Object3D,
  { skip, reading = asRendered }: { skip?: Skip; reading?: Reading } = {},
): SceneIndex {
  const entries: Entry[] = []
  forEachVisible(
    root,
    (object) => {
      for (const entry of entriesOf(object, reading)) entries.push(entry)
    },
    skip,
  )
  const boxes = new Float32Array(entries.length * 6)
  entries.forEach(({ extent, matrix }, i) => moveExtent(extent, matrix.elements, 0, boxes, i * 6))
  const tree = new BoxTree(boxes, 1)
  const prepared = new Map<Part, Prepared>()

  function cast(origin: Vector3, direction: Vector3, options: CastOptions = {}): Hit | undefined {
    const ray = { origin: new Vector3().copy(origin), direction: new Vector3().copy(direction).normalize() }
    if (!(ray.direction.lengthSq() > 0 && Number.isFinite(origin.x + origin.y + origin.z))) return undefined
    let nearest: { part: Part; triangle: number } | undefined

    function test(part: Part, far: number): number {
      if (options.skip?.(part)) return far
      let ready = prepared.get(part)
      if (!ready) prepared.set(part, (ready = prepare(part)))
      const local = ready.inverse ? moveRay(ray, ready.inverse) : ray
      const found = castAtShape(ready.shape, local, far, options.bothSides ? undefined : ready.facings)
      if (found) nearest = { part, triangle: found.triangle }
      return found?.distance ?? far
    }

    const distance = tree.along(ray, options.far ?? Infinity, (entry, far) => entries[entry].along(ray, far, test))
    return nearest && hitOn(nearest.part, nearest.triangle, ray, distance)
  }

  return { empty: !(tree.extent[0] <= tree.extent[3]), cast }
}

function entriesOf(object: Object3D, reading: Reading): Entry[] {
  const instances = instancesOf(object)
  const inverse = instances && drawsTriangles(object, reading) && inverseOf(reading.worldOf(object))
  // Instances that are morphed, or under a matrix that flattens them, are indexed one by one.
  if (!inverse || (object as InstancedMesh).morphTargetInfluences) {
    return ownParts(object, reading).map((part) => ({
      extent: extentOf(part),
      matrix: part.matrix,
      along: (_, far, visit) => visit(part, far),
    }))
  }

  const tree = instanceTree(object, instances, reading)
  const parts = new Map<number, Part>()
  const partOf = (instance: number) => {
    if (!parts.has(instance)) parts.set(instance, instancePart(object, instances, instance, reading))
    return parts.get(instance)!
  }
  return [
    {
      extent: tree.extent,
      matrix: reading.worldOf(object),
      along: (ray, far, visit) => tree.along(moveRay(ray, inverse), far, (i, limit) => visit(partOf(i), limit)),
    },
  ]
}

function prepare(part: Part): Prepared {
  const shape = shapeOf(part)
  const facings = facingsOf(part)
  const inverse = inverseOf(part.matrix)
  // A plane scaled by (w, h, 0) is drawn, but no ray can be taken into its space.
  if (!inverse) return { shape: withPoints(shape, movePoints(shape.points, part.matrix)), facings }
  return { shape, inverse, facings: part.matrix.determinant() < 0 ? facings.map((each) => -each as Facing) : facings }
}

function moveRay({ origin, direction: { x, y, z } }: LocalRay, matrix: Matrix4): LocalRay {
  const m = matrix.elements
  return {
    origin: origin.clone().applyMatrix4(matrix),
    direction: new Vector3(
      m[0] * x + m[4] * y + m[8] * z,
      m[1] * x + m[5] * y + m[9] * z,
      m[2] * x + m[6] * y + m[10] * z,
    ),
  }
}

function hitOn(part: Part, triangle: number, { origin, direction }: LocalRay, distance: number): Hit {
  const { points, corners, materials } = shapeOf(part)
  const corner = (i: number) => new Vector3().fromArray(points, corners[triangle * 3 + i] * 3).applyMatrix4(part.matrix)
  const normal = normalOf(corner(0), corner(1), corner(2), new Vector3())
  const seen = normal.dot(direction) > 0 ? -1 : 1
  return {
    part,
    object: part.object,
    instance: part.instance,
    point: direction.clone().multiplyScalar(distance).add(origin),
    normal: normal.multiplyScalar(seen),
    distance,
    culled: facingsOf(part)[materials?.[triangle] ?? 0] === -seen,
  }
}
