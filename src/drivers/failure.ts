import { isError, show } from '../text/wording.ts'
import { messageOf, reasonOf } from './failure-text.ts'
import type { HudChange } from './hud.ts'
import type { FoldedEntry } from './log-summary.ts'
import { framesOfError, placeOfFrame } from './stack.ts'

/** What is known of a failure. Each layer that it passes through adds what that layer knows. */
export interface FailureFacts {
  /** Such as 'cap', 'stuck' or 'game-error'. 'assertion' and 'error' are for whatever else was thrown. */
  kind: string
  /** What went wrong, as one sentence. */
  what: string
  /** What tells it from another bug of its kind at the same place: an object, a file, a line of the game. */
  subject?: string
  /** More of the reason, a line each. */
  details?: readonly string[]
  /** It fails its beat even if the beat catches it. */
  isFinal?: boolean
  /** The action and its parts, outermost first: 'pour into "stove"', 'walk to "stove"'. */
  trail?: readonly string[]
  /** The disturbance that led to it: 'after the tab was hidden…', what is usually wrong, and any sign of a pause. */
  disturbance?: { story: string; cause: string; doubt?: string }
  /** How the action had fared until then: 'after 3 tries, this never held: …'. */
  tried?: string
  /** The run as it stood. */
  moment?: { log: FoldedEntry[]; remarks: string[]; time: number; tick: number }
  /** What changed on the HUD during the beat. */
  hudChanges?: readonly HudChange[]
  /** The reasons of earlier failures that the beat caught. */
  dropped?: readonly string[]
  /** Earlier beats that proved nothing, and so may be where it really went wrong. */
  suspects?: readonly string[]
  /** The command that plays the run again. */
  repeat?: string
  /** Of a stack, innermost first. */
  frames: readonly string[]
}

/** An error whose message is always worded from its facts. */
export class Failure extends Error {
  #facts: FailureFacts

  constructor(kind: string, what: string, more: Partial<FailureFacts> = {}) {
    super(what)
    this.#facts = { kind, what, frames: more.frames ?? framesOfError(this) }
    this.add(more)
  }

  get facts(): Readonly<FailureFacts> {
    return this.#facts
  }

  /** Why, without the state of the run. */
  get reason(): string {
    return reasonOf(this.#facts)
  }

  /** 'file:line' of its innermost frame. */
  get place(): string | undefined {
    const [frame] = this.#facts.frames
    return frame && placeOfFrame(frame)
  }

  add(facts: Partial<FailureFacts>): this {
    this.#facts = { ...this.#facts, ...facts }
    this.message = messageOf(this.#facts)
    // Some reporters print only the stack.
    this.stack = [`${this.name}: ${this.message}`, ...this.#facts.frames].join('\n')
    return this
  }

  /** Vitest prints whatever it finds on an error, getters included, unless the error says what to keep. */
  toJSON(): object {
    return Object.fromEntries(Object.entries(this))
  }
}

/** A failure that no `catch` of a beat can undo. */
export function finalFailure(kind: string, what: string, more?: Partial<FailureFacts>): Failure {
  return new Failure(kind, what, { ...more, isFinal: true })
}

/** Whatever was thrown, as a failure. An assertion keeps the values that Vitest makes its diff from. */
export function toFailure(thrown: unknown): Failure {
  if (thrown instanceof Failure) return thrown
  if (!isError(thrown)) return new Failure('error', `${show(thrown)} was thrown.`)
  const { name, message, cause } = thrown
  const failure = new Failure(name === 'AssertionError' ? 'assertion' : 'error', String(message))
  Object.assign(failure, thrown, cause === undefined ? { name } : { name, cause })
  return failure.add({ frames: framesOfError(thrown) })
}

export const isFinal = (thrown: unknown): boolean => thrown instanceof Failure && thrown.facts.isFinal === true
