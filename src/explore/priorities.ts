import { show } from '../text/wording.ts'
import { loadIn, moodOf, needsLoad, type Base } from './base.ts'
import type { Novelty } from './novelty.ts'
import type { Offer, Tour } from './protocol.ts'
import { distance, literal, type Place, type Step } from './steps.ts'

/** What is added to an offer's rank. */
const COST = {
  /** For each try so far. */
  roam: 3,
  act: 0.25,
  untried: -0.75,
  /** An act of the walkthrough's, one that has done something new, or a button of a dialogue. */
  potent: -1,
  /** A wall on whose kind more evidence is needed. */
  wanted: -2,
  trodden: 1.5,
  blind: 2,
  emptyHanded: 3,
  /** To let go of what the walkthrough has done with. */
  spare: 2,
  shunned: 3,
  /** To walk off from a dialogue most often only closes it. */
  behindMenu: 1,
}
/** In heights of the body. */
const FOOTPRINT = 0.5
const KEEP_OFF = 2

/** An act with something else in the hand is another act. What is said or let go may matter after one beat, and not after the next. */
function keyIn({ load, after, behindMenu }: Base, offer: Offer): string {
  if (offer.sort === 'button' && behindMenu?.has(offer.key) === false) return `${offer.key} ${after}`
  return offer.verb ? `${offer.key} ${load} ${needsLoad(offer) ? after : ''}` : offer.key
}

/** How much each offer is worth trying, by all that has been tried so far. */
export class Priorities {
  /** The kinds of wall on which more evidence is needed. */
  wanted = new Set<string>()
  readonly #novelty: Novelty
  readonly #height: number
  /** The walkthrough's own, which out of their turn are the likeliest to do harm. */
  readonly #ownActs: Set<string>
  /** What the walkthrough carries after each beat. */
  readonly #loads: string[]
  readonly #showsLoads: boolean
  readonly #tries = new Map<string, number>()
  readonly #trodden = new Set<string>()
  readonly #footprints = new WeakMap<Offer, string>()
  /** Tests for what leads to a finding that has been told, or to a fair loss. */
  readonly #taboos: ((offer: Offer) => boolean)[] = []
  /** For each offer, how many of those it has been put to, and whether one picked it. */
  readonly #shunned = new WeakMap<Offer, { tested: number; isPicked: boolean }>()

  constructor({ study, stops }: Tour, novelty: Novelty) {
    this.#novelty = novelty
    this.#height = study.body?.height ?? 1
    this.#ownActs = new Set(study.acts.map(({ verb, id }) => `${verb} ${show(id)}`))
    this.#loads = stops.map(({ features }) => loadIn(features))
    this.#showsLoads = new Set(this.#loads).size > 1
  }

  /** Lower ones are tried first. */
  costOf(base: Base, offer: Offer): number {
    const { sort, verb, label, kinds } = offer
    const tries = this.#tries.get(keyIn(base, offer)) ?? 0
    const isUntried = tries < 1
    const isInDialogue = sort === 'button' && base.depth > 0 && isUntried
    const isPotent =
      (isInDialogue && !this.#wasSaidEarlier(base, offer)) ||
      this.#novelty.isPotent(offer) ||
      this.#ownActs.has(`${verb} ${label}`)
    const isWanted = sort === 'wall' && isUntried && kinds!.some((kind) => this.wanted.has(kind))
    return (
      COST[moodOf(offer)] * tries +
      (isUntried && moodOf(offer) === 'act' ? COST.untried : 0) +
      (isPotent ? COST.potent : 0) +
      (isWanted ? COST.wanted : 0) +
      (this.#isTrodden(base, offer) ? COST.trodden : 0) +
      (this.#novelty.isBlind(offer, base.load) ? COST.blind : 0) +
      (this.#isEmptyHanded(base, offer) ? COST.emptyHanded : 0) +
      (needsLoad(offer) && this.#isSpare(base) ? COST.spare : 0) +
      (this.#isShunned(offer) ? COST.shunned : 0) +
      (base.behindMenu?.has(offer.key) ? COST.behindMenu : 0)
    )
  }

  countTries(base: Base, offer: Offer, more: number): void {
    const key = keyIn(base, offer)
    this.#tries.set(key, (this.#tries.get(key) ?? 0) + more)
  }

  tread({ level }: Base, trail: Place[]): void {
    for (const place of trail) this.#trodden.add(this.#footprintOf(level, place))
  }

  /** More strays into this trap or hole would show nothing new. */
  keepOff(place: Place): void {
    const isNear = (at: unknown) => Array.isArray(at) && distance(at as Place, place) < KEEP_OFF * this.#height
    this.#taboos.push(
      ({ sort, at, steps }) => sort !== 'wall' && (isNear(at) || steps.some(([, goal]) => isNear(goal))),
    )
  }

  /** All the ways over an edge and out of the world are one finding. */
  keepOffEdges(): void {
    this.#taboos.push(({ sort, kinds }) => sort === 'edge' && !kinds)
  }

  /** Its harm is known, and would hide that of whatever is tried with it. */
  refrainFrom(act: Step): void {
    const code = literal([act])
    this.#taboos.push(({ sort, steps }) => sort !== 'ground' && literal(steps) === code)
  }

  /** A choice that was harmless earlier in the game has less left to spoil now. */
  #wasSaidEarlier(base: Base, offer: Offer): boolean {
    for (let after = 0; after < base.after; after++) if (this.#tries.get(keyIn({ ...base, after }, offer))) return true
    return false
  }

  #isShunned(offer: Offer): boolean {
    const { tested = 0, isPicked = false } = this.#shunned.get(offer) ?? {}
    if (isPicked || tested === this.#taboos.length) return isPicked
    const now = { tested: this.#taboos.length, isPicked: this.#taboos.slice(tested).some((picks) => picks(offer)) }
    this.#shunned.set(offer, now)
    return now.isPicked
  }

  #isTrodden({ level }: Base, offer: Offer): boolean {
    if (offer.sort !== 'ground') return false
    if (!this.#footprints.has(offer)) this.#footprints.set(offer, this.#footprintOf(level, offer.at!))
    return this.#trodden.has(this.#footprints.get(offer)!)
  }

  /** Until the verb has been tried there, a game that shows what is carried is taken at its word. */
  #isEmptyHanded({ hands, load }: Base, offer: Offer): boolean {
    return needsLoad(offer) && !(hands.get(offer.verb!) ?? (load !== '' || !this.#showsLoads))
  }

  #isSpare({ load, after }: Base): boolean {
    const last = this.#loads.lastIndexOf(load)
    return load !== '' && last >= 0 && last < after
  }

  #footprintOf(level: number, [x, y, z]: Place): string {
    const side = FOOTPRINT * this.#height
    return [level, ...[x / side, y / (2 * side), z / side].map(Math.round)].join()
  }
}
