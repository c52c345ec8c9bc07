import seedrandom from 'seedrandom'
import { loadIn, moodOf, needsLoad, type Base, type Mood } from './base.ts'
import { changesBetween, isSlight, opensMenu } from './changes.ts'
import { Discoveries, discoveryIn, type Discovery } from './discoveries.ts'
import { followUps } from './follow-ups.ts'
import { Novelty } from './novelty.ts'
import { Priorities } from './priorities.ts'
import type { Contact, Errand, Offer, Outcome, Stray, Study, Survey, Tour, TriedOffer } from './protocol.ts'
import { distance } from './steps.ts'

export interface Plan {
  base: Base
  offers: Offer[]
  errand: Errand
}

const alters = ({ changes, isUndone }: TriedOffer) => !isUndone && !changes.every(isSlight)

/** What is added to the ranks at a base: for each stray before it, and if the game has been won there. */
const HANDICAP = { depth: 0.6, afterTheEnd: 2 }
/** An errand takes offers that score up to this much worse than its first, and about this many seconds for each. */
const SLACK = { roam: 1.5, act: 1 }
const OFFERS = { roam: 14, act: 8, seconds: 1.5, most: 60 }
/** In seconds: a walkthrough that is cheap enough to play again for each change. */
const SHORT = 15
/** The most that the seed adds. */
const CHANCE = { roam: 1, act: 0.5 }

/** Chooses what to try next, preferring what is new. Its choices depend on the seed and the outcomes alone. */
export class Planner {
  readonly priorities: Priorities
  readonly #bases: Base[] = []
  readonly #study: Study
  /** The walkthrough's, in seconds. */
  readonly #length: number
  readonly #random: () => number
  readonly #novelty: Novelty
  readonly #discoveries: Discoveries
  readonly #spent: Record<Mood, number> = { roam: 0, act: 0 }
  /** The seconds that an errand has lately taken, by which the two moods get equal time. */
  readonly #usual: Record<Mood, number> = { roam: 1, act: 1 }
  /** The ranks of offers that are out on an errand, which may come back untried. */
  readonly #lent = new WeakMap<Offer, number>()
  readonly #excused = new WeakSet<Offer>()

  constructor(tour: Tour, seed: string) {
    const { study, stops } = tour
    this.#study = study
    this.#length = study.seconds.reduce((sum, each) => sum + each)
    this.#random = seedrandom(seed)
    this.#novelty = new Novelty(tour)
    this.priorities = new Priorities(tour, this.#novelty)
    this.#discoveries = new Discoveries(!study.body)
    for (const [after, stop] of stops.entries()) this.add({ after, steps: [], depth: 0, level: stop.level }, stop)
  }

  add(way: Stray & Pick<Base, 'depth' | 'level'>, { offers, features }: Survey, from?: Base): void {
    const load = loadIn(features)
    const base: Base = { ...way, offers, features, load, left: new Map(), followed: new Set(), hands: new Map() }
    if (from && opensMenu(changesBetween(from.features, features)))
      base.behindMenu = new Set(from.offers.map(({ key }) => key))
    this.#bases.push(base)
    this.#offer(base, offers)
  }

  #offer(base: Base, offers: Offer[]) {
    const isOver = base.after === this.#study.seconds.length - 1
    const handicap = HANDICAP.depth * base.depth + (isOver ? HANDICAP.afterTheEnd : 0)
    for (const offer of offers) base.left.set(offer, offer.rank + handicap + CHANCE[moodOf(offer)] * this.#random())
  }

  /** Undefined once everything has been tried everywhere. */
  next(): Plan | undefined {
    const moods: Mood[] = this.#spent.act < this.#spent.roam ? ['act', 'roam'] : ['roam', 'act']
    for (const mood of moods) {
      const best = this.#best(mood)
      if (!best) continue
      const { base } = best
      const offers = this.#round(base, best.offer, mood)
      for (const offer of offers) this.priorities.countTries(base, offer, 1)
      this.#spent[mood] += this.#usual[mood]
      const { after, steps } = base
      const errand: Errand = { after, steps, offers: offers.map((each) => each.steps), ending: 'finish' }
      const atLeast = mood === 'roam' ? Infinity : this.#length - SHORT
      const leave = { dull: this.#novelty.dull, atLeast, mayTurnBack: mood === 'roam', mayUndo: true }
      return { base, offers, errand: { ...errand, ...leave } }
    }
    return undefined
  }

  learn(plan: Plan, outcome: Outcome): void {
    const { base, offers } = plan
    const { tried, trail } = outcome
    const mood = moodOf(offers[0])
    this.#usual[mood] += (outcome.seconds - this.#usual[mood]) / 4
    const played = this.#countPlayed(offers, outcome)
    const altered = tried.findIndex(alters)
    // The first is spent even if the run never came to it, or it would be planned for ever.
    for (const [index, offer] of [...offers.entries()].slice(1)) {
      const wasInAnotherState = altered >= 0 && index > altered && offer.sort === 'verb'
      if (index < played && !wasInAnotherState) continue
      this.priorities.countTries(base, offer, index < played ? -1 / 2 : -1)
      base.left.set(offer, this.#lent.get(offer)!)
    }
    this.priorities.tread(base, trail)
    if (outcome.isLost && outcome.at && mood === 'roam') this.priorities.keepOff(outcome.at)
    this.#learnAnswers(plan, outcome)
  }

  /** What fails once the body is in a trap has not been tried. A run of failures may be a pit with a way out, and is excused once. */
  #countPlayed(offers: Offer[], { tried, steps, defeat, isStuck }: Outcome): number {
    const begun = 1 + tried.findLastIndex(({ from }) => !steps[from]?.hasFailed)
    if (defeat?.isCutOff) return begun
    const failed = offers.slice(begun, tried.length)
    if (!isStuck || failed.some((offer) => this.#excused.has(offer))) return tried.length
    for (const offer of failed) this.#excused.add(offer)
    return begun
  }

  #learnAnswers({ base, offers }: Plan, outcome: Outcome) {
    const { tried, isLost, fault, escape, defeat, excuse } = outcome
    const isSound = !(isLost || fault || escape || defeat || excuse)
    for (const [index, { changes }] of tried.entries()) {
      const offer = offers[index]
      const news = this.#novelty.note(offer, base.load, changes)
      if (!isSound) continue
      const isAsItWas = !tried.slice(0, index).some(alters)
      if (needsLoad(offer) && !offer.at && isAsItWas) base.hands.set(offer.verb!, changes.length > 0)
      this.#offer(base, followUps(base, offer, changes, this.#novelty, this.#bases))
      const discovery = discoveryIn(outcome, index, { base, offer, news, bases: this.#bases })
      if (discovery) this.#discoveries.add(discovery)
    }
  }

  takeDiscoveries(most: number, isSoft: (passage: Contact) => boolean): Discovery[] {
    return this.#discoveries.take(most, this.#bases, this.#novelty.dull, isSoft)
  }

  #best(mood: Mood) {
    let best: { base: Base; offer: Offer; score: number } | undefined
    for (const base of this.#bases) {
      for (const [offer, rank] of base.left) {
        const score = moodOf(offer) === mood ? rank + this.priorities.costOf(base, offer) : Infinity
        if (score < (best?.score ?? Infinity)) best = { base, offer, score }
      }
    }
    return best
  }

  /** The first offer, and others that are nearly as good, each near the last. The longer the way there, the more. */
  #round(base: Base, first: Offer, mood: Mood): Offer[] {
    const { body } = this.#study
    const most = Math.min(OFFERS.most, Math.max(OFFERS[mood], this.#length / OFFERS.seconds))
    const limit = base.left.get(first)! + this.priorities.costOf(base, first) + SLACK[mood]
    const scores = new Map<Offer, number>()
    for (const [offer, rank] of base.left) {
      const score = moodOf(offer) === mood ? rank + this.priorities.costOf(base, offer) : Infinity
      if (score <= limit) scores.set(offer, score)
    }
    const perUnit = body ? (mood === 'roam' ? 0.5 : 0.05) / body.height : 0
    const offers: Offer[] = []
    for (let offer: Offer | undefined = first; offer && offers.length < most;) {
      offers.push(offer)
      this.#lent.set(offer, base.left.get(offer)!)
      base.left.delete(offer)
      scores.delete(offer)
      const from = offers.findLast(({ at }) => at)?.at
      let least = Infinity
      offer = undefined
      for (const [other, score] of scores) {
        const cost = score + (from && other.at ? perUnit * distance(from, other.at) : 0)
        if (cost < least) [offer, least] = [other, cost]
      }
    }
    return offers
  }
}
