import type { Vector3 } from 'three'
import { surroundings } from '../../drivers/aim/body.ts'
import { coverAt, lensOf, type Pixel } from '../../drivers/aim/view.ts'
import type { Run } from '../../drivers/run.ts'
import { settle } from '../../drivers/waits.ts'
import { place } from '../../drivers/wording.ts'
import { apart } from '../route/grid.ts'
import type { Route } from '../route/line.ts'
import { Arrival } from './arrival.ts'
import { progressOf, stuckError } from './blame.ts'
import { examine, raiseBarrier } from './bumps.ts'
import type { Destination } from './destination.ts'
import { Navigator } from './navigator.ts'
import type { Walker } from './walker.ts'

/** Seconds that a body may take to set off after a click, and that it stands still before it counts as stopped. */
const START = 0.6
const REST = 0.1
/** Clicks in a row that may get the body no nearer. */
const MOST_MISSES = 6

/**
 * Takes the body to a destination by clicks on the ground. Some games find their own way and some go straight for the
 * click, so each click is on the furthest point of the route that can be walked to in a straight line.
 */
export async function travelByClicks(walker: Walker, destination: Destination, stop: boolean): Promise<void> {
  const { build } = walker
  const navigator = new Navigator(walker, destination)
  const arrival = new Arrival(walker, destination)
  const hasArrived = () => arrival.check(true)
  for (let misses = 0, least = Infinity; !hasArrived();) {
    const route = await navigator.route(hasArrived)
    if (!route) return
    const left = lengthOf(route)
    const isChase = walker.run.intent.target && apart(walker.run.intent.target, destination.outline.position) > 0
    if (left < least - build.radius || isChase) [misses, least] = [0, left]
    else if (++misses >= MOST_MISSES) throw failure(walker, destination, navigator)

    const mark = pickMark(walker, destination, route, misses)
    const from = walker.feet
    await click(walker, mark.pixel)
    const isDone = () => (!stop && hasArrived()) || navigator.isStale(apart(walker.feet, mark.at) + left / 2)
    const moved = await ride(walker, mark, isDone, route.waypoints.at(-1)!.at !== mark.at)
    const short = mark.at.clone().sub(walker.feet).setY(0)
    if (moved && short.length() < 2 * build.radius) continue
    if (navigator.isStale(left)) least = Infinity
    else if (short.length() >= 2 * build.radius && (moved || misses > 0)) {
      const bump = examine(walker, navigator, short.normalize())
      navigator.blocker =
        apart(from, walker.feet) > 0 || navigator.blocker ? { ...bump.blocker, isNew: true } : undefined
      if (bump.kind === 'learned') await walker.watch()
      else if (navigator.blocker) raiseBarrier(walker, short, bump.kind === 'snag')
    }
  }
}

function lengthOf({ waypoints }: Route): number {
  return waypoints.reduce((sum, { at }, i) => sum + apart(waypoints[Math.max(0, i - 1)].at, at), 0)
}

interface Mark {
  at: Vector3
  pixel: Pixel
}

/** After a miss it tries further on, in case the game rounds a click to a grid or ignores a short one. */
function pickMark(walker: Walker, destination: Destination, { waypoints }: Route, misses: number): Mark {
  const { run, feet, build } = walker
  const points = waypoints.map(({ at }) => at)
  const end = points.at(-1)!
  const isStraight = (last: number) =>
    waypoints.slice(0, last).every(({ at, room }) => {
      const toward = points[last].clone().sub(feet).setY(0).normalize()
      const aside = Math.abs((at.x - feet.x) * toward.z - (at.z - feet.z) * toward.x)
      return aside <= Math.max(room / 2, build.radius / 4)
    })
  let furthest = 0
  while (furthest < points.length - 1 && (isStraight(furthest + 1) || furthest < 2 * misses)) furthest++
  const near = destination.outline.nearest(end)
  const closer = apart(feet, end) < 2 * build.radius || (destination.isPlace && furthest === points.length - 1)
  const onWay = [...points.slice(0, furthest + 1).toReversed(), ...points.slice(furthest + 1)]
  const candidates = [...(closer ? [near] : []), ...onWay.filter((at) => at === end || apart(at, feet) > build.radius)]
  for (const at of candidates) {
    const pixel = pixelOn(run, at, build.height, (hit) => at === near && destination.owns(hit))
    if (pixel) return { at, pixel }
  }
  throw new Error(`no ground on the way to it can be clicked: from ${place(feet)} on, all is hidden or off the screen.`)
}

/** Where to click for a place on the ground, unless something else would take the click. */
function pixelOn(
  run: Run,
  at: Vector3,
  height: number,
  isWanted: (part: Parameters<Destination['owns']>[0]) => boolean,
) {
  const lens = lensOf(run)
  const index = surroundings(run)
  const ground = index.cast(at.clone().setY(at.y + height / 4), at.clone().set(0, -1, 0), { far: height / 2 })
  const exact = lens.pixelOf(ground?.point ?? at)
  const pixel = exact && { x: Math.round(exact.x), y: Math.round(exact.y) }
  if (!pixel || coverAt(run, pixel)) return undefined
  const { origin, direction } = lens.lineAt(pixel)
  const hit = index.cast(origin, direction, { far: origin.distanceTo(at) })
  const isGround = !hit || (hit.normal.y > 0.5 && hit.point.distanceTo(at) < height / 4)
  return isGround || isWanted(hit.part) ? pixel : undefined
}

/** The cursor gets there a tick early, for games that pick what is under it once a frame. */
async function click(walker: Walker, { x, y }: Pixel) {
  const { devices } = walker.run.page
  devices.moveTo(x, y)
  await walker.tick()
  devices.down('MouseLeft')
  try {
    await walker.tick()
  } finally {
    devices.up('MouseLeft')
  }
  await walker.tick()
}

/** Ticks while the body walks, and says whether it did. If the route goes on, it ends as the body comes up to the mark. */
async function ride(walker: Walker, mark: Mark, isDone: () => boolean, goesOn: boolean): Promise<boolean> {
  const { run, motion, build } = walker
  const { settled } = run.definition
  const began = run.time
  let movedAt: number | undefined
  while (movedAt === undefined ? run.time - began < START : run.time - movedAt < REST) {
    if (motion.speed > build.height / 50) movedAt = run.time
    const isNear = goesOn && !settled && apart(walker.feet, mark.at) < build.radius / 2 + (3 * motion.speed) / run.fps
    if (movedAt !== undefined && (isNear || isDone())) return true
    await walker.tick()
  }
  await settle(run, '60s')
  motion.observe(false)
  return movedAt !== undefined
}

function failure(walker: Walker, destination: Destination, { blocker }: Navigator): Error {
  if (blocker) return stuckError(walker, destination, blocker)
  const where = progressOf(walker, destination)
  return new Error(`stuck ${where}: clicks on the ground take the body no nearer. Is the game busy, or in a menu?`)
}
