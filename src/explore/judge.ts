import { show } from '../text/wording.ts'
import { isSlight } from './changes.ts'
import type { Errand, Offer, Outcome, Stray, Tour } from './protocol.ts'
import { findRemedy, type Case, type Remedy, type Send } from './remedies.ts'
import { shrink } from './shrink.ts'
import { isSameBug, passageOf, signOf, type Sign } from './signs.ts'
import { distance, isMove, literal, type Step } from './steps.ts'

/** A stray that shows a sign, and the run in which it did. */
export interface Proof {
  sign: Sign
  stray: Stray
  outcome: Outcome
}

/** Why a sign is no finding, and the fewest steps that showed it. */
export interface Acquittal {
  why: 'did-not-repeat' | 'remedied' | 'clumsy' | 'brittle'
  stray: Stray
  remedy?: Remedy
}

/** The failures of a walk that has a route, and does not manage it. A trap may well end a walk in one of the second. */
const FUMBLES = { anywhere: ['fell', 'sent-back', 'not-in-sight'], inTheOpen: ['stuck', 'slid', 'circling'] }
/** A longer way to a place is put as a walk there, if that will do. */
const FEW_STEPS = 2

const signIn = (outcome: Outcome, kind: Sign['kind']) => (kind === 'through-wall' ? passageOf : signOf)(outcome)
const secondsOf = ({ steps }: Outcome) => steps.reduce((sum, { seconds }) => sum + seconds, 0)

/** Whether the game is as it was, and the player has only made a mess of a walk. */
function isClumsy({ defeat, escape, changes, tried }: Outcome): boolean {
  if (!defeat || defeat.ailment || escape || changes.length > 0 || tried.some((each) => each.changes.length > 0))
    return false
  const { kind } = defeat.root
  return FUMBLES.anywhere.includes(kind) || (!defeat.isCutOff && FUMBLES.inTheOpen.includes(kind))
}

/** Only what came in the rest of the walkthrough needs that to be played. */
export const endingFor = ({ defeat, fault }: Outcome): Errand['ending'] => (defeat || fault?.beat ? 'finish' : 'stop')

/** Shrinks a suspicion, and confirms it in a fresh realm. `isHarmless` picks steps that are known to have a remedy. */
export async function examine(
  tour: Tour,
  send: Send,
  suspect: Proof,
  isHarmless: (step: Step) => boolean,
): Promise<Proof | Acquittal> {
  const { sign, stray: whole } = suspect
  const { after } = whole
  const ending = endingFor(suspect.outcome)
  const outcomes = new Map([[literal(whole), suspect.outcome]])
  async function shows(stray: Stray) {
    const key = literal(stray)
    if (!outcomes.has(key)) outcomes.set(key, await send({ ...stray, ending }))
    return isSameBug(sign, signIn(outcomes.get(key)!, sign.kind), tour.study)
  }
  async function firstThatShows(ways: Step[][], after = whole.after) {
    for (const steps of ways) if (steps.length > 0 && (await shows({ after, steps }))) return { after, steps }
    return undefined
  }

  // Such a step would hide a real lock behind it.
  const needed = (steps: Step[]) => (suspect.outcome.defeat ? steps.filter((step) => !isHarmless(step)) : steps)
  const isWhole = needed(whole.steps).length === whole.steps.length
  const guesses = [...guessesIn(suspect.outcome), ...(isWhole ? [] : [whole.steps])].map(needed)
  const first = (await firstThatShows(guesses)) ?? (isWhole ? whole : undefined)
  if (!first) return { why: 'remedied', stray: { after, steps: [] } }

  const outcome = outcomes.get(literal(first))!
  if (isClumsy(outcome)) return { why: 'clumsy', stray: first }

  // An error may come with time alone, and a walkthrough may not outlast a delay.
  const idle: Stray = { after, steps: [['tick', `${Math.ceil(secondsOf(outcome))}s`]] }
  const isIdle = (outcome.fault || outcome.defeat) && (await shows(idle))
  if (isIdle && outcome.defeat && sign.kind !== 'error') return { why: 'brittle', stray: idle }
  let stray = isIdle ? idle : await shrink(first, tour.stops.length - 1, shows)
  if (stray.steps.length > FEW_STEPS) stray = (await firstThatShows(waysTo(tour, sign))) ?? stray
  stray = (await firstThatShows(grabsFor(tour, outcomes.get(literal(stray))), stray.after)) ?? stray
  const proof = await confirm(tour, send, stray, { kind: sign.kind, ending })
  return 'why' in proof || isSameBug(sign, proof.sign, tour.study) ? proof : { why: 'did-not-repeat', stray }
}

/** Of a run that tried many offers, those that are likeliest to be the cause, each after the steps that led to them all. */
function guessesIn({ tried, steps, defeat }: Outcome): Step[][] {
  const all = steps.map(({ step }) => step)
  if (tried.length < 2) return []
  const offers = tried.map((each) => ({ ...each, steps: all.slice(each.from, each.to) }))
  const weighty = offers.filter(({ changes, isUndone }) => !isUndone && !changes.every(isSlight))
  const lastDone = offers.findLast(({ from }) => !steps[from]?.hasFailed)
  const likely = defeat
    ? [weighty.at(-1), offers.findLast(({ changes }) => changes.length > 0), lastDone]
    : [offers.at(-1)]
  return likely.flatMap((each) => (each ? [[...all.slice(0, tried[0].from), ...each.steps]] : []))
}

function waysTo({ study: { body } }: Tour, { kind, at }: Sign): Step[][] {
  if (kind === 'soft-lock' || !at || !body || body.flies) return []
  const walk: Step = ['walkTo', at, { reach: Number((body.height / 2).toPrecision(2)) }]
  return [[['headFor', at]], [walk], [walk, ['headFor', at]]]
}

/** A key takes what is nearest, whatever a step names. The step is plainer if it names what was taken. */
function grabsFor({ study: { ids, verbs } }: Tour, outcome?: Outcome): Step[][] {
  const taken = ids.filter((id) => outcome?.changes.includes(`carries ${show(id)}`))
  return verbs.includes('grab') && outcome?.defeat ? taken.map((id) => [['grab', id]]) : []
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
    if (isClumsy(outcome)) return { why: 'clumsy', stray }
    const given = { tour, stray, outcome, send }
    const remedy = await findRemedy(given)
    if (remedy) return { why: 'remedied', stray, remedy }
    if (sign.kind !== 'error' && (await isBrittle(given))) return { why: 'brittle', stray }
  }
  return { sign, stray, outcome }
}

/** Whether the walkthrough fails after any delay or any walk as long, and so says nothing of these steps. */
async function isBrittle({ tour, stray, outcome, send }: Case): Promise<boolean> {
  const { study, stops } = tour
  const { after } = stray
  const controls: Step[][] = [[['tick', `${secondsOf(outcome).toFixed(2)}s`]]]
  const home = study.trails[after].at(-1)
  if (home && !outcome.defeat!.isCutOff) {
    const off = ({ at }: Offer) =>
      Math.abs(distance(at!, home) - 1.5 * study.body!.height) + 9 * Math.abs(at![1] - home[1])
    const [aside] = stops[after].offers.filter(({ sort }) => sort === 'ground').sort((a, b) => off(a) - off(b))
    if (aside && literal(aside.steps) !== literal(stray.steps)) controls.push(aside.steps)
    const reach = study.body!.height / 2
    if (outcome.at && !stray.steps.every(isMove)) controls.push([['walkTo', outcome.at, { reach }]])
  }
  const outcomes = await Promise.all(controls.map((steps) => send({ after, steps, ending: 'finish' })))
  return outcomes.some(({ defeat }) => defeat)
}
