import { clamp } from '../../../drivers/aim/angles.ts'

/** What a key was seen to do, along its own axis. */
export interface Thrust {
  /** It sets the speed at once, where another only accelerates. */
  isSnappy: boolean
  /** That speed, or that acceleration. */
  strength: number
}

/** In seconds: how soon a snappy body is taken to stop, and how long one with inertia takes to reach its usual speed. */
const SNAP = 0.12
const RUN_UP = 1

/** A pair of opposite keys. They are only on or off, so any speed in between is made by tapping. */
export class Thruster {
  readonly #thrust: Thrust
  /** How far a snappy body is behind where the speeds that were asked for would have taken it. */
  #owed = 0

  constructor(thrust: Thrust) {
    this.#thrust = thrust
  }

  get isSnappy(): boolean {
    return this.#thrust.isSnappy
  }

  get acceleration(): number {
    return this.#thrust.strength / (this.isSnappy ? SNAP : 1)
  }

  get pace(): number {
    return this.#thrust.strength * (this.isSnappy ? 1 : RUN_UP)
  }

  /** 1, 0 or -1, for the key to hold over the next `seconds`. `moved` is how far the body went over the last. */
  choose(wanted: number, speed: number, moved: number, seconds: number): number {
    const step = this.#thrust.strength * seconds
    this.#owed = clamp(this.#owed - moved, -step, step) + wanted * seconds
    const error = this.isSnappy ? this.#owed : wanted - speed
    return Math.abs(error) > 0.6 * step ? Math.sign(error) : 0
  }
}
