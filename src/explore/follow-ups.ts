// What is worth trying once the game has answered an act.

import { moodOf, type Base } from './base.ts'
import { isUpheaval } from './changes.ts'
import type { Novelty } from './novelty.ts'
import type { Offer } from './protocol.ts'
import { distance, rounded, type Place, type Step } from './steps.ts'

/** A list of lines runs out, and a toggle jams, within about so many turns. */
const TURNS = 4
/** How many places of each kind come first, and the ranks of those and of the rest. */
const EARLY = { ground: 1, wall: 1, edge: 2 }
const RANK = { again: 0.5, early: 0.25, late: 2 }

/** Each offer of a base is followed up once. */
export function followUps(base: Base, offer: Offer, changes: string[], novelty: Novelty): Offer[] {
  const isOneAct = moodOf(offer) === 'act' && offer.steps.length === 1
  if (!isOneAct || changes.length === 0 || base.followed.has(offer.key)) return []
  base.followed.add(offer.key)
  const has = (pattern: RegExp) => changes.filter((change) => pattern.test(change))
  const isAnswered = has(/^(text|event|goal|no goal|moved) /).some((change) => novelty.isParticular(change))
  const canRepeat = !isUpheaval(changes) && has(/^(no )?carries /).length === 0
  const letsGo = has(/^(no carries|no has|no goal|thing) /).length > 0 && has(/^(carries|has) /).length === 0
  return [
    ...(isAnswered && canRepeat ? [again(offer)] : []),
    ...(letsGo && offer.verb && offer.mark === undefined ? elsewhere(offer, base.offers) : []),
  ]
}

function again(offer: Offer): Offer {
  return {
    ...offer,
    key: `${offer.key} again`,
    steps: Array.from({ length: TURNS }, () => offer.steps[0]),
    rank: RANK.again,
  }
}

/** What is let go may be lost: at an edge, on another kind of ground, or against a wall. */
function elsewhere({ key, steps, verb }: Offer, places: Offer[]): Offer[] {
  const counts = new Map<string, number>()
  return places.flatMap((place) => {
    const { sort, kinds, at, rank } = place
    if (!(sort in EARLY) || place.key.endsWith('wildly')) return []
    const kind = `${sort} ${kinds?.[0]}`
    counts.set(kind, (counts.get(kind) ?? 0) + 1)
    const isEarly = counts.get(kind)! <= EARLY[sort as keyof typeof EARLY]
    if (!isEarly && sort !== 'edge') return []
    const way = sort === 'edge' ? toTheBrink(place.steps) : place.steps
    const more = isEarly ? RANK.early : RANK.late
    return { key: `${key} at ${place.key}`, sort: 'verb', steps: [...way, ...steps], rank: rank + more, at, verb }
  })
}

/** A little way along a push, so that the body faces the edge and stays on top. */
function toTheBrink([walk, push]: Step[]): Step[] {
  const [, from, { reach }] = walk as [string, Place, { reach: number }]
  const to = push[1] as Place
  const share = (2.5 * reach) / distance(from, to)
  return [walk, ['headFor', from.map((value, axis) => rounded(value + share * (to[axis] - value), 5 * reach))]]
}
