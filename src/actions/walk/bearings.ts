import type { Vector3 } from 'three'
import { wrap, yawOf } from '../../drivers/aim/angles.ts'
import { anglesOfView } from '../../drivers/aim/view.ts'
import { bodyOf } from '../../drivers/locate.ts'
import type { Run } from '../../drivers/run.ts'
import { yawOfObject } from './stature.ts'

/** What a game's keys may be relative to. */
export type Frame = 'camera' | 'body' | 'world'

interface Guess {
  frame: Frame
  /** -1 if the left key goes right. */
  hand: 1 | -1
  /** The velocity that this guess predicts, before its offset, as a cosine and a sine of yaw. */
  expected: [number, number]
  /** The sum of the angles from that to the velocity seen, likewise, each weighted by both speeds. */
  sum: [number, number]
  weight: number
}

/** How much better another guess must fit to take over. */
const MARGIN = 0.03
/** The evidence fades over this many seconds of walking, since a game may change its camera. */
const MEMORY = 4
const QUARTER = Math.PI / 2

/**
 * Which way the keys move the body. Each frame of reference is a guess, scored against the movement seen, and the best
 * one steers. So nothing is spent on trial steps, and a step that slid along a wall is soon outweighed.
 */
export class Bearings {
  readonly #run: Run
  readonly #guesses: Guess[]
  /** Offsets this near a quarter turn are taken to be one. */
  readonly #snap: number
  #best: Guess
  #yaws: Record<Frame, number> = { camera: 0, body: 0, world: 0 }

  /** The frames go from likeliest to least likely. */
  constructor(run: Run, frames: Frame[], hands: (1 | -1)[], snap: number) {
    this.#run = run
    this.#snap = snap
    this.#guesses = hands.flatMap((hand) =>
      frames.map((frame): Guess => ({ frame, hand, expected: [0, 0], sum: [0, 0], weight: 0 })),
    )
    this.#best = this.#guesses[0]
  }

  get isKnown(): boolean {
    return this.#best.weight > 0
  }

  /** The yaw of the frame itself, as of the last `forward()`. */
  get frameYaw(): number {
    return this.#yaws[this.#best.frame]
  }

  get hand(): 1 | -1 {
    return this.#best.hand
  }

  /** The yaw in which the forward key moves the body now. */
  forward(): number {
    this.#yaws.camera = anglesOfView(this.#run)[0]
    const { object } = bodyOf(this.#run)
    this.#yaws.body = object && object !== this.#run.view.camera ? yawOfObject(object) : this.#yaws.camera
    const { frame, sum } = this.#best
    const offset = Math.atan2(sum[1], sum[0])
    const square = QUARTER * Math.round(offset / QUARTER)
    return wrap(this.#yaws[frame] + (Math.abs(offset - square) <= this.#snap ? square : offset))
  }

  /** After a tick in which the keys pushed at `turn` to the left of `forward()`, or did not push. */
  learn(turn: number | undefined, velocity: Vector3, lag: number): void {
    const tick = 1 / this.#run.fps
    const follow = 1 - Math.exp(-tick / Math.max(lag, 1e-6))
    const [speed, yaw] = [velocity.length(), yawOf(velocity)]
    const fade = speed > 0 && turn !== undefined ? 1 - tick / MEMORY : 1
    for (const guess of this.#guesses) {
      const { expected, sum } = guess
      const pushed = this.#yaws[guess.frame] + guess.hand * (turn ?? 0)
      const force = turn === undefined ? 0 : 1
      expected[0] += follow * (force * Math.cos(pushed) - expected[0])
      expected[1] += follow * (force * Math.sin(pushed) - expected[1])
      if (turn === undefined) continue
      const weight = speed * Math.hypot(...expected)
      const offset = yaw - Math.atan2(expected[1], expected[0])
      sum[0] = fade * sum[0] + weight * Math.cos(offset)
      sum[1] = fade * sum[1] + weight * Math.sin(offset)
      guess.weight = fade * guess.weight + weight
    }
    const fit = ({ sum, weight }: Guess) => (weight > 0 ? Math.hypot(...sum) / weight : 0)
    this.#best = this.#guesses.reduce((best, guess) => (fit(guess) > fit(best) + MARGIN ? guess : best))
  }
}
