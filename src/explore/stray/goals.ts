import type { Play } from '../../session/play.ts'
import type { Stage } from './stage.ts'

/** How the beats' goals stood as the player left the walkthrough, and what has become of them since. */
export class Goals {
  readonly #stage: Stage
  readonly #after: number
  readonly #seq: number
  readonly #befores: unknown[]
  readonly #held: boolean[]

  constructor(stage: Stage, after: number) {
    this.#stage = stage
    this.#after = after
    this.#seq = stage.run.log.seq
    this.#befores = stage.beats.map(({ guards: { before } }, index) =>
      index < after ? stage.befores.get(index) : this.#ask(() => before?.(stage.play)),
    )
    this.#held = stage.beats.map((_, index) => this.#holdsOverall(index))
  }

  isUndone(index: number): boolean {
    return this.#held[index] && !this.#holdsOverall(index)
  }

  /** Whether the goal of a beat that was still to come has been met on the way. */
  isMetEarly(index: number): boolean {
    return index >= this.#after && !this.#held[index] && this.#holdsOverall(index)
  }

  /** Whether the goal is a state of the game, as against an event or a change, and the game is in it. */
  holdsNow(index: number): boolean {
    return !this.#stage.beats[index].guards.before && this.holds(index, this.#stage.run.log.seq, undefined)
  }

  /** `happened` counts from the log's entry `seq`. */
  holds(index: number, seq: number, before: unknown): boolean {
    const { play, run, beats } = this.#stage
    const happened: Play['happened'] = (filter, options) =>
      run.log.has({ channel: 'event', ...filter }, options?.since === 'boot' ? 0 : seq)
    return this.#ask(() => beats[index].guards.achieves?.({ ...play, happened }, before)) === true
  }

  #holdsOverall(index: number): boolean {
    return this.holds(index, index < this.#after ? 0 : this.#seq, this.#befores[index])
  }

  /** Out of its turn, a guard may well throw: what it reads need not be there yet. */
  #ask(guard: () => unknown): unknown {
    try {
      return this.#stage.run.guarding('A guard', guard)
    } catch {
      return undefined
    }
  }
}
