import { wrap } from './angles.ts'

/** How a view answered one move of the mouse. */
export interface Response {
  /** Radians a pixel, negative if the angle falls as the pixels grow. */
  gain: number
  /** The share of the turn that shows on each tick from the move on. It sums to 1. */
  shares: number[]
  /** The size of that move, which the game is thus known to take. */
  pixels: number
}

/** The share of the error that is made up in a second, as a rate. Low enough to bear 40 ms of delay that is not known. */
const EAGERNESS = 25
/** Radians a second: a flick of the wrist. */
const FASTEST = 14
/** The turn, in radians, over which what was expected is compared with what was seen. */
const EVIDENCE = 0.15

/**
 * Yaw or pitch under the mouse. It counts what it has sent and a smoothed view has yet to show, so that it does not ask
 * for the same turn twice, and it goes on comparing the two, since games change sensitivity and drop large moves.
 */
export class Axis {
  #gain: number
  readonly #shares: number[]
  readonly #safe: number
  #largest = Infinity
  /** The turn that is expected on each of the coming ticks. */
  #coming: number[] = []
  #last: { frame: number; angle: number } | undefined
  #evidence = { expected: 0, seen: 0, pixels: 0 }
  #lastRatio = 1
  readonly #fps: number

  constructor({ gain, shares, pixels }: Response, fps: number) {
    this.#gain = gain
    this.#shares = shares
    this.#safe = Math.abs(pixels)
    this.#fps = fps
  }

  /** The smallest turn that can be asked for. */
  get grain(): number {
    return Math.abs(this.#gain)
  }

  /** Ticks by which the view trails a steadily moving aim. */
  get lag(): number {
    const smoothing = this.#shares.reduce((sum, share, tick) => sum + share * tick, 0)
    return smoothing + 1 / this.#eagerness
  }

  get #eagerness(): number {
    return 1 - Math.exp(-EAGERNESS / this.#fps)
  }

  /** Takes in this tick's angle. Returns the turn that is still to show. */
  observe(frame: number, angle: number): number {
    const ticks = frame - (this.#last?.frame ?? frame)
    const [expected = 0] = this.#coming.splice(0, ticks)
    if (ticks === 1) this.#compare(expected, wrap(angle - this.#last!.angle))
    this.#last = { frame, angle }
    return this.#coming.reduce((sum, turn) => sum + turn, 0)
  }

  /** The whole pixels to move on this tick, toward an angle this far from where the view will come to rest. */
  pixelsFor(error: number): number {
    const wanted = error / this.#gain
    if (Math.abs(wanted) < 0.6) return 0
    const most = Math.min(this.#largest, FASTEST / this.#fps / this.grain)
    return Math.sign(wanted) * Math.max(1, Math.round(Math.min(most, Math.abs(wanted) * this.#eagerness)))
  }

  sent(pixels: number): void {
    if (pixels === 0) return
    this.#evidence.pixels = Math.max(this.#evidence.pixels, Math.abs(pixels))
    this.#shares.forEach(
      (share, tick) => (this.#coming[tick] = (this.#coming[tick] ?? 0) + share * pixels * this.#gain),
    )
  }

  #compare(expected: number, seen: number): void {
    const evidence = this.#evidence
    if (expected === 0) return
    evidence.expected += Math.abs(expected)
    evidence.seen += seen * Math.sign(expected)
    if (evidence.expected < EVIDENCE) return
    const ratio = evidence.seen / evidence.expected
    this.#evidence = { expected: 0, seen: 0, pixels: 0 }
    const steady = Math.abs(ratio - this.#lastRatio) < 0.25 * Math.abs(ratio)
    this.#lastRatio = ratio
    // Too much would swing, so it is believed at once. Too little may be the end of the view's range, or a pause.
    if (ratio > 1.5) this.#gain *= Math.min(ratio, 2)
    else if (steady && ratio < 0.7 && Math.abs(ratio) > 0.05) this.#gain *= Math.max(ratio, -2)
    else if (Math.abs(ratio) < 0.2 && evidence.pixels > 0) this.#largest = Math.max(this.#safe, evidence.pixels / 2)
    else if (ratio > 0.8 && evidence.pixels > 0) this.#largest *= 1.1
  }
}
