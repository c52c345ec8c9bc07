import type { Flier, Pilot } from '../../fly/flier.ts'
import type { Destination } from '../destination.ts'
import type { LegOptions } from '../leg.ts'
import type { Walker } from '../walker.ts'

/** One form of `controls.move`, and how a body gets about under it. */
export interface WayOfMoving<Move = any> {
  /** Whether a definition's `controls.move` is of this form. It has yet to be checked. */
  recognises(move: unknown): boolean
  /** The inputs that this form must name, and may name. Undefined if it is no object of inputs. */
  inputs?: { required: string[]; optional: string[] }
  create(walker: Walker, move: Move): Mover
}

/** A form of `controls.move` under which the body flies. It needs no ground, and so has a pilot in place of a walker. */
export interface WayOfFlying<Move = any> extends Omit<WayOfMoving<Move>, 'create'> {
  createPilot(flier: Flier, move: Move): Pilot
}

/** Moves one body. It keeps what it has learned of the game. */
export interface Mover {
  /** Gets hold of the view, if it uses that. May tick. */
  prepare(): Promise<void>
  /** Takes the body to one destination, or throws. It ticks through `walker.tick`. */
  travel(destination: Destination, options: LegOptions): Promise<void>
  /** Queues this tick's input to stop, and says whether any is down. */
  brake(): boolean
  /** Called after each tick. */
  learn(): void
  release(): void
  /** Whether the input that is queued should move the body. */
  readonly pushing: boolean
  /** The tightest circle that the body can run, as a radius. Zero if it turns on the spot. */
  readonly circle: number
}
