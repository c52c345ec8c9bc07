import { BoxTree } from './box-tree.ts'
import type { LocalRay } from './box-tree.ts'
import type { Facing } from './materials.ts'
import type { Shape } from './shape.ts'

/** Triangles are this much larger to a ray, so that none slips through the edge that two of them share. */
const OVERLAP = 1e-6

const trees = new WeakMap<Shape, BoxTree>()

export function triangleTree(shape: Shape): BoxTree {
  let tree = trees.get(shape)
  if (!tree) trees.set(shape, (tree = new BoxTree(triangleBoxes(shape), 8)))
  return tree
}

/** The nearest triangle within `far` that shows the ray a face named in `facings`, or either face without them. */
export function castAtShape(
  shape: Shape,
  ray: LocalRay,
  far: number,
  facings?: Facing[],
): { triangle: number; distance: number } | undefined {
  let tree = trees.get(shape)
  if (!tree) trees.set(shape, (tree = new BoxTree(triangleBoxes(shape), 16)))
  let nearest = -1
  const distance = triangleTree(shape).along(ray, far, (triangle, limit) => {
    const found = distanceTo(shape, triangle, ray, facings?.[shape.materials?.[triangle] ?? 0] ?? 0)
    if (!(found <= limit)) return limit
    nearest = triangle
    return found
  })
  return nearest < 0 ? undefined : { triangle: nearest, distance }
}

function triangleBoxes({ points, corners }: Shape): Float32Array {
  const boxes = new Float32Array(corners.length * 2)
  for (let at = 0; at < corners.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const a = points[corners[at] * 3 + axis]
      const b = points[corners[at + 1] * 3 + axis]
      const c = points[corners[at + 2] * 3 + axis]
      boxes[at * 2 + axis] = Math.min(a, b, c)
      boxes[at * 2 + axis + 3] = Math.max(a, b, c)
    }
  }
  return boxes
}

/** Möller and Trumbore's test. NaN for a miss. */
function distanceTo(
  { points, corners }: Shape,
  triangle: number,
  { origin, direction }: LocalRay,
  facing: Facing,
): number {
  const a = corners[triangle * 3] * 3
  const b = corners[triangle * 3 + 1] * 3
  const c = corners[triangle * 3 + 2] * 3
  const abX = points[b] - points[a]
  const abY = points[b + 1] - points[a + 1]
  const abZ = points[b + 2] - points[a + 2]
  const acX = points[c] - points[a]
  const acY = points[c + 1] - points[a + 1]
  const acZ = points[c + 2] - points[a + 2]

  const pX = direction.y * acZ - direction.z * acY
  const pY = direction.z * acX - direction.x * acZ
  const pZ = direction.x * acY - direction.y * acX
  const determinant = abX * pX + abY * pY + abZ * pZ
  const edgeOn = 1e-12 * (Math.abs(abX) + Math.abs(abY) + Math.abs(abZ)) * (Math.abs(pX) + Math.abs(pY) + Math.abs(pZ))
  if (Math.abs(determinant) <= edgeOn || determinant * facing < 0) return NaN

  const x = origin.x - points[a]
  const y = origin.y - points[a + 1]
  const z = origin.z - points[a + 2]
  const u = (x * pX + y * pY + z * pZ) / determinant
  if (u < -OVERLAP || u > 1 + OVERLAP) return NaN
  const qX = y * abZ - z * abY
  const qY = z * abX - x * abZ
  const qZ = x * abY - y * abX
  const v = (direction.x * qX + direction.y * qY + direction.z * qZ) / determinant
  if (v < -OVERLAP || u + v > 1 + OVERLAP) return NaN
  const distance = (acX * qX + acY * qY + acZ * qZ) / determinant
  return distance < -1e-9 ? NaN : Math.max(distance, 0)
}
