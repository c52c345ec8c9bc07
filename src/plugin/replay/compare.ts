import type { Outcome } from '../../beats/attempt.ts'
import { BOOT, type BeatResult } from '../../beats/results.ts'
import { Failure } from '../../drivers/failure.ts'
import { show } from '../../text/wording.ts'

const titleOf = ({ name }: BeatResult) => (name === BOOT ? 'the boot' : `the beat ${show(name)}`)
const accountOf = ({ failure }: BeatResult) => (failure ? `fails (${failure.kind})` : 'passes')

/** A run in Chromium, beat by beat, beside the same run with no browser. */
export class Comparison {
  readonly #headless: BeatResult[]
  readonly #fps: number
  #firstDrift: string | undefined

  constructor(headless: BeatResult[], fps: number) {
    this.#headless = headless
    this.#fps = fps
  }

  /** The outcome that counts. One that differs is a failure, whichever way it went in Chromium. */
  judge(outcome: Outcome, position: number): Outcome {
    const { result, failure } = outcome
    const other = this.#headless[position]
    if (result.failure?.kind !== other.failure?.kind) {
      const what = `The outcome first differs at ${titleOf(result)}: it ${accountOf(result)} in Chromium, and ${accountOf(other)} without a browser.`
      const reasons = [
        ...(failure ? [`in Chromium: ${failure.reason}`] : []),
        ...(other.failure ? [`without a browser: ${other.failure.reason}`] : []),
      ]
      const details = reasons.flatMap((reason) => reason.split('\n'))
      const { moment, frames = [] } = failure?.facts ?? {}
      return { result, failure: new Failure('differs', what, { subject: result.name, details, moment, frames }) }
    }
    if (failure) {
      const details = [...(failure.facts.details ?? []), 'Without a browser, it fails here in the same way.']
      return { result, failure: failure.add({ details }) }
    }

    const [here, there] = [result, other].map(({ to }) => Math.round(to * this.#fps))
    if (here !== there) this.#firstDrift ??= `${titleOf(result)} ends on tick ${here} here, and on tick ${there} there`
    if (position < this.#headless.length - 1) return outcome
    const notice = `every beat has the same outcome without a browser${this.#firstDrift ? `; ${this.#firstDrift}` : ', on the same tick'}`
    return { result: { ...result, notices: [...(result.notices ?? []), notice] } }
  }
}
