import { Vector3, type Box3 } from 'three'
import { clamp } from '../../drivers/aim/angles.ts'
import { boxOf, partsOf } from '../../drivers/aim/marks.ts'
import type { Located } from '../../drivers/locate.ts'
import { forEachTriangle } from '../../world/drawn.ts'

/** A target as seen from above, and where it stood when it was drawn so. */
export class Outline {
  readonly box: Box3
  readonly position: Vector3
  /** x and z for each corner of each triangle. */
  readonly #flat: number[] = []

  constructor(target: Located) {
    this.box = boxOf(target)
    this.position = target.position.clone()
    for (const part of partsOf(target))
      forEachTriangle(part, (a, b, c) => this.#flat.push(a.x, a.z, b.x, b.z, c.x, c.z))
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
    for (let at = 0; at < flat.length; at += 6) {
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
}
