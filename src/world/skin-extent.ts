import type { Matrix4 } from 'three'
import { moveExtent } from './affine.ts'
import type { Extent } from './affine.ts'
import { valuesOf, versionOf } from './attributes.ts'
import type { Buffers } from './geometry.ts'
import type { Shape } from './shape.ts'

const known = new WeakMap<Shape, { stamp: unknown[]; extents: Float64Array[] | undefined }>()

const emptyExtent = () => new Float64Array([Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity])

/**
 * A box around a skinned shape, for the price of its bones rather than its vertices: a vertex ends up between the
 * places that its bones would each take it to. Nothing if the weights do not add up to one, when that does not hold.
 */
export function skinExtent(
  rest: Shape,
  { attributes: { skinIndex, skinWeight } }: Buffers,
  bones: Matrix4[],
): Extent | undefined {
  if (!skinIndex || !skinWeight) return undefined
  const stamp = [skinIndex, skinWeight, versionOf(skinIndex), versionOf(skinWeight)]
  if (!known.get(rest)?.stamp.every((value, i) => value === stamp[i])) {
    known.set(rest, { stamp, extents: extentsByBone(rest, valuesOf(skinIndex, 4), valuesOf(skinWeight, 4)) })
  }
  const { extents } = known.get(rest)!
  if (!extents || extents.length > bones.length) return undefined

  const whole = emptyExtent()
  const moved = new Float64Array(6)
  extents.forEach((extent, bone) => {
    moveExtent(extent, bones[bone].elements, 0, moved, 0)
    include(whole, moved, 0)
    include(whole, moved, 3)
  })
  return whole
}

/** Sparse: around the vertices that each bone pulls on. */
function extentsByBone(
  { points, corners }: Shape,
  indices: ArrayLike<number>,
  weights: ArrayLike<number>,
): Float64Array[] | undefined {
  const extents: Float64Array[] = []
  for (const vertex of corners) {
    let total = 0
    for (let slot = vertex * 4; slot < vertex * 4 + 4; slot++) {
      total += Math.abs(weights[slot])
      if (weights[slot]) include((extents[indices[slot]] ??= emptyExtent()), points, vertex * 3)
    }
    if (!(Math.abs(total - 1) < 1e-5)) return undefined
  }
  return extents
}

function include(extent: Float64Array, points: ArrayLike<number>, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    if (points[at + axis] < extent[axis]) extent[axis] = points[at + axis]
    if (points[at + axis] > extent[axis + 3]) extent[axis + 3] = points[at + axis]
  }
}
