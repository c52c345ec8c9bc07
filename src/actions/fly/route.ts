import type { Vector3 } from 'three'
import { Failure } from '../../drivers/failure.ts'
import { yieldToEventLoop } from '../../drivers/waits.ts'
import { figure, place } from '../../text/wording.ts'
import { remark } from '../action.ts'
import type { Flier } from './flier.ts'
import type { Goal } from './goal.ts'
import { Lane } from './lane.ts'
import { Search } from './search.ts'
import { tidy } from './tidy.ts'

/** The most steps from each end, in a search of one coarseness. */
const MOST_STEPS = 3000
/** In radii of the body: the least room for a route. */
const MARGIN = 1.15
/** A goal that is shut in may yet be in reach from outside, so the search toward it goes on for this long. */
const LAST_STEPS = 300

export interface Routing {
  /** The corners, from the body on. */
  route?: Vector3[]
  /** How near to the end a search came. */
  closest: Vector3
}

/** A route round what stands still. Tight gaps, and then water and glass, are tried only if there is no other way. */
export async function findRoute(flier: Flier, to: Vector3, willDo = (_end: Vector3) => false): Promise<Routing> {
  const { airspace, position: from, size } = flier
  const comfort = new Lane(airspace, size.comfort, [from, to])
  if (comfort.isClear(from, to)) return { route: [from, to], closest: to }
  let closest = from
  for (const margin of [MARGIN * size.radius, Math.min(size.slim, 0.8 * size.radius)]) {
    const lane = new Lane(airspace, margin, [from, to])
    const found = await search(flier, lane, to)
    if (found.route) return { route: tidy(found.route, lane, comfort), closest: to }
    closest = found.closest
    if (willDo(closest)) return findRoute(flier, closest)
  }
  if (!airspace.avoidsSeeThrough || !airspace.hasMetSeeThrough) return { closest }
  remark(flier.run, 'there is no way round what can be seen through, so it may not be solid')
  airspace.avoidsSeeThrough = false
  return findRoute(flier, to, willDo)
}

/** Coarsely at first. It goes from both ends by turns, since the way out of a small room is found sooner than the way in. */
async function search({ run, position: from }: Flier, lane: Lane, to: Vector3): Promise<Routing> {
  let closest = from
  const coarsest = Math.max(5, Math.floor(Math.log2(from.distanceTo(to) / lane.margin)) - 2)
  for (let finest = 2 ** coarsest; finest >= 2; finest /= finest > 8 ? 4 : 2) {
    const out = new Search(lane, from, to, finest * lane.margin)
    const back = new Search(lane, to, from, finest * lane.margin)
    for (let step = 0; step < MOST_STEPS && !out.isShutIn && !(back.isShutIn && step > LAST_STEPS); step++) {
      out.step()
      back.step()
      const route = out.route ?? back.route?.toReversed()
      if (route) return { route, closest: to }
    }
    if (out.closest.distanceTo(to) < closest.distanceTo(to)) closest = out.closest
    await yieldToEventLoop(run)
  }
  return { closest }
}

/** Names what is first in the way along a line, if anything is, and marks it for the trace's map. */
export function blockerBetween({ run, airspace, size }: Flier, from: Vector3, to: Vector3): string | undefined {
  if (new Lane(airspace, size.slim, [from, to]).isClear(from, to)) return undefined
  const blocker = { label: airspace.nearestName, position: airspace.nearest.clone() }
  run.measures.intent = { ...run.measures.intent, blocker }
  return blocker.label
}

export function noRoute(flier: Flier, goal: Goal, closest: Vector3): Failure {
  const blocker = blockerBetween(flier, closest, goal.nearestTo(closest))
  const nearest = `The nearest that it can come is ${place(closest)}, ${figure(goal.gapFrom(closest))} away`
  return new Failure('no-route', `there is no way to ${goal.label} for a body ${figure(2 * flier.size.slim)} wide`, {
    subject: goal.label,
    details: [`${nearest}${blocker ? `, where ${blocker} is in the way` : ''}.`],
  })
}
