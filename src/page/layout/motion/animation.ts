import { EventTarget } from 'happy-dom'
import type { Effect } from './effect.ts'
import type { Timeline } from './timeline.ts'
import { endOf, EPSILON, nextChange, type Moment } from './timing.ts'

/** Told when the phase or iteration differs from the last frame's. Undefined stands for idle. */
export type Watcher = (now: Moment | undefined, before: Moment | undefined) => void

interface Settlers {
  resolve(animation: Animation): void
  reject(reason: unknown): void
}

/** A Web Animation on game time. CSS transitions and animations are these too. */
export class Animation extends EventTarget {
  id = ''
  onfinish: unknown = null
  oncancel: unknown = null
  readonly pending = false
  readonly effect: Effect
  readonly #timeline: Timeline
  readonly #watcher: Watcher | undefined
  /** It had reached `time` at game time `at`. Undefined while it is idle. */
  #mark: { time: number; at: number } | undefined
  #rate = 1
  #isPaused = false
  #hasEnded = false
  #seen: Moment | undefined
  #finished: ({ promise: Promise<Animation> } & Settlers) | undefined

  constructor(effect: Effect, timeline: Timeline, watcher?: Watcher) {
    super()
    this.effect = effect
    this.#timeline = timeline
    this.#watcher = watcher
    effect.animation = this
  }

  /** Reports what has happened since the last frame. Returns the game time at which there will be more to report. */
  static advance(animation: Animation): number {
    const [now, before] = [animation.effect.moment, animation.#seen]
    animation.#seen = now
    if (now?.phase !== before?.phase || now?.iteration !== before?.iteration) animation.#watcher?.(now, before)
    const { playState, effect } = animation
    if (playState === 'finished') animation.#end()
    if (playState !== 'running' || animation.#rate === 0) return Infinity
    const next = animation.#rate > 0 ? nextChange(effect.timing, now!) : 0
    return animation.#timeline.now + (next - animation.currentTime!) / animation.#rate
  }

  get currentTime(): number | null {
    if (!this.#mark) return null
    const { time, at } = this.#mark
    if (this.#isPaused) return time
    const reached = time + (this.#timeline.now - at) * this.#rate
    return Math.max(Math.min(0, time), Math.min(reached, Math.max(time, endOf(this.effect.timing))))
  }

  set currentTime(time: number) {
    this.#isPaused ||= !this.#mark
    this.#seek(Number(time))
  }

  get startTime(): number | null {
    return this.#mark && !this.#isPaused ? this.#mark.at - this.#mark.time / this.#rate : null
  }

  set startTime(start: number) {
    this.#isPaused = false
    this.#seek((this.#timeline.now - start) * this.#rate)
  }

  get playbackRate(): number {
    return this.#rate
  }

  set playbackRate(rate: number) {
    const time = this.currentTime
    this.#rate = Number(rate)
    if (time !== null) this.#seek(time)
  }

  get playState(): AnimationPlayState {
    if (!this.#mark) return 'idle'
    return this.#isPaused ? 'paused' : this.#isAtEnd() ? 'finished' : 'running'
  }

  get ready(): Promise<Animation> {
    return Promise.resolve(this)
  }

  get finished(): Promise<Animation> {
    if (!this.#finished) {
      const settlers = {} as Settlers
      const promise = new Promise<Animation>((resolve, reject) => Object.assign(settlers, { resolve, reject }))
      // The standard marks its rejection as handled.
      promise.catch(() => {})
      this.#finished = { promise, ...settlers }
      if (this.#hasEnded) settlers.resolve(this)
    }
    return this.#finished.promise
  }

  play(): void {
    const time = this.#mark && !this.#isAtEnd() ? this.currentTime! : this.#rate < 0 ? this.#finiteEnd('play') : 0
    this.#isPaused = false
    this.#seek(time)
  }

  pause(): void {
    const time = this.currentTime ?? 0
    this.#isPaused = true
    this.#seek(time)
  }

  reverse(): void {
    this.playbackRate = -this.#rate
    this.play()
  }

  updatePlaybackRate(rate: number): void {
    this.playbackRate = rate
  }

  finish(): void {
    const time = this.#rate < 0 ? 0 : this.#finiteEnd('finish')
    this.#isPaused = false
    this.#seek(time)
    this.#end()
  }

  cancel(): void {
    if (!this.#mark) return
    this.#finished?.reject(new DOMException('The user aborted a request.', 'AbortError'))
    this.#mark = this.#finished = undefined
    this.#hasEnded = false
    this.#timeline.touch(this)
    this.#timeline.announce(this, 'cancel')
  }

  commitStyles(): void {
    this.#timeline.commit(this)
  }

  /** Filling animations are only dropped once later ones hide them, so there is nothing to keep. */
  persist(): void {}

  #isAtEnd() {
    const time = this.currentTime!
    return this.#rate < 0 ? time <= EPSILON : this.#rate > 0 && time >= endOf(this.effect.timing) - EPSILON
  }

  #finiteEnd(method: string) {
    const end = endOf(this.effect.timing)
    if (end < Infinity) return end
    throw new DOMException(
      `Failed to execute '${method}' on 'Animation': The animation has no end.`,
      'InvalidStateError',
    )
  }

  #seek(time: number) {
    this.#mark = { time, at: this.#timeline.now }
    if (this.#hasEnded && this.playState !== 'finished') [this.#hasEnded, this.#finished] = [false, undefined]
    this.#timeline.touch(this)
  }

  #end() {
    if (this.#hasEnded) return
    this.#hasEnded = true
    this.#finished?.resolve(this)
    this.#timeline.announce(this, 'finish')
  }
}
