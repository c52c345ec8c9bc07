import { Vector3 } from 'three'
import type { Airspace } from './airspace.ts'

/** How fast the margin widens, with distance from an end that has less room. */
const FLARE = 0.1
/** A line that grazes a wall all the way is looked at in no more places than this. */
const MOST_STEPS = 5000

/** The room that a flight keeps round the body. A start on the ground or a goal in a nook has less, so it narrows to those. */
export class Lane {
  readonly airspace: Airspace
  readonly margin: number
  readonly #ends: { at: Vector3; room: number }[]

  constructor(airspace: Airspace, margin: number, ends: Vector3[]) {
    this.airspace = airspace
    this.margin = margin
    this.#ends = ends.map((at) => ({ at: at.clone(), room: 0.75 * airspace.roomAt(at, 2 * margin) }))
  }

  marginAt(point: Vector3): number {
    let { margin } = this
    for (const { at, room } of this.#ends) margin = Math.min(margin, room + FLARE * at.distanceTo(point))
    return margin
  }

  /** Whether the body fits all along a line. If not, the airspace's nearest is what is in the way. */
  isClear(from: Vector3, to: Vector3): boolean {
    const length = from.distanceTo(to)
    const point = new Vector3()
    for (let along = 0; ;) {
      point.lerpVectors(from, to, length > 0 ? along / length : 0)
      const margin = this.marginAt(point)
      const room = this.airspace.roomAt(point, length - along + this.margin)
      if (room < margin) return false
      if (along === length) return true
      along = Math.min(length, along + Math.max(room - this.margin, margin / 2, this.margin / 100, length / MOST_STEPS))
    }
  }
}
