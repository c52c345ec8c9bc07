import { moodOf, type Base } from './base.ts'
import { isAmong, isSlight, TELEPORT } from './changes.ts'
import { stateKey } from './novelty.ts'
import type { Contact, Offer, Outcome, Stray } from './protocol.ts'
import { distance, type Place } from './steps.ts'

/** A state or a place that a stray has come to, and that has yet to be looked round. */
export interface Discovery {
  base: Base
  /** The shortest way there first. */
  ways: Stray[]
  features: string[]
  changes: string[]
  /** Those of the changes that had never been seen, in any state. */
  news: string[]
  isByAct: boolean
  /** Where the feet are, if that is on no known ground, and what they came through. */
  beyond?: { at: Place; passage?: Contact }
}

/** What is added to its depth, by which they are taken. */
const COST = { slight: 1.5, seenElsewhere: 0.5, seenOnAWalk: 1.5 }
/** Rounds for which slight changes wait, since they may yet turn out to be the game's answer to anything. So does a passage. */
const RIPENING = 2
const DEEPEST = 6
/** Steps: a way to a slight change that is too long to take for each stray from there. */
const LONG_WAY = 6

/** Whether a place is far from all the ground that any base has. */
function isBeyond(place: Place, bases: Base[]): boolean {
  const ground = bases.flatMap(({ offers }) => offers.filter(({ sort }) => sort === 'ground'))
  return ground.length > 0 && ground.every(({ at, span }) => distance(at!, place) > span!)
}

/** What the offer that was tried at this place in an outcome has come to, if anything. */
export function discoveryIn(
  outcome: Outcome,
  index: number,
  { base, offer, news, bases }: { base: Base; offer: Offer; news: string[]; bases: Base[] },
): Discovery | undefined {
  const { from, to, changes, features, at } = outcome.tried[index]
  const passage = index === outcome.tried.length - 1 ? outcome.passage : undefined
  // Only a push or a teleport leads off the known ground.
  const mayBeBeyond = at && (offer.sort === 'wall' || offer.sort === 'edge' || changes.includes(TELEPORT))
  const beyond = mayBeBeyond && isBeyond(at, bases) ? { at, passage } : undefined
  if (base.depth >= DEEPEST || !(beyond || (features && !passage))) return undefined
  const long = outcome.steps.slice(0, to).map(({ step }) => step)
  const short = [...base.steps, ...long.slice(from)]
  const isWorthAll = index > 0 && (!changes.every(isSlight) || long.length <= LONG_WAY)
  const ways = (isWorthAll ? [short, long] : [short]).map((steps) => ({ after: base.after, steps }))
  return { base, ways, features: features ?? [], changes, news, isByAct: moodOf(offer) === 'act', beyond }
}

/** Whether one of its ways has led there again. */
export function isReached({ beyond, news, changes }: Discovery, outcome: Outcome, height: number): boolean {
  if (beyond) return outcome.at !== undefined && distance(outcome.at, beyond.at) < height
  return (news.length > 0 ? news : changes).some((change) => outcome.changes.includes(change))
}

function costOf({ base, changes, news, isByAct, beyond }: Discovery): number {
  if (beyond) return base.depth
  const seen = isByAct ? COST.seenElsewhere : COST.seenOnAWalk
  return base.depth + (changes.every(isSlight) ? COST.slight : 0) + (news.length > 0 ? 0 : seen)
}

/** The states that wait to be looked round. */
export class Discoveries {
  /** On a board, where the pieces are is the state. Elsewhere, a thing that lies in another place makes no other game. */
  readonly #heedsPlaces: boolean
  /** With the times that each has been passed over. */
  readonly #waiting = new Map<Discovery, number>()

  constructor(heedsPlaces: boolean) {
    this.#heedsPlaces = heedsPlaces
  }

  add(discovery: Discovery): void {
    this.#waiting.set(discovery, 0)
  }

  /** Those that are most worth it. One that is the state of a base is dropped. `stock` begins the changes that say nothing. */
  take(most: number, bases: Base[], stock: string[], isSoft: (passage: Contact) => boolean): Discovery[] {
    const dull = this.#heedsPlaces ? stock : [...stock, 'at ']
    const known = new Set(bases.map(({ features }) => stateKey(features, dull)))
    const taken: Discovery[] = []
    for (const [discovery, waits] of [...this.#waiting].sort(([a], [b]) => costOf(a) - costOf(b))) {
      const { changes, features, beyond } = discovery
      this.#waiting.set(discovery, waits + 1)
      const isFull = taken.length >= most || (beyond && taken.some((each) => each.beyond))
      if (isFull || (changes.every(isSlight) && waits < RIPENING)) continue
      this.#waiting.delete(discovery)
      if (beyond) {
        if ((!beyond.passage || isSoft(beyond.passage)) && isBeyond(beyond.at, bases)) taken.push(discovery)
        continue
      }
      const key = stateKey(features, dull)
      const isUnseen = discovery.news.some((change) => /^(event|moved) /.test(change) && !isAmong(dull, change))
      if (changes.every((change) => isAmong(dull, change)) || (known.has(key) && !isUnseen)) continue
      known.add(key)
      taken.push(discovery)
    }
    return taken
  }
}
