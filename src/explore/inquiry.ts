import { examine, type Acquittal, type Proof } from './judge.ts'
import type { Tour } from './protocol.ts'
import { works, type Remedy, type Send } from './remedies.ts'
import { isSameBug, type Sign } from './signs.ts'
import { isMove, literal, type Step } from './steps.ts'

/** How often one sign may be examined and come to nothing. A remedy speaks for its steps alone, so it counts for less. */
const MOST_ACQUITTALS = 3
const REMEDIED = 1 / 8

/** The last that is no mere move. */
const actOf = ({ stray }: Proof): Step | undefined => stray.steps.findLast((step) => !isMove(step))

interface History {
  sign: Sign
  acquittals: number
  /** What has put it right, most lately. */
  remedy?: Remedy
}

/** Examines what strays have shown. It remembers its verdicts, so that nothing is examined at length twice. */
export class Inquiry {
  /** The game seconds of examinations that came to nothing. */
  spent = 0
  readonly #tour: Tour
  readonly #play: Send
  readonly #proofs: Proof[] = []
  readonly #histories: History[] = []
  /** Single steps that have a remedy, with the beat that they follow. */
  readonly #harmless = new Set<string>()

  constructor(tour: Tour, play: Send) {
    this.#tour = tour
    this.#play = play
  }

  /** Gives the acquittals, and the proofs of bugs that are new. */
  async examineAll(suspects: Proof[]): Promise<(Proof | Acquittal)[]> {
    const told: (Proof | Acquittal)[] = []
    // Of those with one sign, the shortest goes first, and the others only if it comes to nothing.
    for (let left = suspects.toSorted((a, b) => a.stray.steps.length - b.stray.steps.length); ;) {
      left = left.filter(({ sign }) => this.#isOpen(sign))
      const turn = left.filter(({ sign }, index) => !this.#isAmong(sign, left.slice(0, index)))
      if (turn.length === 0) return told
      left = left.filter((suspect) => !turn.includes(suspect))
      for (const [index, verdict] of (await Promise.all(turn.map((suspect) => this.#examine(suspect)))).entries()) {
        if ('why' in verdict) this.#acquit(turn[index], verdict)
        if ('why' in verdict || this.#convict(verdict)) told.push(verdict)
      }
    }
  }

  #isOpen(sign: Sign): boolean {
    return (this.#historyOf(sign)?.acquittals ?? 0) < MOST_ACQUITTALS && !this.#isAmong(sign, this.#proofs)
  }

  async #examine(suspect: Proof): Promise<Proof | Acquittal> {
    let seconds = 0
    const send: Send = async (errand) => {
      const outcome = await this.#play(errand)
      seconds += Math.ceil(outcome.seconds)
      return outcome
    }
    const { sign, stray, outcome } = suspect
    const { remedy } = this.#historyOf(sign) ?? {}
    const isHarmless = (step: Step) => this.#harmless.has(literal([stray.after, step]))
    const verdict: Proof | Acquittal =
      remedy && outcome.defeat && (await works({ tour: this.#tour, stray, outcome, send }, remedy))
        ? { why: 'remedied', stray: { ...stray, steps: [] } }
        : await examine(this.#tour, send, suspect, isHarmless)
    if ('why' in verdict) this.spent += seconds
    return verdict
  }

  #acquit({ sign }: Proof, { why, stray: { after, steps }, remedy }: Acquittal) {
    const history = this.#historyOf(sign) ?? { sign, acquittals: 0 }
    if (!this.#histories.includes(history)) this.#histories.push(history)
    history.acquittals += why !== 'remedied' ? 1 : remedy ? REMEDIED : 0
    history.remedy = remedy ?? history.remedy
    if (why === 'remedied' && steps.length === 1) this.#harmless.add(literal([after, steps[0]]))
  }

  /** Says whether the bug is new. One act may lock the game at several beats, each of which then fails in its own way. */
  #convict(proof: Proof): boolean {
    const causeOf = (each: Proof) => literal(actOf(each) ?? each.stray.steps)
    const isLock = ({ sign: { kind } }: Proof) => kind === 'soft-lock' || kind === 'trapped'
    const isRetold = this.#proofs.some((old) => isLock(old) && isLock(proof) && causeOf(old) === causeOf(proof))
    const isNew = !isRetold && !this.#isAmong(proof.sign, this.#proofs)
    this.#proofs.push(proof)
    return isNew
  }

  #isAmong(sign: Sign, proofs: Proof[]): boolean {
    return proofs.some((proof) => isSameBug(proof.sign, sign, this.#tour.study))
  }

  #historyOf(sign: Sign): History | undefined {
    return this.#histories.find((history) => isSameBug(history.sign, sign, this.#tour.study))
  }
}
