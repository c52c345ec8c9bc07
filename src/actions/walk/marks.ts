import { Vector3 } from 'three'
import { surroundings } from '../../drivers/aim/body.ts'
import { coverAt, lensOf } from '../../drivers/aim/view.ts'
import { place } from '../../text/wording.ts'
import { apart } from '../route/grid.ts'
import type { Route, Waypoint } from '../route/line.ts'
import type { Destination } from './destination.ts'
import type { Walker } from './walker.ts'

/** A click, and the place on the route that it is to take the body to. */
export interface Mark {
  at: Vector3
  /** Where to click, as the camera stands now. */
  pixel(): [number, number]
  /** Whether a body that goes straight there meets nothing. */
  isStraight: boolean
  isLast: boolean
}

const DOWN = new Vector3(0, -1, 0)
/** How many radii past a hidden place to look for ground that shows. */
const OVERSHOOT = 16

/**
 * Some games find their own way and some go straight for the click, so the choice is the furthest point of the route
 * that can be walked to in a straight line. Each miss in a row moves on to the next kind of click.
 */
export function pickMark(walker: Walker, destination: Destination, { waypoints }: Route, misses: number): Mark {
  const { feet, build } = walker
  const end = waypoints.at(-1)!.at
  const straight = straightStretch(waypoints, feet, build.radius)
  const isWorth = (at: Vector3) => at === end || apart(at, feet) > build.radius
  const points = waypoints.map(({ at }) => at)
  const within = points.slice(0, straight).filter(isWorth).toReversed()
  const beyond = points.slice(straight).filter(isWorth)
  const near = destination.outline.nearest(end)
  const mark = (at: Vector3, on = at, isHidden = false) => {
    const pixel = pixelOn(walker, on, (hit) => isHidden || (on === near && destination.owns(hit)))
    return pixel && { at, pixel, isStraight: within.includes(at), isLast: at === end || at === near }
  }
  const past = (at: Vector3) =>
    Array.from({ length: at === end ? 0 : OVERSHOOT }, (_, i) =>
      at.clone().add(
        at
          .clone()
          .sub(feet)
          .setY(0)
          .setLength((i + 1) * build.radius),
      ),
    )

  const isClose = beyond.length === 0 && (destination.isPlace || apart(feet, end) < 2 * build.radius)
  const kinds = [
    () => (isClose ? mark(near) : undefined),
    () =>
      first(
        within,
        (at) => mark(at) ?? (walker.run.definition.settled ? undefined : first(past(at), (on) => mark(at, on))),
      ),
    () => first(beyond, mark),
    () => first(beyond.toReversed(), mark),
    () => first(within, (at) => mark(at, at, true)),
    () => mark(near),
  ]
  const marks: Mark[] = []
  for (const kind of kinds) {
    const found = kind()
    if (found && marks.push(found) > misses >> 1) return found
  }
  if (marks.length > 0) return marks[(misses >> 1) % marks.length]
  throw new Error(
    `no ground on the way can be clicked: from ${place(feet)} on, all is off the screen or under a panel.`,
  )
}

function first<T>(points: Vector3[], pick: (point: Vector3) => T | undefined): T | undefined {
  for (const point of points) {
    const found = pick(point)
    if (found) return found
  }
  return undefined
}

/** How many waypoints lie along one straight line from the feet, within the room that each has. */
function straightStretch(waypoints: Waypoint[], feet: Vector3, radius: number): number {
  const isStraight = (count: number) => {
    const toward = waypoints[count].at.clone().sub(feet).setY(0).normalize()
    return waypoints.slice(0, count).every(({ at, room }) => {
      const aside = Math.abs((at.x - feet.x) * toward.z - (at.z - feet.z) * toward.x)
      return aside <= Math.max(room - radius / 2, radius / 6) || apart(at, feet) < radius
    })
  }
  let count = 1
  while (count < waypoints.length && isStraight(count)) count++
  return count
}

/** Where to click for a place on the ground, unless something would take the click that `isWanted` does not pick. */
function pixelOn(
  { run, build: { height } }: Walker,
  at: Vector3,
  isWanted: (part: Parameters<Destination['owns']>[0]) => boolean,
) {
  const index = surroundings(run)
  const ground = index.cast(at.clone().setY(at.y + height / 4), DOWN, { far: height / 2 })?.point ?? at
  const lens = lensOf(run)
  const pixel = lens.pixelOf(ground)
  if (!pixel || coverAt(run, pixel)) return undefined
  // A click is on a whole pixel, and the camera may drift, so the ground must show around it too.
  for (const [x, y] of [
    [-2, -2],
    [2, 2],
    [-2, 2],
    [2, -2],
  ]) {
    const { origin, direction } = lens.lineAt({ x: pixel.x + x, y: pixel.y + y })
    const hit = index.cast(origin, direction, { far: origin.distanceTo(ground) })
    if (hit && !(hit.normal.y > 0.5 && Math.abs(hit.point.y - ground.y) < height / 8) && !isWanted(hit.part))
      return undefined
  }
  return (): [number, number] => {
    const { x, y } = lensOf(run).pixelOf(ground) ?? pixel
    return [Math.round(x), Math.round(y)]
  }
}
