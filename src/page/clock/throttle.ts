import type { Clock, Task } from './clock.ts'

/** https://developer.chrome.com/blog/timer-throttling-in-chrome-88 */
const WAKE_MS = 1000
/** Once the tab has been hidden for long, a timer at the end of a long chain wakes only once a minute. */
const INTENSIVE = { afterMs: 60_000, nesting: 5, wakeMs: 60_000 }

/** Holds a hidden tab's timers back until it next wakes. A worker's run on as ever. */
export class Throttle {
  readonly #clock: Clock
  #hiddenAt: number | undefined
  readonly #held = new Map<() => void, Task>()

  constructor(clock: Clock) {
    this.#clock = clock
  }

  begin(): void {
    this.#hiddenAt = this.#clock.now
  }

  end(): void {
    this.#hiddenAt = undefined
    for (const [fire, task] of this.#held) {
      this.#clock.cancel(task)
      this.#clock.after(0, task.during, fire)
    }
    this.#held.clear()
  }

  /** Calls a timer that is due: now, or when the tab wakes. */
  pass(fire: () => void, nesting: number): void {
    if (this.#hiddenAt === undefined) return fire()
    const { now } = this.#clock
    const isIntensive = now - this.#hiddenAt >= INTENSIVE.afterMs && nesting >= INTENSIVE.nesting
    const period = isIntensive ? INTENSIVE.wakeMs : WAKE_MS
    const wait = Math.ceil(now / period - 1e-9) * period - now
    const wake = () => {
      this.#held.delete(fire)
      fire()
    }
    this.#held.set(fire, this.#clock.after(wait, 'a timer', wake))
  }
}
