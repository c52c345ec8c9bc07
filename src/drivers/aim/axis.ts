import { wrap } from './angles.ts'

/** How a view answered some input. */
export interface Response {
  /** Radians for each unit of input: a pixel, or a tick of a held key. Negative if the angle falls. */
  gain: number
  /** Ticks before any of a turn shows, and on average after that. */
  delay: number
  smoothing: number
  /** Radians: the most that it turned on one tick, and in all. */
  peak: number
  total: number
}

/** The share of the error that is made up in a second, as a rate. Low enough to bear 40 ms of delay that is not known. */
const EAGERNESS = 25
/** Radians a second: a flick of the wrist. */
const FASTEST = 14
/** Pixels: no game drops a move as small as this. */
const SURELY_TAKEN = 30
/** What was expected is compared with what was seen over at least this many radians, and seconds. */
const EVIDENCE = { turn: 0.15, time: 0.1 }

/**
 * Yaw or pitch under the player's control. It counts what it has sent and a smoothed view has yet to show, so as not to
 * ask for the same turn twice, and it goes on comparing the two, since games change sensitivity and drop large moves.
 */
export class Axis {
  readonly response: Response
  readonly #fps: number
  #gain: number
  #largest = Infinity
  /** Turns that were sent on the latest ticks and have not reached the view, oldest first. */
  readonly #delayed: number[]
  /** The turn that has reached the view and that its smoothing still holds back. */
  #easing = 0
  /** Radians a tick, as seen lately. */
  #speed = 0
  #last: { frame: number; angle: number } | undefined
  #evidence = { expected: 0, seen: 0, most: 0, ticks: 0 }
  #lastRatio = 1

  constructor(response: Response, fps: number) {
    this.response = response
    this.#fps = fps
    this.#gain = response.gain
    this.#delayed = Array.from({ length: response.delay + 1 }, () => 0)
  }

  get gain(): number {
    return this.#gain
  }

  /** The turn that has been asked for and is still to show. */
  get coming(): number {
    return this.#delayed.reduce((sum, turn) => sum + turn, this.#easing)
  }

  /** The same in size, or more if the view is seen to be coasting on. */
  get unrest(): number {
    return Math.max(Math.abs(this.coming), Math.abs(this.#speed) * this.response.smoothing)
  }

  /** Ticks by which the view trails a steadily moving aim. */
  get lag(): number {
    return this.response.delay + this.response.smoothing + 1 / this.#eagerness
  }

  get #eagerness(): number {
    return 1 - Math.exp(-EAGERNESS / this.#fps)
  }

  /** Takes in this tick's angle. */
  observe(frame: number, angle: number): void {
    const ticks = Math.min(frame - (this.#last?.frame ?? frame), 5 * this.#fps)
    const seen = ticks === 1 ? wrap(angle - this.#last!.angle) : 0
    if (ticks > 0) this.#speed += (seen - this.#speed) * this.#eagerness
    for (let tick = 0; tick < ticks; tick++) {
      this.#easing += this.#delayed.shift()!
      this.#delayed.push(0)
      const shown = this.#easing / (1 + this.response.smoothing)
      this.#easing -= shown
      if (ticks === 1) this.#compare(shown, seen)
    }
    this.#last = { frame, angle }
  }

  /** The whole pixels to move on this tick, toward an angle this far from where the view will come to rest. */
  pixelsFor(error: number): number {
    const wanted = error / this.#gain
    if (Math.abs(wanted) < 0.6) return 0
    const most = Math.min(this.#largest, FASTEST / this.#fps / Math.abs(this.#gain))
    return Math.sign(wanted) * Math.max(1, Math.round(Math.min(most, Math.abs(wanted) * this.#eagerness)))
  }

  sent(amount: number): void {
    this.#evidence.most = Math.max(this.#evidence.most, Math.abs(amount))
    this.#delayed[this.response.delay] += amount * this.#gain
  }

  #compare(expected: number, seen: number): void {
    // Slower than this, sway and bumps would drown it.
    if (Math.abs(expected) * this.#fps < 0.1) return
    const evidence = this.#evidence
    evidence.expected += Math.abs(expected)
    evidence.seen += seen * Math.sign(expected)
    if (++evidence.ticks < EVIDENCE.time * this.#fps || evidence.expected < EVIDENCE.turn) return
    const ratio = evidence.seen / evidence.expected
    this.#evidence = { expected: 0, seen: 0, most: 0, ticks: 0 }
    const steady = Math.abs(ratio - this.#lastRatio) < 0.25 * Math.abs(ratio)
    const mayBeDropped = evidence.most > SURELY_TAKEN
    this.#lastRatio = ratio
    // Too much would swing, so it is believed at once. Too little may be the end of the view's range, or a pause.
    if (ratio > 1.5) this.#gain *= Math.min(ratio, 2)
    else if (steady && ratio < 0.7 && Math.abs(ratio) > 0.05 && !mayBeDropped) this.#gain *= Math.max(ratio, -2)
    else if (ratio < 0.7 && mayBeDropped) this.#largest = Math.max(SURELY_TAKEN, evidence.most / 2)
    else if (ratio > 0.8 && evidence.most + 1 > this.#largest) this.#largest *= 1.1
  }
}
