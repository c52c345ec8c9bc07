import type { Box3, Vector3 } from 'three'
import { apart, TILE } from '../../route/grid.ts'
import { MOST_TILES, type Footing, type Mesh } from '../../route/mesh.ts'
import type { Deck } from './decks.ts'
import { Floor, gapBetween, type Ground } from './floor.ts'
import { Islands } from './islands.ts'
import { climbBetween, LADDER_REACH, type Climb } from './ladders.ts'
import { COMFORT, type Leap, type Miss } from './leaps.ts'
import { DEEPEST, reachOf, type Means } from './means.ts'
import { leapBetween } from './meetings.ts'

export type Crossing = Leap | Climb

type Place = Footing | Ground

export interface Quest {
  mesh: Mesh
  means: Means
  decks: Deck[]
  /** Floors that the mesh lacks. */
  perches: Floor[]
  feet: Vector3
  start: Place
  /** Where the target is, and the places from which it is in reach. */
  target: Box3
  ends: Place[]
  /** Whether a crossing is like one that has failed. */
  isBarred(crossing: Crossing): boolean
  pause(): Promise<void>
}

/** The crossings to take, each with the grounds that it joins. */
export type Itinerary = { from: Ground; to: Ground; crossing: Crossing }[]

/** All that a search for one found, if it found none. */
export interface Impasse {
  /** The grounds that the body can get to, and where it would arrive on each. */
  reached: Map<Ground, Vector3>
  /** Those near them that it cannot, and those from which the target may be got to. */
  beyond: Ground[]
  onward: Set<Ground>
}

/** What one search may spend: tiles in the mesh (a larger one is built anew), tiles at a time and once the target is shut off, and crossings planned. */
const BUDGET = { tiles: MOST_TILES / 2 - 100, batch: 48, afterwards: 150, crossings: 400 }
/** In heights of the body: what a crossing costs beyond its length, and what each kind of doubt adds to that. */
const PRICES = { crossing: 2, deck: 6, risk: 40, fall: 30, flimsy: 40 }
/** A fall of more heights than this may hurt. With a ladder at hand, less is needed to prefer that. */
const HARMLESS = { alone: 2.5, byLadder: 0.8 }

/** The best crossing from one ground to another, for a body that arrives on the first at `body`. */
export function crossingBetween(quest: Quest, from: Ground, to: Ground, body: Vector3): Crossing | Miss | undefined {
  const { means } = quest
  const { build } = means
  const found: (Crossing | Miss | undefined)[] = []
  if (from instanceof Floor && to instanceof Floor) {
    const highest = Math.max(build.height / 2, ...means.styles.map(({ arc }) => arc.apex))
    found.push(...laddersAt(means, from, to).map((ladder) => climbBetween(build, ladder, from, to, highest)))
  }
  if (mayLeap(means, from, to)) found.push(leapBetween(means, from, to, body))
  const isSafe = (each: Crossing) => each.kind === 'climb' || means.isDesperate || each.comfort >= COMFORT.least
  const open = found
    .filter((each) => each !== undefined && each.kind !== 'miss')
    .filter((each) => isSafe(each) && !quest.isBarred(each))
  return (
    open.toSorted((a, b) => costOf(means, a, body) - costOf(means, b, body)).at(0) ??
    found.find((each) => each?.kind === 'miss')
  )
}

function costOf(means: Means, crossing: Crossing, body: Vector3): number {
  const { height } = means.build
  const { start, aim, from, to } = crossing
  const length = (from.carrier ? 0 : apart(body, start)) + start.distanceTo(aim) + PRICES.crossing * height
  if (crossing.kind === 'climb') return length
  const mayHurt = start.y - aim.y > HARMLESS[means.ladders.length > 0 ? 'byLadder' : 'alone'] * height
  const extras = [
    PRICES.risk * (1 - crossing.comfort) ** 2,
    mayHurt ? PRICES.fall : 0,
    to.carrier ? PRICES.deck : 0,
    means.looksFlimsy(to, aim) ? PRICES.flimsy : 0,
  ]
  return length + extras.reduce((sum, extra) => sum + extra) * height
}

function mayLeap(means: Means, from: Ground, to: Ground): boolean {
  const { height } = means.build
  if (from.box.min.y - to.box.max.y > DEEPEST * height) return false
  return gapBetween(from.box, to.box) <= reachOf(means, to.box.min.y - from.box.max.y - height / 10)
}

function laddersAt({ ladders, build }: Means, ...grounds: Ground[]) {
  return ladders.filter((ladder) => {
    const around = ladder.box.clone().expandByScalar(Math.max(LADDER_REACH * build.radius, build.height))
    return grounds.every(({ box }) => box.intersectsBox(around))
  })
}

/** The grounds that are known while the mesh has the tiles that it has, and which of them may lead to which. */
function survey(quest: Quest, islands: Islands, range: number) {
  const { means, decks, perches, feet } = quest
  const groundOf = (place: Place) => ('ref' in place ? islands.at(place) : place)
  const isInLane = (ground: Ground) =>
    !means.lane || !(ground instanceof Floor) || ground.spans(feet, means.lane).length > 0
  const near = (ground: Ground) =>
    [...islands.near(ground.box, range), ...perches, ...decks].filter(
      (other) => other !== ground && gapBetween(other.box, ground.box) <= range && isInLane(other),
    )
  const mayCross = (from: Ground, to: Ground) => mayLeap(means, from, to) || laddersAt(means, from, to).length > 0
  const next = (from: Ground) => near(from).filter((to) => mayCross(from, to))
  const start = groundOf(quest.start)
  const ends = new Set(quest.ends.map(groundOf).filter(isInLane))
  return { start, ends, near, next, previous: (to: Ground) => near(to).filter((from) => mayCross(from, to)) }
}

/** Searches over the grounds near the body and near the target, and builds tiles from the end that has fewer to build. */
export async function findItinerary(quest: Quest): Promise<Itinerary | Impasse> {
  const { mesh, means } = quest
  const leans = means.ladders.map(({ box }) => apart(box.min, box.max) + 2 * LADDER_REACH * means.build.radius)
  const range = Math.max(reachOf(means, -Infinity), ...leans)
  let left = BUDGET.tiles - mesh.size
  let searchedWith = 0
  for (let islands = new Islands(mesh); ; islands = new Islands(mesh, islands)) {
    const { start, ends, near, next, previous } = survey(quest, islands, range)
    if (ends.has(start)) return []
    const onward = spread([...ends], previous)
    const [ahead, behind] = [islands.unbuiltNear(spread([start], next), range), islands.unbuiltNear(onward, range)]
    const isJoined = onward.has(start)
    // With the target shut off, more of the body's side is built only to say where the way ends.
    if (behind.length === 0 && !isJoined) left = Math.min(left, BUDGET.afterwards)
    const isLast = ahead.length === 0 || (behind.length === 0 && isJoined) || left <= 0
    if (isLast || (isJoined && mesh.size > 1.3 * searchedWith)) {
      searchedWith = mesh.size
      const found = await search(quest, start, ends, (from) => next(from).filter((to) => !isJoined || onward.has(to)))
      if (Array.isArray(found)) return found
      const beyond = [...found.keys()].flatMap(near).filter((each) => !found.has(each))
      if (isLast) return { reached: found, beyond, onward }
    }

    const isForward = behind.length === 0 || ahead.length <= behind.length
    const toward = mesh.grid.toMesh(isForward ? quest.target.min : quest.feet).divideScalar(TILE)
    const distanceOf = ([x, z]: [number, number]) => Math.hypot(x + 0.5 - toward.x, z + 0.5 - toward.z)
    const wanted = (isForward ? ahead : behind).toSorted((a, b) => distanceOf(a) - distanceOf(b))
    for (const tile of wanted.slice(0, BUDGET.batch)) {
      mesh.need(...tile)
      left--
      await quest.pause()
    }
  }
}

function spread(from: Ground[], next: (ground: Ground) => Ground[]): Set<Ground> {
  const all = new Set(from)
  for (const ground of all) for (const other of next(ground)) all.add(other)
  return all
}

interface Lead {
  ground: Ground
  /** The cost so far, which is only a lower bound until the crossing has been planned. */
  cost: number
  before?: Lead
  crossing?: Crossing
}

/** A* in which a crossing is planned only when the search gets to it. */
async function search(quest: Quest, start: Ground, ends: Set<Ground>, next: (from: Ground) => Ground[]) {
  const { means, feet, target } = quest
  const arrival = (lead: Lead) => lead.crossing?.aim ?? feet
  const promise = (lead: Lead) =>
    lead.cost +
    (lead.crossing && !lead.ground.timetable
      ? target.distanceToPoint(arrival(lead))
      : gapBetween(lead.ground.box, target))
  const reached = new Map<Ground, Vector3>()
  const leads: Lead[] = [{ ground: start, cost: 0 }]
  for (let planned = 0; leads.length > 0 && planned < BUDGET.crossings;) {
    const promises = leads.map(promise)
    const [lead] = leads.splice(promises.indexOf(Math.min(...promises)), 1)
    const { ground, before } = lead
    if (reached.has(ground)) continue
    if (before && !lead.crossing) {
      const crossing = crossingBetween(quest, before.ground, ground, arrival(before))
      if (crossing && crossing.kind !== 'miss')
        leads.push({ ...lead, crossing, cost: before.cost + costOf(means, crossing, arrival(before)) })
      planned++
      await quest.pause()
      continue
    }
    if (ends.has(ground)) return stagesTo(lead)
    reached.set(ground, arrival(lead))
    for (const other of next(ground).filter((each) => !reached.has(each))) {
      const way = ground.timetable ? 0 : other.box.distanceToPoint(arrival(lead))
      leads.push({ ground: other, before: lead, cost: lead.cost + way + PRICES.crossing * means.build.height })
    }
  }
  return reached
}

function stagesTo({ ground, before, crossing }: Lead): Itinerary {
  return before ? [...stagesTo(before), { from: before.ground, to: ground, crossing: crossing! }] : []
}
