import { Vector3 } from 'three'

const edge = new Vector3()

/** A triangle's unit normal, or zero if it has no area. three r90 has no `Triangle.getNormal`. */
export function normalOf(a: Vector3, b: Vector3, c: Vector3, target: Vector3): Vector3 {
  const squared = target.subVectors(c, b).cross(edge.subVectors(a, b)).lengthSq()
  return squared > 0 ? target.multiplyScalar(1 / Math.sqrt(squared)) : target.set(0, 0, 0)
}
