import type { Mesh, Object3D } from 'three'
import type { Extent } from './affine.ts'
import { valuesOf, versionOf, type Attribute } from './attributes.ts'
import { buffersOf } from './geometry.ts'
import type { Buffers } from './geometry.ts'
import type { Range } from './instances.ts'
import { shows } from './materials.ts'
import { applyPose } from './pose.ts'
import type { Pose } from './pose.ts'
import { cachePerReading } from './reading.ts'
import type { Reading } from './reading.ts'

/** The drawn triangles of a geometry, in its own space. Meshes that draw the same stretches of it share one. */
export interface Shape {
  /** x, y, z for each vertex of the geometry. */
  points: ArrayLike<number>
  /** Three vertices for each triangle. */
  corners: Uint32Array
  /** Each triangle's index into the mesh's materials. Absent when all use the first. */
  materials?: Uint16Array
  extent: Extent
}

/** One draw call. */
export interface Run extends Range {
  material: number
}

/** The draw calls that the renderer would make: whole triangles, within the draw range, of materials that show. */
export function runsOf(object: Object3D, range?: Range, buffers = buffersOf(object)): Run[] {
  const { material } = object as Mesh
  const { start: first, count } = range ?? buffers.drawRange
  const last = Math.min(first + count, (buffers.index ?? buffers.attributes.position)?.count ?? 0)
  const runs: Run[] = []
  const add = (from: number, to: number, index: number) => {
    const start = Math.max(from, first, 0)
    const triangles = Math.floor((Math.min(to, last) - start) / 3)
    if (triangles > 0) runs.push({ start, count: triangles * 3, material: index })
  }
  if (Array.isArray(material)) {
    for (const { start, count: length, materialIndex = 0 } of buffers.groups) {
      if (shows(material[materialIndex])) add(start, start + length, materialIndex)
    }
  } else if (shows(material)) add(0, Infinity, 0)
  return runs
}

type Stamp = ReturnType<typeof stampOf>

const stampOf = (attribute?: Attribute | null) => ({
  attribute,
  array: attribute?.array,
  version: versionOf(attribute),
})

const isAsStamped = (attribute: Stamp['attribute'], stamp: Stamp) =>
  attribute === stamp.attribute && attribute?.array === stamp.array && versionOf(attribute) === stamp.version

interface Known {
  position: Stamp
  index: Stamp
  points: ArrayLike<number>
  shapes: Map<string | number, Shape>
  corners: number
}

const knownIn = cachePerReading<Known>()

/** Cached until the position or index attribute is replaced or flagged with `needsUpdate`. */
export function restShape(object: Object3D, range: Range | undefined, reading: Reading): Shape {
  const buffers = buffersOf(object)
  const {
    index,
    attributes: { position },
  } = buffers
  let known = knownIn(reading).get(buffers)
  // A draw range that moves each frame would otherwise pile up shapes.
  const overgrown = known && known.corners > 8 * ((index ?? position)?.count ?? 0)
  if (!known || overgrown || !isAsStamped(position, known.position) || !isAsStamped(index, known.index)) {
    known = {
      position: stampOf(position),
      index: stampOf(index),
      points: position ? valuesOf(position, 3) : [],
      shapes: new Map(),
      corners: 0,
    }
    knownIn(reading).set(buffers, known)
  }

  const runs = known.points.length > 0 ? runsOf(object, range, buffers) : []
  const key = keyOf(runs)
  let shape = known.shapes.get(key)
  if (!shape) {
    known.shapes.set(key, (shape = assemble(buffers, known.points, runs)))
    known.corners += shape.corners.length
  }
  return shape
}

/** Every snapshot asks this of every mesh, so the usual single draw call is spared the making of a string. */
function keyOf(runs: Run[]): string | number {
  if (runs.length === 1 && runs[0].start === 0 && runs[0].material === 0) return runs[0].count
  return runs.map(({ start, count, material }) => `${start} ${count} ${material}`).join()
}

export function posedShape(object: Object3D, rest: Shape, pose: Pose): Shape {
  return withPoints(rest, applyPose(rest.points, buffersOf(object), pose))
}

export function withPoints({ corners, materials }: Omit<Shape, 'points' | 'extent'>, points: ArrayLike<number>): Shape {
  const extent = new Float64Array(6)
  for (let axis = 0; axis < 3; axis++) {
    let least = Infinity
    let most = -Infinity
    for (let i = 0; i < corners.length; i++) {
      const value = points[corners[i] * 3 + axis]
      if (value < least) least = value
      if (value > most) most = value
    }
    extent[axis] = least
    extent[axis + 3] = most
  }
  return { points, corners, materials, extent }
}

function assemble(buffers: Buffers, points: ArrayLike<number>, runs: Run[]): Shape {
  const index = buffers.index?.array
  const corners = new Uint32Array(runs.reduce((sum, run) => sum + run.count, 0))
  const materials = runs.some((run) => run.material > 0) ? new Uint16Array(corners.length / 3) : undefined
  let at = 0
  for (const { start, count, material } of runs) {
    materials?.fill(material, at / 3, (at + count) / 3)
    for (let i = start; i < start + count; i++) corners[at++] = index ? index[i] : i
  }
  return withPoints({ corners, materials }, points)
}
