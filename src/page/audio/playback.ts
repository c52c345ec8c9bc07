import type { AudioBuffer } from './buffer.ts'
import { AROUND_CHANGE, VALUE_AT, type AudioParam } from './param.ts'
import type { Alarm, Timeline } from './timeline.ts'

/** What decides when a source ends. An oscillator has no buffer, and ends only when it is stopped. */
export interface Playable {
  buffer?: AudioBuffer | null
  loop?: boolean
  loopStart?: number
  loopEnd?: number
  playbackRate?: AudioParam
  detune?: AudioParam
}

/** In seconds. The speed may be on a ramp, so it is summed in small steps, and the end is looked for again and again. */
const STEP = 0.005
const LOOK_AHEAD = 0.05
const EPSILON = 1e-7

/** One playing of a source node, from `start` to `ended`. */
export class Playback {
  readonly #timeline: Timeline
  readonly #source: Playable
  readonly #onEnd: () => void
  /** The time up to which `position` and `left` have been worked out. */
  #time: number
  #position: number
  /** How much of the buffer `start` allowed to be played. */
  #left: number
  #stopAt = Infinity
  #alarm: Alarm | undefined
  #hasEnded = false

  constructor(timeline: Timeline, source: Playable, [when, offset, duration]: number[], onEnd: () => void) {
    this.#timeline = timeline
    this.#source = source
    this.#onEnd = onEnd
    this.#time = when
    this.#position = offset
    this.#left = duration
    if (source.playbackRate) {
      for (const param of [source.playbackRate, source.detune!]) param[AROUND_CHANGE] = (change) => this.alter(change)
    }
    this.#plan()
  }

  stop(when: number): void {
    this.alter(() => (this.#stopAt = when))
  }

  /** Makes a change that may move the end. */
  alter(change: () => unknown): void {
    this.#catchUp()
    change()
    this.#plan()
  }

  isOnAt(time: number): boolean {
    return this.#stopAt >= time
  }

  #rateAt(time: number) {
    const { playbackRate, detune } = this.#source
    return playbackRate![VALUE_AT](time) * 2 ** (detune![VALUE_AT](time) / 1200)
  }

  #catchUp() {
    const { now } = this.#timeline
    const { buffer, loop, loopStart = 0, loopEnd } = this.#source
    if (!buffer) this.#time = Math.max(this.#time, now)
    if (!buffer || now <= this.#time) return
    const steps = Math.min(Math.ceil((now - this.#time) / STEP), LOOK_AHEAD / STEP)
    const step = (now - this.#time) / steps
    for (let i = 0; i < steps; i++) {
      const played = step * Math.abs(this.#rateAt(this.#time + (i + 0.5) * step))
      this.#position += played
      this.#left -= played
    }
    this.#time = now
    const end = Math.min(loopEnd || Infinity, buffer.duration)
    if (loop && this.#position > end) this.#position = loopStart + ((this.#position - end) % (end - loopStart) || 0)
  }

  get #remaining() {
    const { buffer, loop } = this.#source
    return buffer ? Math.min(this.#left, loop ? Infinity : buffer.duration - this.#position) : Infinity
  }

  #plan() {
    this.#timeline.cancel(this.#alarm)
    if (this.#hasEnded) return
    const remaining = Math.max(this.#remaining, 0)
    const wait =
      remaining === Infinity ? Infinity : Math.min(remaining / Math.abs(this.#rateAt(this.#time)), LOOK_AHEAD)
    const next = Math.min(this.#stopAt, this.#time + (wait || 0))
    if (next < Infinity) this.#alarm = this.#timeline.at(next, () => this.#look())
  }

  #look() {
    this.#catchUp()
    this.#hasEnded = this.#remaining < EPSILON || this.#timeline.now > this.#stopAt - EPSILON
    if (this.#hasEnded) this.#onEnd()
    else this.#plan()
  }
}
