import type { Errand, Outcome, Stray, Tour } from './protocol.ts'
import { hasRemedy, isBrittle, type Send } from './remedies.ts'
import { shrink } from './shrink.ts'
import { isSameBug, passageOf, signOf, type Sign } from './signs.ts'
import type { Step } from './steps.ts'

/** A stray that shows a sign, and the run in which it did. */
export interface Proof {
  sign: Sign
  stray: Stray
  outcome: Outcome
}

/** Why a sign is no finding, and the fewest steps that showed it. */
export interface Acquittal {
  why: 'did-not-repeat' | 'remedied' | 'brittle'
  stray: Stray
}

const signIn = (outcome: Outcome, kind: Sign['kind']) => (kind === 'through-wall' ? passageOf : signOf)(outcome)

/** Only what came in the rest of the walkthrough needs that to be played. */
export const endingFor = ({ defeat, fault }: Outcome): Errand['ending'] => (defeat || fault?.beat ? 'finish' : 'stop')

/** Shrinks a suspicion, and confirms it in a fresh realm. `isHarmless` picks steps that are known to have a remedy. */
export async function examine(
  tour: Tour,
  send: Send,
  suspect: Proof,
  isHarmless: (step: Step) => boolean,
): Promise<Proof | Acquittal> {
  const { sign, outcome } = suspect
  const ending = endingFor(outcome)
  const shows = async (stray: Stray) => isSameBug(sign, signIn(await send({ ...stray, ending }), sign.kind), tour.study)
  const { after, steps } = suspect.stray
  // Such a step would hide a real lock behind it.
  const rest = { after, steps: outcome.defeat ? steps.filter((step) => !isHarmless(step)) : steps }
  const isExplained = rest.steps.length < steps.length && (rest.steps.length === 0 || !(await shows(rest)))
  if (isExplained) return { why: 'remedied', stray: { after, steps: [] } }
  // An error may come with time alone, and a walkthrough may not outlast a delay.
  const time = Math.ceil(outcome.steps.reduce((sum, { seconds }) => sum + seconds, 0))
  const idle: Stray = { after, steps: [['tick', `${time}s`]] }
  const isIdle = (outcome.fault || outcome.defeat) && (await shows(idle))
  if (isIdle && outcome.defeat && sign.kind !== 'error') return { why: 'brittle', stray: idle }
  const stray = isIdle ? idle : await shrink(rest, tour.stops.length - 1, shows)
  const proof = await confirm(tour, send, stray, { kind: sign.kind, ending })
  return 'why' in proof || isSameBug(sign, proof.sign, tour.study) ? proof : { why: 'did-not-repeat', stray }
}

/** Plays a stray in a fresh realm. If the game then cannot be won, it sees that neither the player nor the walkthrough is to blame. */
export async function confirm(
  tour: Tour,
  send: Send,
  stray: Stray,
  { kind, ending }: { kind: Sign['kind']; ending: Errand['ending'] },
): Promise<Proof | Acquittal> {
  const outcome = await send({ ...stray, ending, isFresh: true })
  const sign = signIn(outcome, kind)
  if (!sign) return { why: 'did-not-repeat', stray }
  if (outcome.defeat && !outcome.escape) {
    const given = { tour, stray, outcome, send }
    if (await hasRemedy(given)) return { why: 'remedied', stray }
    if (sign.kind !== 'error' && (await isBrittle(given))) return { why: 'brittle', stray }
  }
  return { sign, stray, outcome }
}
