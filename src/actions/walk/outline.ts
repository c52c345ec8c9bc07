import { Vector3, type Box3 } from 'three'
import { clamp } from '../../drivers/aim/angles.ts'
import { boxOf, partsOf } from '../../drivers/aim/marks.ts'
import type { Located } from '../../drivers/locate.ts'
import { shapeOf, type Part } from '../../world/drawn.ts'

/** Triangles are passed over in runs of this many, by the box round each run. */
const RUN = 16

/** A target as seen from above, and where it stood when it was drawn so. */
export class Outline {
  readonly box: Box3
  readonly position: Vector3
  /** x and z for each corner of each triangle. */
  readonly #flat: Float64Array
  /** The least x and z of each run of triangles, then the greatest. */
  readonly #boxes: number[] = []

  constructor(target: Located) {
    this.box = boxOf(target)
    this.position = target.position.clone()
    this.#flat = flatten(partsOf(target))
    for (let at = 0; at < this.#flat.length; at += 6 * RUN) this.#boxes.push(...boxRound(this.#flat, at))
  }

  get hasFaces(): boolean {
    return this.#flat.length > 0
  }

  /** The nearest point of the outline along the ground plane, at the height of `from`. That is `from`, inside it. */
  nearest(from: Vector3): Vector3 {
    const flat = this.#flat
    const { x, y, z } = from
    if (flat.length === 0) return this.box.clampPoint(from, new Vector3()).setY(y)
    const nearest = new Vector3(x, y, z)
    let least = Infinity
    const within = this.#boundOn(x, z)
    for (let at = 0; at < flat.length; at += 6) {
      if (at % (6 * RUN) === 0 && this.#squareToRun(at / (6 * RUN), x, z) > Math.min(least, within)) {
        at += 6 * (RUN - 1)
        continue
      }
      let turns = 0
      for (let edge = 0; edge < 6; edge += 2) {
        const fromX = flat[at + edge]
        const fromZ = flat[at + edge + 1]
        const alongX = flat[at + ((edge + 2) % 6)] - fromX
        const alongZ = flat[at + ((edge + 3) % 6)] - fromZ
        const length = alongX * alongX + alongZ * alongZ
        const side = alongX * (z - fromZ) - alongZ * (x - fromX)
        // Rounding must not put a point inside a wall's triangle, which has no area from above.
        if (Math.abs(side) > 1e-9 * length) turns += Math.sign(side)
        const share = clamp(((x - fromX) * alongX + (z - fromZ) * alongZ) / length || 0, 0, 1)
        const distance = (fromX + share * alongX - x) ** 2 + (fromZ + share * alongZ - z) ** 2
        if (distance >= least) continue
        least = distance
        nearest.set(fromX + share * alongX, y, fromZ + share * alongZ)
      }
      if (Math.abs(turns) === 3) return from.clone()
    }
    return nearest
  }

  /** The square of a distance that the nearest point is no further than: that to the first corner of some run. */
  #boundOn(x: number, z: number): number {
    const flat = this.#flat
    let least = Infinity
    for (let at = 0; at < flat.length; at += 6 * RUN)
      least = Math.min(least, (flat[at] - x) ** 2 + (flat[at + 1] - z) ** 2)
    return least
  }

  #squareToRun(run: number, x: number, z: number): number {
    const boxes = this.#boxes
    const across = Math.max(boxes[run * 4] - x, 0, x - boxes[run * 4 + 2])
    const along = Math.max(boxes[run * 4 + 1] - z, 0, z - boxes[run * 4 + 3])
    return across * across + along * along
  }
}

function flatten(parts: Part[]): Float64Array {
  const shapes = parts.map((part) => shapeOf(part))
  const flat = new Float64Array(2 * shapes.reduce((sum, { corners }) => sum + corners.length, 0))
  let length = 0
  for (const [index, { points, corners }] of shapes.entries()) {
    const m = parts[index].matrix.elements
    for (let first = 0; first < corners.length; first += 3) {
      let sum = 0
      for (let corner = first; corner < first + 3; corner++) {
        const at = corners[corner] * 3
        sum += flat[length++] = m[0] * points[at] + m[4] * points[at + 1] + m[8] * points[at + 2] + m[12]
        sum += flat[length++] = m[2] * points[at] + m[6] * points[at + 1] + m[10] * points[at + 2] + m[14]
      }
      if (!Number.isFinite(sum)) length -= 6
    }
  }
  return flat.subarray(0, length)
}

function boxRound(flat: Float64Array, first: number): number[] {
  const box = [Infinity, Infinity, -Infinity, -Infinity]
  for (let at = first; at < Math.min(flat.length, first + 6 * RUN); at++) {
    box[at % 2] = Math.min(box[at % 2], flat[at])
    box[2 + (at % 2)] = Math.max(box[2 + (at % 2)], flat[at])
  }
  return box
}
