// The lines along which the body might get from one floor to another.

import { Box3, Vector3 } from 'three'
import { apart } from '../../route/grid.ts'
import type { Floor, Span } from './floor.ts'
import { DEEPEST, reachOf, type Means } from './means.ts'

/** A point on the rim of one floor, and the nearest of the other. */
export interface Approach {
  from: Vector3
  to: Vector3
  /** Straight across that rim, toward `to`. */
  across: Vector3
}

export interface Line {
  origin: Vector3
  direction: Vector3
}

/** A line, and where it leaves one floor for the other. The numbers are distances along it, to true edges. */
export interface Runway extends Line {
  from: Span
  to: Span
  /** The ground to take off from, and to land on. */
  first: number
  edge: number
  near: number
  far: number
}

/** Radii between the points of a rim that are tried. */
const SPACING = 1.5
const MOST_APPROACHES = 60
/** In heights of the body. A floor that is smaller than this is also aimed at by its middle. */
const SMALL = 5

export const pointOn = ({ origin, direction }: Line, distance: number, level = origin.y): Vector3 =>
  origin.clone().addScaledVector(direction, distance).setY(level)

export const riseOf = ({ from, to, edge, near }: Runway): number => to.levelAt(near) - from.levelAt(edge)

/** `down` and `up` are the least and the most by which the second may be higher. */
export function approachesOf(from: Floor, to: Floor, spacing: number, [down, up]: [number, number]): Approach[] {
  const rim = (floor: Floor) =>
    floor.shape.walls.flatMap((wall) => {
      const count = Math.ceil(apart(wall.from, wall.to) / spacing)
      const shares = Array.from({ length: count }, (_, i) => (i + 0.5) / count)
      return [0, ...shares].map((share) => ({ at: wall.from.clone().lerp(wall.to, share), inward: wall.inward }))
    })
  const leaving = rim(from).map(({ at, inward }) => ({
    from: at,
    to: to.nearest(at, at.y + down, at.y + up),
    across: inward.clone().negate(),
  }))
  const coming = rim(to).map(({ at, inward }) => ({
    from: from.nearest(at, at.y - up, at.y - down),
    to: at,
    across: inward,
  }))
  return [...leaving, ...coming].filter((each): each is Approach => each.from !== undefined && each.to !== undefined)
}

/** `directions` are the only ones that the body can hold, if it cannot hold all. `body` is where it comes from. */
export function linesBetween(means: Means, from: Floor, to: Floor, body: Vector3, directions?: Vector3[]): Line[] {
  const { radius, height, step } = means.build
  const up = Math.max(step, ...means.styles.map(({ arc }) => arc.apex)) + height / 10
  const all = approachesOf(from, to, SPACING * radius, [-DEEPEST * height, up])
    .filter((each) => apart(each.from, each.to) <= reachOf(means, each.to.y - each.from.y - height / 10))
    .map((each) => ({ each, cost: apart(each.from, each.to) + apart(body, each.from) / 20 }))
    .toSorted((a, b) => a.cost - b.cost)
  // The best may all be behind a wall, so some of the rest are kept too.
  const every = Math.ceil(all.length / MOST_APPROACHES)
  const approaches = all.filter((_, i) => i < MOST_APPROACHES / 2 || i % every === 0).map(({ each }) => each)
  if (approaches.length === 0) return []

  const middleOf = ({ box }: { box: Box3 }) =>
    apart(box.min, box.max) < SMALL * height ? [box.getCenter(new Vector3())] : []
  const [starts, ends] = [middleOf(from), middleOf(to)]
  const lines = new Map<string, Line>()
  function add(origin: Vector3, way: Vector3) {
    const direction = way.clone().setY(0)
    if (direction.length() < radius / 2 && way.length() !== 1) return
    direction.normalize()
    const aside = (origin.x - body.x) * direction.z - (origin.z - body.z) * direction.x
    const key = `${Math.round(12 * Math.atan2(direction.x, direction.z))} ${Math.round((2 * aside) / radius)}`
    if (!lines.has(key)) lines.set(key, { origin, direction })
  }
  const join = (a: Vector3, b: Vector3) => add(a, b.clone().sub(a))

  if (directions) {
    const points = [...ends, ...starts, ...approaches.flatMap((each) => [each.to, each.from])]
    const origins = means.lane ? [body] : points
    for (const origin of origins) for (const direction of directions) add(origin, direction)
    return [...lines.values()]
  }
  for (const end of ends) for (const start of starts) join(start, end)
  for (const each of approaches) {
    add(each.from, each.across)
    for (const end of [each.to, ...ends]) join(each.from, end)
  }
  return [...lines.values()]
}

export function runwaysOn({ build }: Means, line: Line, from: Floor, to: Floor): Runway[] {
  const { radius, step } = build
  const landings = to.spans(line.origin, line.direction)
  if (landings.length === 0) return []
  return from.spans(line.origin, line.direction).flatMap((a) =>
    landings.flatMap((b) => {
      const rise = b.levelAt(Math.max(b.from, a.to)) - a.levelAt(Math.min(a.to, b.from))
      const [first, edge] = [a.from - from.shape.lip, a.to + from.shape.lip]
      const [near, far] = [b.from - to.shape.lip, b.to + to.shape.lip]
      const runway = { ...line, from: a, to: b, first, edge, near, far }
      if (b.from >= a.to) return [runway]
      // One lies over the other.
      if (rise > -step && near > first + radius) return [{ ...runway, edge: near }]
      return rise < step && far > edge + radius ? [{ ...runway, near: edge }] : []
    }),
  )
}
