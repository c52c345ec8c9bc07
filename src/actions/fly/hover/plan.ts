import type { Vector3 } from 'three'
import type { Flier } from '../flier.ts'
import type { Goal } from '../goal.ts'
import { Lane } from '../lane.ts'
import { findRoute, type Routing } from '../route.ts'

/** A route, of whose legs the last `riding` go along with the goal. */
export interface HoverPlan extends Routing {
  riding: number
}

/** As shares of the room that the body likes: how far before a hole it lines up, and how far beyond it stops. */
const RUN_IN = 0.8
const RUN_OUT = 0.65

export async function planHover(flier: Flier, goal: Goal): Promise<HoverPlan> {
  if (goal.hole) return planThroughHole(flier, goal)
  const { position, size } = flier
  const nearest = goal.nearestTo(position)
  const end = goal.isEntered ? nearest : standOff(flier, nearest, 0.7 * goal.reach)
  const willDo = (point: Vector3) => goal.gapFrom(point) < 0.9 * goal.reach || goal.isNearEnough(point)
  const { route, closest } = await findRoute(flier, end, (point) => !point.equals(position) && willDo(point))
  if (!route || !goal.isThrough) return { route, closest, riding: 1 }
  const beyond = end
    .clone()
    .sub(route.at(-2)!)
    .setLength(RUN_OUT * size.comfort)
  return { route: [...route, beyond.add(end)], closest, riding: 2 }
}

/** From the target's near side toward the body, but not through a wall. */
function standOff({ airspace, position }: Flier, nearest: Vector3, distance: number): Vector3 {
  const way = position.clone().sub(nearest).normalize()
  const point = nearest.clone()
  const least = airspace.roomAt(point, distance) / 2
  for (let left = distance, steps = 0; left > 0 && steps < 20; steps++) {
    const step = Math.min(left, airspace.roomAt(point, 2 * distance) - least)
    point.addScaledVector(way, step)
    left -= step
  }
  return point
}

/** By the nearer mouth, or else by the other. */
async function planThroughHole(flier: Flier, goal: Goal): Promise<HoverPlan> {
  const { position, size, airspace } = flier
  const { axis, radius } = goal.hole!
  // A ring that spins sweeps a ball.
  const depth = goal.hole!.depth + (goal.spin ? 1.2 * radius : 0)
  const offset = position.clone().sub(goal.middle)
  const along = offset.dot(axis)
  const side = along < 0 ? -1 : 1

  /** On the axis, as far out as asked for, or as there is room. */
  function mouth(sign: number, run: number) {
    const points = [1, 0.6, 0.3].map((share) =>
      goal.middle.clone().addScaledVector(axis, sign * (depth + share * run * size.comfort)),
    )
    const enough = Math.min(size.comfort / 3, airspace.roomAt(goal.middle))
    const lane = new Lane(airspace, 0.9 * enough, [])
    return points.find((point) => lane.isClear(goal.middle, point)) ?? points[2]
  }

  const isLinedUp =
    !goal.spin && offset.projectOnPlane(axis).length() < radius / 3 && Math.abs(along) < depth + RUN_IN * size.comfort
  if (isLinedUp) return { route: [position, goal.middle.clone(), mouth(-side, RUN_OUT)], closest: position, riding: 2 }
  let closest = position
  for (const sign of [side, -side]) {
    const found = await findRoute(flier, mouth(sign, RUN_IN))
    if (found.route) return { route: [...found.route, goal.middle.clone(), mouth(-sign, RUN_OUT)], closest, riding: 3 }
    if (sign === side) closest = found.closest
  }
  return { closest, riding: 0 }
}
