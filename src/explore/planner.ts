import seedrandom from 'seedrandom'
import { show } from '../text/wording.ts'
import { isSlight, isUpheaval, TELEPORT } from './changes.ts'
import { Discoveries, isBeyond, type Discovery } from './discoveries.ts'
import { again, elsewhere, isLettingGo } from './follow-ups.ts'
import { Novelty } from './novelty.ts'
import type { Contact, Errand, Offer, Outcome, Stray, Study, Survey, Tour, TriedOffer } from './protocol.ts'
import { distance, literal, type Place, type Step } from './steps.ts'

/** A state of the game to which a run can return, and what is left to try there. */
export interface Base extends Stray, Survey {
  /** How many strays lie between it and the walkthrough. */
  depth: number
  level: number
  /** The offers that are left, with their ranks. */
  left: Map<Offer, number>
  /** The keys of those that have been followed up. */
  followed: Set<string>
  /** Whether each verb that needs something in the hand has done anything there. */
  hands: Map<string, boolean>
  /** What is carried there. */
  load: string
}

export interface Plan {
  base: Base
  offers: Offer[]
  errand: Errand
}

type Mood = 'roam' | 'act'

const moodOf = ({ sort }: Offer): Mood => (sort === 'verb' || sort === 'button' ? 'act' : 'roam')

const loadIn = (features: string[]) => features.filter((feature) => /^(carries|has) /.test(feature)).join()
const alters = ({ changes, isUndone }: TriedOffer) => !isUndone && !changes.every(isSlight)
/** An act with something else in the hand is another act. */
const keyIn = ({ load }: Base, { key, verb }: Offer) => (verb ? `${key} ${load}` : key)

/** What is added to an offer's rank: for each try, for each stray before it, after the win, on old ground, and so on. */
const COST = {
  roam: 3,
  act: 0.25,
  untried: -0.75,
  emptyHanded: 3,
  depth: 0.6,
  afterTheEnd: 2,
  trodden: 1.5,
  blind: 2,
  potent: -1,
  told: 3,
  wanted: -2,
}
/** An errand takes offers that score up to this much worse than its first, and about this many seconds for each. */
const SLACK = { roam: 1.5, act: 1 }
const OFFERS = { roam: 14, act: 8, seconds: 1.5, most: 60 }
/** In seconds: a walkthrough that is cheap enough to play again for each change. */
const SHORT = 15
/** The most that the seed adds. */
const CHANCE = { roam: 1, act: 0.5 }
const DEEPEST = 6
const HANDED = new Set(['throw', 'pour'])
/** Steps: a way to a slight change that is too long to take for each stray from there. */
const LONG_WAY = 6
/** In heights of the body. */
const FOOTPRINT = 0.5
const KEEP_OFF = 2

/** Chooses what to try next, preferring what is new. Its choices depend on the seed and the outcomes alone. */
export class Planner {
  /** The kinds of wall on which more evidence is needed. */
  wanted = new Set<string>()
  readonly #bases: Base[] = []
  readonly #study: Study
  /** The walkthrough's, in seconds. */
  readonly #length: number
  readonly #random: () => number
  readonly #novelty: Novelty
  readonly #discoveries: Discoveries
  readonly #tries = new Map<string, number>()
  readonly #spent: Record<Mood, number> = { roam: 0, act: 0 }
  /** The seconds that an errand has lately taken, by which the two moods get equal time. */
  readonly #usual: Record<Mood, number> = { roam: 1, act: 1 }
  /** The walkthrough's own, which out of their turn are the likeliest to do harm. */
  readonly #ownActs: Set<string>
  readonly #showsLoads: boolean
  readonly #trodden = new Set<string>()
  readonly #footprints = new WeakMap<Offer, string>()
  /** The ranks of offers that are out on an errand, which may come back untried. */
  readonly #lent = new WeakMap<Offer, number>()
  /** What leads to a finding that has been told, or to a fair loss. */
  readonly #shunned: ((offer: Offer) => boolean)[] = []
  readonly #avoided = new WeakSet<Offer>()

  constructor(tour: Tour, seed: string) {
    const { study, stops } = tour
    this.#study = study
    this.#length = study.seconds.reduce((sum, each) => sum + each)
    this.#random = seedrandom(seed)
    this.#novelty = new Novelty(tour)
    this.#discoveries = new Discoveries(!study.body)
    this.#showsLoads = stops.some(({ features }) => loadIn(features) !== loadIn(stops.at(-1)!.features))
    this.#ownActs = new Set(study.acts.map(({ verb, id }) => `${verb} ${show(id)}`))
    for (const [after, stop] of stops.entries()) this.add({ after, steps: [], depth: 0, level: stop.level }, stop)
  }

  add(way: Stray & Pick<Base, 'depth' | 'level'>, { offers, features }: Survey): void {
    const load = loadIn(features)
    const base: Base = { ...way, offers, features, load, left: new Map(), followed: new Set(), hands: new Map() }
    this.#bases.push(base)
    this.#offer(base, offers)
  }

  #offer(base: Base, offers: Offer[]) {
    const isOver = base.after === this.#study.seconds.length - 1
    const handicap = COST.depth * base.depth + (isOver ? COST.afterTheEnd : 0)
    for (const offer of offers) {
      base.left.set(offer, offer.rank + handicap + CHANCE[moodOf(offer)] * this.#random())
      if (offer.sort === 'ground') this.#footprints.set(offer, this.#footprintOf(base.level, offer.at!))
      if (this.#shunned.some((picks) => picks(offer))) this.#avoided.add(offer)
    }
  }

  /** Undefined once everything has been tried everywhere. */
  next(): Plan | undefined {
    const moods: Mood[] = this.#spent.act < this.#spent.roam ? ['act', 'roam'] : ['roam', 'act']
    for (const mood of moods) {
      const best = this.#best(mood)
      if (!best) continue
      const { base } = best
      const offers = this.#round(base, best.offer, mood)
      for (const offer of offers) this.#count(keyIn(base, offer), 1)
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
    const { tried, steps, trail, defeat } = outcome
    const mood = moodOf(offers[0])
    this.#usual[mood] += (outcome.seconds - this.#usual[mood]) / 4
    // What fails once the body is in a trap has not been tried.
    const played = defeat?.isCutOff ? 1 + tried.findLastIndex(({ from }) => !steps[from]?.hasFailed) : tried.length
    const altered = tried.findIndex(alters)
    // The first is spent even if the run never came to it, or it would be planned for ever.
    for (const [index, offer] of [...offers.entries()].slice(1)) {
      const wasInAnotherState = altered >= 0 && index > altered && offer.sort === 'verb'
      if (index < played && !wasInAnotherState) continue
      this.#count(keyIn(base, offer), index < played ? -1 / 2 : -1)
      base.left.set(offer, this.#lent.get(offer)!)
    }
    for (const place of trail) this.#trodden.add(this.#footprintOf(base.level, place))
    if (outcome.isLost && outcome.at && mood === 'roam') this.keepOff(outcome.at)
    this.#learnAnswers(plan, outcome)
  }

  #learnAnswers({ base, offers }: Plan, outcome: Outcome) {
    const { tried, steps, isLost, fault, escape, defeat, excuse } = outcome
    const all = steps.map(({ step }) => step)
    const isSound = !(isLost || fault || escape || defeat || excuse)
    for (const [index, { from, to, changes, features, at }] of tried.entries()) {
      const offer = offers[index]
      const news = this.#novelty.note(offer, base.load, changes)
      if (!isSound) continue
      const isAsItWas = !tried.slice(0, index).some(alters)
      if (HANDED.has(offer.verb!) && !offer.at && offer.mark === undefined && isAsItWas)
        base.hands.set(offer.verb!, features !== undefined)
      if (features) this.#followUp(base, offer, changes)
      const passage = index === tried.length - 1 ? outcome.passage : undefined
      // Only a push or a teleport leads off the known ground.
      const mayBeBeyond = at && (offer.sort === 'wall' || offer.sort === 'edge' || changes.includes(TELEPORT))
      const beyond = mayBeBeyond && isBeyond(at, this.#bases) ? { at, passage } : undefined
      if (base.depth >= DEEPEST || !(beyond || (features && !passage))) continue
      const long = all.slice(0, to)
      const short = [...base.steps, ...long.slice(from)]
      const isWorthAll = !changes.every(isSlight) || long.length <= LONG_WAY
      const ways = (index > 0 && isWorthAll ? [short, long] : [short]).map((each) => ({
        after: base.after,
        steps: each,
      }))
      const isByAct = moodOf(offer) === 'act'
      this.#discoveries.add({ base, ways, features: features ?? [], changes, news, isByAct, beyond })
    }
  }

  #followUp(base: Base, offer: Offer, changes: string[]) {
    if (moodOf(offer) !== 'act' || offer.steps.length > 1 || base.followed.has(offer.key)) return
    base.followed.add(offer.key)
    const isAnswered = changes.some(
      (change) => /^(text|event|goal|no goal|moved) /.test(change) && this.#novelty.isParticular(change),
    )
    if (isAnswered && !isUpheaval(changes) && !changes.some((change) => /^(no )?carries /.test(change)))
      this.#offer(base, [again(offer)])
    if (offer.verb && offer.mark === undefined && isLettingGo(changes)) this.#offer(base, elsewhere(offer, base.offers))
  }

  takeDiscoveries(most: number, isSoft: (passage: Contact) => boolean): Discovery[] {
    return this.#discoveries.take(most, this.#bases, this.#novelty.dull, isSoft)
  }

  /** More strays into this trap or hole would show nothing new. */
  keepOff(place: Place): void {
    const range = KEEP_OFF * this.#study.body!.height
    const isNear = (at: unknown) => Array.isArray(at) && distance(at as Place, place) < range
    this.#shun(({ sort, at, steps }) => sort !== 'wall' && (isNear(at) || steps.some(([, goal]) => isNear(goal))))
  }

  /** All the ways over an edge and out of the world are one finding. */
  keepOffEdges(): void {
    this.#shun(({ sort, kinds }) => sort === 'edge' && !kinds)
  }

  /** Its harm is known, and would hide that of whatever is tried with it. */
  refrainFrom(act: Step): void {
    const code = literal(act)
    this.#shun(({ sort, steps }) => sort !== 'ground' && steps.length === 1 && literal(steps[0]) === code)
  }

  #shun(picks: (offer: Offer) => boolean) {
    this.#shunned.push(picks)
    for (const { left } of this.#bases) for (const offer of left.keys()) if (picks(offer)) this.#avoided.add(offer)
  }

  #score(base: Base, offer: Offer, rank: number): number {
    const { sort, verb, label, kinds } = offer
    const tries = this.#tries.get(keyIn(base, offer)) ?? 0
    const isPotent = this.#novelty.isPotent(offer) || this.#ownActs.has(`${verb} ${label}`)
    const isWanted = sort === 'wall' && tries === 0 && kinds!.some((kind) => this.wanted.has(kind))
    return (
      rank +
      COST[moodOf(offer)] * tries +
      (tries < 1 && moodOf(offer) === 'act' ? COST.untried : 0) +
      (this.#isEmptyHanded(base, offer) ? COST.emptyHanded : 0) +
      (this.#novelty.isBlind(offer, base.load) ? COST.blind : 0) +
      (isPotent ? COST.potent : 0) +
      (sort === 'button' && base.depth > 0 && tries < 1 ? COST.potent : 0) +
      (isWanted ? COST.wanted : 0) +
      (this.#avoided.has(offer) ? COST.told : 0) +
      (this.#trodden.has(this.#footprints.get(offer)!) ? COST.trodden : 0)
    )
  }

  /** Until the verb has been tried there, a game that shows what is carried is taken at its word. */
  #isEmptyHanded({ hands, load }: Base, { verb = '' }: Offer): boolean {
    return HANDED.has(verb) && !(hands.get(verb) ?? (load !== '' || !this.#showsLoads))
  }

  #best(mood: Mood) {
    let best: { base: Base; offer: Offer; score: number } | undefined
    for (const base of this.#bases) {
      for (const [offer, rank] of base.left) {
        const score = moodOf(offer) === mood ? this.#score(base, offer, rank) : Infinity
        if (score < (best?.score ?? Infinity)) best = { base, offer, score }
      }
    }
    return best
  }

  /** The first offer, and others that are nearly as good, each near the last. The longer the way there, the more. */
  #round(base: Base, first: Offer, mood: Mood): Offer[] {
    const { body } = this.#study
    const most = Math.min(OFFERS.most, Math.max(OFFERS[mood], this.#length / OFFERS.seconds))
    const limit = this.#score(base, first, base.left.get(first)!) + SLACK[mood]
    const scores = new Map<Offer, number>()
    for (const [offer, rank] of base.left) {
      const score = moodOf(offer) === mood ? this.#score(base, offer, rank) : Infinity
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

  #count(key: string, more: number) {
    this.#tries.set(key, (this.#tries.get(key) ?? 0) + more)
  }

  #footprintOf(level: number, [x, y, z]: Place): string {
    const side = FOOTPRINT * (this.#study.body?.height ?? 1)
    return [level, ...[x / side, y / (2 * side), z / side].map(Math.round)].join()
  }
}
