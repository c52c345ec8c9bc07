import { Vector3 } from 'three'
import { gazeOf, lensOf } from '../../drivers/aim/view.ts'
import type { Run } from '../../drivers/run.ts'
import type { ObjectEnd } from './ends.ts'

/** A piece keeps to a plane if no more than this share of its way leads out of it. */
const MOST_STRAY = 0.2
/** Where two planes fit about as well, the likelier is taken. */
const TIE = 0.02
/** A plane whose normal is this near to square with the line of sight is seen edge on. */
const EDGE_ON = 0.1
/** A target that is further than this many sizes behind an upright plane is matched by eye. */
const DEEPEST = 2

/**
 * Finds the plane in which a game slides a piece. A piece that is lifted over a board is at its target when it is
 * straight above it, which from a tilted camera is not when it covers it.
 */
export class Plane {
  readonly #run: Run
  readonly #piece: ObjectEnd
  readonly #target: ObjectEnd
  /** The world's axes, the target's, and last the camera's own, along which `DragControls` keeps its distance. */
  readonly #guesses: { normal: Vector3; stray: number }[]
  #travel = 0

  constructor(run: Run, piece: ObjectEnd, target: ObjectEnd) {
    this.#run = run
    this.#piece = piece
    this.#target = target
    const { object } = target.located
    const world = [new Vector3(0, 1, 0), new Vector3(0, 0, 1), new Vector3(1, 0, 0)]
    const own = object ? world.map((axis) => axis.clone().transformDirection(object.matrixWorld)) : []
    this.#guesses = [...world, ...own, gazeOf(run).direction].map((normal) => ({ normal, stray: 0 }))
  }

  /** Takes in a move of the piece from one rest to the next, so that it matters little if it bobs or swings. */
  learn(move: Vector3): void {
    this.#travel += move.length()
    for (const guess of this.#guesses) guess.stray += Math.abs(move.dot(guess.normal))
  }

  /** The place that the piece can reach which is at the target. */
  get goal(): Vector3 {
    return this.#piece.middle.add(this.gap)
  }

  /** From the piece to that place. With no plane, it is where the piece covers the target. */
  get gap(): Vector3 {
    const { middle } = this.#target
    const sight = lensOf(this.#run).lineTo(middle).direction
    const way = middle.sub(this.#piece.middle)
    const normal = this.#normalFor(sight)
    const depth = normal && Math.abs(normal.y) < 0.5 ? Math.abs(way.dot(normal)) : 0
    return way.projectOnPlane(normal && depth <= DEEPEST * (this.#piece.radius + this.#target.radius) ? normal : sight)
  }

  /** Whether the middle of either lies within the other, as seen square to the plane. */
  get isOver(): boolean {
    const { gap } = this
    const reach = this.#piece.box
      .getSize(new Vector3())
      .max(this.#target.box.getSize(new Vector3()))
      .multiplyScalar(0.5)
    // A tile has no thickness, and a gap that is matched by eye has some part along every axis.
    return (['x', 'y', 'z'] as const).every((axis) => Math.abs(gap[axis]) <= Math.max(reach[axis], reach.length() / 4))
  }

  #normalFor(sight: Vector3): Vector3 | undefined {
    const seen = this.#guesses.filter(({ normal }) => Math.abs(normal.dot(sight)) > EDGE_ON)
    const least = Math.min(...seen.map(({ stray }) => stray))
    const best = seen.find(({ stray }) => stray <= least + TIE * this.#travel)
    const fits = best && best !== this.#guesses.at(-1) && least < MOST_STRAY * this.#travel
    return fits ? best.normal : undefined
  }
}
