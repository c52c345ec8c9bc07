import type { Vector3 } from 'three'
import { Failure } from '../../../drivers/failure.ts'
import type { Floor } from './floor.ts'
import type { Crossing } from './itinerary.ts'

/** What went wrong with a crossing, as a clause. */
export type Mishap = string

/** How often one crossing may go wrong, and all of them. */
const MOST = { alike: 2, all: 6 }

/** The crossings of one walk that have gone wrong. */
export class Mishaps {
  readonly #all: { crossing: Crossing; what: Mishap }[] = []
  /** Two crossings that begin and end this near each other are the same. */
  readonly #range: number

  constructor(range: number) {
    this.#range = range
  }

  /** Throws if that is one too many. */
  add(crossing: Crossing, what: Mishap): void {
    if (this.#all.push({ crossing, what }) >= MOST.all) throw this.failure(`That makes ${MOST.all} tries`)
  }

  bars({ kind, from, to, start, aim }: Crossing): boolean {
    const isSame = (a: Floor, b: Floor, here: Vector3, there: Vector3) =>
      a.carrier?.timetable === b.carrier?.timetable && (a.carrier !== undefined || here.distanceTo(there) < this.#range)
    const alike = this.#all.filter(
      ({ crossing: old }) =>
        old.kind === kind && isSame(old.from, from, old.start, start) && isSame(old.to, to, old.aim, aim),
    )
    return alike.length >= MOST.alike
  }

  /** The latest, and how things stand after it. Undefined if there have been none. */
  failure(upshot: string): Failure | undefined {
    const whats = this.#all.map(({ what }) => what)
    const details = whats.slice(0, -1).map((what) => `earlier, ${what}`)
    return whats.length > 0 ? new Failure('missed', `${whats.at(-1)}. ${upshot}.`, { details }) : undefined
  }
}
