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
/** A door has two faces. */
const MOST_PUSHES = 2

/** Each offer of a base is followed up once. */
export function followUps(base: Base, offer: Offer, changes: string[], novelty: Novelty, bases: Base[]): Offer[] {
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
    ...(canRepeat ? shutAgain(offer, changes, base, bases) : []),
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

/** A door may no longer hold once it is shut again: by this act, or by the same key, if this act has opened it. */
function shutAgain({ key, steps, verb, label }: Offer, changes: string[], base: Base, bases: Base[]): Offer[] {
  const places = (change: string, thing?: string) => change === `thing ${thing}` || change.startsWith(`at ${thing} `)
  const wallsIn = ({ offers }: Base) => offers.filter(({ sort }) => sort === 'wall')
  const shut = bases.flatMap((other) => {
    const asThere = changes.filter((change) => other.features.includes(change))
    return wallsIn(other).filter((wall) => asThere.some((change) => places(change, wall.label)))
  })
  const hasOpened = verb === 'use' && changes.some((change) => places(change.replace(/^no /, ''), label))
  const opened = hasOpened ? wallsIn(base).filter((wall) => wall.label === label) : []
  const pushes = (walls: Offer[], acts: Step[]) =>
    [...new Map(walls.map((wall) => [wall.key, wall])).values()]
      .sort((a, b) => a.rank - b.rank)
      .slice(0, MOST_PUSHES)
      .map(({ key: wall, steps: push, at }): Offer => {
        return {
          key: `${key} ${acts.length} ${wall}`,
          sort: 'verb',
          steps: [...acts, ...push],
          rank: RANK.early,
          at,
          verb,
        }
      })
  return [...pushes(shut, steps), ...pushes(opened, [...steps, ['act', 'use']])]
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
