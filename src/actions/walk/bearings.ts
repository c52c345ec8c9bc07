import type { Vector3 } from 'three'
import { wrap, yawOf, yawOfObject } from '../../drivers/aim/angles.ts'
import { anglesOfView } from '../../drivers/aim/view.ts'
import { bodyOf } from '../../drivers/locate.ts'
import type { Run } from '../../drivers/run.ts'

/** What a game's keys may be relative to. */
export type Frame = 'camera' | 'body' | 'world'

/** Directions are complex numbers here, with yaw as their angle, so that a product turns one by another. */
class Guess {
  readonly frame: Frame
  /** -1 if the left key goes right. */
  readonly hand: 1 | -1
  /** The share of the way to the keys' velocity that the body goes in a tick. */
  readonly #follow: number
  /** The velocity that this guess predicts, before its offset. */
  #cos = 0
  #sin = 0
  /** Sums of the velocity seen times the conjugate of that, and of the square of that. */
  #along = 0
  #across = 0
  #power = 0

  constructor(frame: Frame, hand: 1 | -1, follow: number) {
    this.frame = frame
    this.hand = hand
    this.#follow = follow
  }

  /** From the frame's yaw to the forward key's. */
  get offset(): number {
    return Math.atan2(this.#across, this.#along)
  }

  /** How much of the sum of squared velocities it accounts for. */
  get explained(): number {
    return this.#power > 0 ? (this.#along ** 2 + this.#across ** 2) / this.#power : 0
  }

  /** Forgets all but that the forward key has gone `offset` from the frame, with so much weight and at that speed. */
  reset(offset: number, weight: number, speed: number): void {
    this.#cos = this.#sin = 0
    this.#along = weight * speed * Math.cos(offset)
    this.#across = weight * speed * Math.sin(offset)
    this.#power = weight
  }

  learn(pushed: number | undefined, cos: number, sin: number, fade: number): void {
    this.#cos += this.#follow * ((pushed === undefined ? 0 : Math.cos(pushed)) - this.#cos)
    this.#sin += this.#follow * ((pushed === undefined ? 0 : Math.sin(pushed)) - this.#sin)
    // A body that stands against a wall tells nothing.
    if (cos === 0 && sin === 0) return
    this.#along = fade * this.#along + cos * this.#cos + sin * this.#sin
    this.#across = fade * this.#across + sin * this.#cos - cos * this.#sin
    this.#power = fade * this.#power + this.#cos ** 2 + this.#sin ** 2
  }
}

export interface Guesses {
  /** From likeliest to least likely. */
  frames: Frame[]
  hands: (1 | -1)[]
  /** Seconds by which the body may trail its keys. */
  lags: number[]
  /** Offsets this near a quarter turn are taken to be one. */
  snap: number
}

/** Another guess takes over when it leaves this share of what the best one leaves unexplained. */
const BETTER = 0.7
/** The evidence fades over this many seconds of walking, since a game may change its camera. */
const MEMORY = 4
/** Seconds of walking that a trial counts for. */
const WELL_TRIED = 0.5
const QUARTER = Math.PI / 2

/**
 * Which way the keys move the body. Each frame of reference is a guess, scored against the movement seen, and the best
 * one steers. So nothing is spent on trial steps, and a step that slid along a wall is soon outweighed.
 */
export class Bearings {
  readonly #run: Run
  readonly #guesses: Guess[]
  readonly #snap: number
  #power = 0
  /** In which the body has moved. */
  #ticks = 0
  #best: Guess
  #yaws: Record<Frame, number> = { camera: 0, body: 0, world: 0 }

  constructor(run: Run, { frames, hands, lags, snap }: Guesses) {
    this.#run = run
    this.#snap = snap
    this.#guesses = hands.flatMap((hand) =>
      frames.flatMap((frame) => lags.map((lag) => new Guess(frame, hand, 1 - Math.exp(-1 / (lag * run.fps))))),
    )
    this.#best = this.#guesses[0]
  }

  get isKnown(): boolean {
    return this.#best.explained > 0
  }

  /** The yaw of the frame itself, as of the last `forward()`. */
  get frameYaw(): number {
    return this.#yaws[this.#best.frame]
  }

  /** Whether the keys turn with the view or the body. */
  get isRelative(): boolean {
    return this.#best.frame !== 'world'
  }

  get hand(): 1 | -1 {
    return this.#best.hand
  }

  /** The yaw in which the forward key moves the body now. */
  forward(): number {
    this.#yaws.camera = anglesOfView(this.#run)[0]
    const { object } = bodyOf(this.#run)
    this.#yaws.body = object && object !== this.#run.view.camera ? yawOfObject(object) : this.#yaws.camera
    const { frame, offset } = this.#best
    const square = QUARTER * Math.round(offset / QUARTER)
    return wrap(this.#yaws[frame] + (Math.abs(offset - square) <= this.#snap ? square : offset))
  }

  /**
   * Takes the word of a trial from rest, unless walking has shown more. A few steps fit many a wrong guess by chance.
   * `yaws` are those of `snapshot` as the trial began, and `forward` is the velocity that the forward key gave.
   */
  calibrate(yaws: Record<Frame, number>, forward: Vector3, hand: 1 | -1): void {
    const { fps } = this.#run
    if (this.#ticks > WELL_TRIED * fps && hand === this.hand) return
    const [weight, speed] = [WELL_TRIED * fps, forward.length()]
    const { frame } = this.#ticks > WELL_TRIED * fps ? this.#best : this.#guesses[0]
    this.#power = weight * speed ** 2
    for (const guess of this.#guesses)
      guess.reset(yawOf(forward) - yaws[guess.frame], weight, guess.hand === hand ? speed : 0)
    this.#best = this.#guesses.find((guess) => guess.frame === frame && guess.hand === hand)!
  }

  snapshot(): Record<Frame, number> {
    this.forward()
    return { ...this.#yaws }
  }

  /** After a tick in which the keys pushed at `turn` to the left of `forward()`, or did not push. */
  learn(turn: number | undefined, { x, z }: Vector3): void {
    const fade = x === 0 && z === 0 ? 1 : 1 - 1 / (MEMORY * this.#run.fps)
    if (fade < 1) this.#ticks++
    this.#power = fade * this.#power + x * x + z * z
    for (const guess of this.#guesses) {
      guess.learn(turn === undefined ? undefined : this.#yaws[guess.frame] + guess.hand * turn, -z, -x, fade)
    }
    for (const guess of this.#guesses) {
      const { frame, hand, explained } = this.#best
      const isRival = guess.frame !== frame || guess.hand !== hand
      const bar = isRival ? BETTER * (this.#power - explained) - this.#power / 200 : this.#power - explained
      if (this.#power - guess.explained < bar) this.#best = guess
    }
  }
}
