import { Triangle, Vector3 } from 'three'
import { BoxTree } from '../../world/box-tree.ts'
import { forEachTriangle, type Part } from '../../world/drawn.ts'

const triangle = new Triangle()
const candidate = new Vector3()

/** The triangles of some parts as they stood in the world, for asking which point of them is nearest. */
export class Surface {
  /** Nine numbers to a triangle. */
  readonly corners: number[] = []
  readonly #tree: BoxTree

  constructor(parts: Part[]) {
    const boxes: number[] = []
    const { min, max } = Math
    for (const part of parts) {
      forEachTriangle(part, (a, b, c) => {
        this.corners.push(a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z)
        boxes.push(min(a.x, b.x, c.x), min(a.y, b.y, c.y), min(a.z, b.z, c.z))
        boxes.push(max(a.x, b.x, c.x), max(a.y, b.y, c.y), max(a.z, b.z, c.z))
      })
    }
    this.#tree = new BoxTree(Float32Array.from(boxes), 2)
  }

  /** The distance to it, or `far` if that is less. Only if it is nearer than `far` is its nearest point put in `nearest`. */
  distanceTo(point: Vector3, far: number, nearest?: Vector3): number {
    return this.#tree.around(point, far, (index, limit) => {
      triangle.a.fromArray(this.corners, 9 * index)
      triangle.b.fromArray(this.corners, 9 * index + 3)
      triangle.c.fromArray(this.corners, 9 * index + 6)
      const distance = triangle.closestPointToPoint(point, candidate).distanceTo(point)
      if (!(distance < limit)) return limit
      nearest?.copy(candidate)
      return distance
    })
  }
}
