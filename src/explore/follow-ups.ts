// What is worth trying once the game has answered an act.

import type { Offer } from './protocol.ts'
import { distance, rounded, type Place, type Step } from './steps.ts'

/** A list of lines runs out, and a toggle jams, within about so many turns. */
const TURNS = 4
/** How many places of each kind come first, and the ranks of those and of the rest. */
const EARLY = { ground: 1, wall: 1, edge: 2 }
const RANK = { again: 0.5, early: 0.25, late: 2 }

export function again(offer: Offer): Offer {
  return {
    ...offer,
    key: `${offer.key} again`,
    steps: Array.from({ length: TURNS }, () => offer.steps[0]),
    rank: RANK.again,
  }
}

/** Whether the player has parted with something. */
export const isLettingGo = (changes: string[]): boolean =>
  changes.some((change) => /^(no carries|no has|no goal|thing) /.test(change)) &&
  !changes.some((change) => /^(carries|has) /.test(change))

/** What is let go may be lost: at an edge, on another kind of ground, or against a wall. */
export function elsewhere({ key, steps, verb }: Offer, places: Offer[]): Offer[] {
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
