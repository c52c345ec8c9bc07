import { Box3, Vector3 } from 'three'
import { Failure } from '../../../drivers/failure.ts'
import { figure, place, seconds } from '../../../text/wording.ts'
import { remark } from '../../action.ts'
import type { Flier } from '../flier.ts'
import type { Goal } from '../goal.ts'
import { blockerBetween } from '../route.ts'

/** Seconds without headway, before the body is stuck. */
export const STUCK = 1.5
const MOST = 5
/** In radii of the body: the width of a wall that has no end. */
const ENDLESS = 1e6

/** Where the body has been stopped in one flight. Each place is barred, so that the next route is another. */
export class Stoppages {
  readonly #flier: Flier
  readonly #goal: Goal
  readonly #places: string[] = []

  constructor(flier: Flier, goal: Goal) {
    this.#flier = flier
    this.#goal = goal
  }

  get isEmpty(): boolean {
    return this.#places.length === 0
  }

  /** Whatever keeps the body from the `wanted` velocity is taken for a wall across its way, which is wider each time. */
  noteStuck(wanted: Vector3): void {
    const { airspace, position, size, run } = this.#flier
    const against = this.#flier.besideAt(position)
    const where = `at ${place(position)}, ${figure(this.#goal.gapFrom(position))} away`
    const stoppage = `${where}, against ${against ?? 'something that is not drawn'}`
    remark(run, `stuck ${stoppage}`)
    if (this.#places.push(stoppage) >= MOST) throw this.failure()

    const parts = wanted.toArray().map(Math.abs)
    const axis = parts.indexOf(Math.max(...parts))
    const ahead = new Vector3().setComponent(axis, Math.sign(wanted.getComponent(axis)) * size.radius)
    // With the goal on this side of it, a wall that is not drawn is likely the edge of the level, such as its ceiling.
    const isEdge = !against && this.#goal.middle.clone().sub(position).dot(ahead) < 0
    const width = size.radius * (isEdge ? ENDLESS : 2 * 3 ** this.#places.length)
    const extent = new Vector3().setScalar(width).setComponent(axis, 0)
    airspace.barriers.push(new Box3().setFromCenterAndSize(ahead.add(position), extent))
  }

  /** The next try keeps away from where the game ended the last. */
  noteReset(): void {
    const { airspace, resets, size } = this.#flier
    airspace.barriers.push(new Box3().setFromCenterAndSize(resets.at(-1)!.from, new Vector3().setScalar(size.radius)))
  }

  failure(): Failure {
    const flier = this.#flier
    flier.airspace.barriers = []
    const [first, ...later] = new Set(this.#places)
    const blocker = blockerBetween(flier, flier.position, this.#goal.nearestTo(flier.position))
    const details = later.map((stoppage) => `By another way, it was stuck ${stoppage}.`)
    if (blocker) details.push(`The straight way is blocked by ${blocker}.`)
    const { hole } = this.#goal
    if (hole?.isOpen && hole.radius < flier.size.radius)
      details.push(`The hole is ${figure(2 * hole.radius)} wide, and the body ${figure(2 * flier.size.radius)}.`)
    return new Failure('stuck', `stuck for ${seconds(STUCK)} ${first}`, { subject: blocker, details })
  }
}
