import seedrandom from 'seedrandom'
import { changesBetween, isAmong } from './changes.ts'
import type { Errand, Offer, Outcome, Stray, Study, Survey, Tour } from './protocol.ts'
import { distance, type Place } from './steps.ts'

/** A state of the game to which a run can return, and what is left to try there. */
export interface Base extends Stray {
  /** How many strays lie between it and the walkthrough. */
  depth: number
  level: number
  offers: Map<Offer, number>
  /** What is carried there. */
  load: string
}

export interface Plan {
  base: Base
  offers: Offer[]
  errand: Errand
}

/** A state that a stray has found new, and that has yet to be looked round. */
export interface Discovery {
  base: Base
  /** The shortest way there first. */
  ways: Stray[]
  changes: string[]
  /** How many times it has been passed over. */
  waits: number
}

type Mood = 'roam' | 'act'

const moodOf = ({ sort }: Offer): Mood => (sort === 'verb' || sort === 'button' ? 'act' : 'roam')
const isWords = (change: string) => /^(text|event) /.test(change)

/** What is added to an offer's rank: for each try, for each stray before it, after the win, on old ground, and so on. */
const COST = { roam: 3, act: 0.25, depth: 0.6, afterTheEnd: 2, trodden: 1.5, blind: 2, potent: -1 }
/** An errand takes offers that score up to this much worse than its first, and about this many seconds for each. */
const SLACK = { roam: 1.5, act: 1 }
const OFFERS = { roam: 14, act: 8, seconds: 1.5, most: 60 }
/** A change that this many different offers have led to says nothing about any of them. */
const DULL = { words: 2, wordings: 4 }
/** In seconds: a walkthrough that is cheap enough to play again for each change. */
const SHORT = 15
/** The most that the seed adds. */
const CHANCE = { roam: 1, act: 0.5 }
const DEEPEST = 6
/** Rounds for which new words wait to be looked into. */
const RIPENING = 2
const BLIND = 3
/** In heights of the body. */
const FOOTPRINT = 0.5
const KEEP_OFF = 2

/** Chooses what to try next, preferring what is new. Its choices depend on the seed and the outcomes alone. */
export class Planner {
  readonly bases: Base[] = []
  readonly #study: Study
  /** The walkthrough's, in seconds. */
  readonly #length: number
  readonly #random: () => number
  readonly #tries = new Map<string, number>()
  readonly #spent: Record<Mood, number> = { roam: 0, act: 0 }
  /** The seconds that an errand has lately taken, by which the two moods get equal time. */
  readonly #usual: Record<Mood, number> = { roam: 1, act: 1 }
  readonly #known = new Set<string>()
  readonly #causes = new Map<string, Set<string>>()
  /** What each line of the HUD has come to say. One that says many things is a prompt or a toast. */
  readonly #wordings = new Map<string, Set<string>>()
  /** Verbs, each with a load, that do the same whatever their target: one key often both takes and drops. */
  readonly #blind = new Set<string>()
  /** Offers that have done something new in one state, and may do harm in another. */
  readonly #potent = new Set<string>()
  readonly #trodden = new Set<string>()
  readonly #footprints = new WeakMap<Offer, string>()
  /** The ranks of offers that are out on an errand, which may come back untried. */
  readonly #lent = new WeakMap<Offer, number>()
  readonly #avoided = new WeakSet<Offer>()
  #discoveries: Discovery[] = []

  constructor({ study, stops }: Tour, seed: string) {
    this.#study = study
    this.#length = study.seconds.reduce((sum, each) => sum + each)
    this.#random = seedrandom(seed)
    for (const [after, stop] of stops.entries()) {
      this.add({ after, steps: [], depth: 0, level: stop.level }, stop)
      for (const change of changesBetween(stops[after - 1]?.features ?? [], stop.features)) this.#known.add(change)
    }
  }

  add(base: Omit<Base, 'offers' | 'load'>, { offers, features }: Survey): void {
    const isOver = base.after === this.#study.seconds.length - 1
    const handicap = COST.depth * base.depth + (isOver ? COST.afterTheEnd : 0)
    const ranks = new Map(offers.map((each) => [each, each.rank + handicap + CHANCE[moodOf(each)] * this.#random()]))
    this.bases.push({
      ...base,
      offers: ranks,
      load: features.filter((feature) => feature.startsWith('carries ')).join(),
    })
    for (const offer of offers)
      if (offer.sort === 'ground') this.#footprints.set(offer, this.#footprintOf(base.level, offer.at!))
  }

  /** Undefined once everything has been tried everywhere. */
  next(): Plan | undefined {
    const moods: Mood[] = this.#spent.act < this.#spent.roam ? ['act', 'roam'] : ['roam', 'act']
    for (const mood of moods) {
      const best = this.#best(mood)
      if (!best) continue
      const { base } = best
      const offers = this.#round(base, best.offer, mood)
      for (const { key } of offers) this.#count(key, 1)
      this.#spent[mood] += this.#usual[mood]
      const { after, steps } = base
      const errand: Errand = { after, steps, offers: offers.map((each) => each.steps), ending: 'finish' }
      return {
        base,
        offers,
        errand: { ...errand, dull: this.#dull(), atLeast: mood === 'roam' ? Infinity : this.#length - SHORT },
      }
    }
    return undefined
  }

  learn({ base, offers }: Plan, outcome: Outcome): void {
    const { tried, steps, trail, defeat } = outcome
    const mood = moodOf(offers[0])
    this.#usual[mood] += (outcome.seconds - this.#usual[mood]) / 4
    // What fails once the body is in a trap has not been tried.
    const played = defeat?.isCutOff ? 1 + tried.findLastIndex(({ from }) => !steps[from]?.hasFailed) : tried.length
    const altered = tried.findIndex(({ changes }) => !changes.every(isWords))
    // The first is spent even if the run never came to it, or it would be planned for ever.
    for (const [index, offer] of [...offers.entries()].slice(1)) {
      const wasInAnotherState = altered >= 0 && index > altered && offer.sort === 'verb'
      if (index >= played) this.#count(offer.key, -1)
      if (index >= played || wasInAnotherState) base.offers.set(offer, this.#lent.get(offer)!)
    }
    for (const place of trail) this.#trodden.add(this.#footprintOf(base.level, place))

    const all = steps.map(({ step }) => step)
    const isSound = !(outcome.isLost || outcome.fault || outcome.escape || defeat || outcome.excuse)
    for (const [index, { from, changes }] of tried.entries()) {
      const news = this.#noteChanges(base, offers[index], changes)
      if (news.length === 0 || !isSound || base.depth >= DEEPEST) continue
      const long = all.slice(0, tried[index + 1]?.from)
      const short = [...base.steps, ...long.slice(from)]
      const ways = (index > 0 ? [short, long] : [long]).map((each) => ({ after: base.after, steps: each }))
      this.#discoveries.push({ base, ways, changes: news, waits: 0 })
    }
  }

  /** Gives those that have never been seen. */
  #noteChanges(base: Base, { key, verb }: Offer, changes: string[]): string[] {
    const note = (name: string, cause: string) =>
      this.#causes.set(name, (this.#causes.get(name) ?? new Set()).add(cause))
    for (const change of changes) note(change, key)
    for (const change of changes.filter((each) => each.startsWith('text '))) {
      const line = `${change.split(' ', 2).join(' ')} `
      this.#wordings.set(line, (this.#wordings.get(line) ?? new Set()).add(change))
    }
    const effect = [verb, ...changes.filter((change) => !isWords(change))].join()
    if (verb && effect !== verb) note(effect, key)
    if (verb && effect !== verb && this.#causes.get(effect)!.size >= BLIND) this.#blind.add(`${verb} ${base.load}`)
    const news = changes.filter((change) => !this.#known.has(change))
    for (const change of news) this.#known.add(change)
    if (verb && news.length > 0 && effect !== verb) this.#potent.add(key)
    return news
  }

  /** A trap or a hole has been found here, and more strays into it would show nothing new. */
  avoid(place: Place): void {
    const range = KEEP_OFF * this.#study.body!.height
    const isNear = (at: unknown) => Array.isArray(at) && distance(at as Place, place) < range
    for (const { offers } of this.bases) {
      for (const [offer, rank] of offers) {
        const leadsIn = offer.sort !== 'wall' && (isNear(offer.at) || offer.steps.some(([, goal]) => isNear(goal)))
        if (leadsIn && !this.#avoided.has(offer)) offers.set(offer, rank + COST.roam)
        if (leadsIn) this.#avoided.add(offer)
      }
    }
  }

  /** A change in the world comes before one of words alone, and what is near the walkthrough before what is far. */
  takeDiscoveries(most: number): Discovery[] {
    const dull = this.#dull()
    const worth = ({ base, changes }: Discovery) => base.depth + (changes.every(isWords) ? 1.5 : 0)
    this.#discoveries = this.#discoveries
      .filter(({ changes }) => changes.some((change) => !isAmong(dull, change)))
      .sort((a, b) => worth(a) - worth(b))
    // Words may yet turn out to be the game's answer to anything.
    const ripe = this.#discoveries
      .filter((each) => !each.changes.every(isWords) || each.waits++ >= RIPENING)
      .slice(0, most)
    this.#discoveries = this.#discoveries.filter((each) => !ripe.includes(each))
    return ripe
  }

  #score(base: Base, offer: Offer, rank: number): number {
    const isBlind = offer.mark !== undefined && this.#blind.has(`${offer.verb} ${base.load}`)
    const bias = (isBlind ? COST.blind : 0) + (this.#potent.has(offer.key) ? COST.potent : 0)
    const isTrodden = this.#trodden.has(this.#footprints.get(offer)!)
    return rank + bias + COST[moodOf(offer)] * (this.#tries.get(offer.key) ?? 0) + (isTrodden ? COST.trodden : 0)
  }

  #best(mood: Mood) {
    let best: { base: Base; offer: Offer; score: number } | undefined
    for (const base of this.bases) {
      for (const [offer, rank] of base.offers) {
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
    const limit = this.#score(base, first, base.offers.get(first)!) + SLACK[mood]
    const scores = new Map<Offer, number>()
    for (const [offer, rank] of base.offers) {
      const score = moodOf(offer) === mood ? this.#score(base, offer, rank) : Infinity
      if (score <= limit) scores.set(offer, score)
    }
    const perUnit = body ? (mood === 'roam' ? 0.5 : 0.05) / body.height : 0
    const offers: Offer[] = []
    for (let offer: Offer | undefined = first; offer && offers.length < most;) {
      offers.push(offer)
      this.#lent.set(offer, base.offers.get(offer)!)
      base.offers.delete(offer)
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

  #dull(): string[] {
    const isDull = (change: string, causes: number) => isWords(change) && causes >= DULL.words
    return [
      ...[...this.#causes].flatMap(([change, { size }]) => (isDull(change, size) ? change : [])),
      ...[...this.#wordings].flatMap(([line, { size }]) => (size >= DULL.wordings ? line : [])),
    ]
  }

  #count(key: string, more: number) {
    this.#tries.set(key, (this.#tries.get(key) ?? 0) + more)
  }

  #footprintOf(level: number, [x, y, z]: Place): string {
    const side = FOOTPRINT * (this.#study.body?.height ?? 1)
    return [level, ...[x / side, y / (2 * side), z / side].map(Math.round)].join()
  }
}
