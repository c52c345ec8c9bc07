import { Failure } from '../../../drivers/failure.ts'
import { settle } from '../../../drivers/waits.ts'
import { apart } from '../../route/grid.ts'
import type { Route } from '../../route/line.ts'
import { Arrival } from '../arrival.ts'
import { progressOf, stuckError } from '../blame.ts'
import { barRoute, examine, raiseBarrier } from '../bumps.ts'
import type { Destination } from '../destination.ts'
import { pickMark, type Mark } from '../marks.ts'
import { Navigator } from '../navigator.ts'
import type { Walker } from '../walker.ts'
import type { WayOfMoving } from './way.ts'

/** Seconds that a body may take to set off after a click, and that it stands still before it counts as stopped. */
const START = 0.6
const REST = 0.12
/** Clicks in a row that may get the body no nearer. */
const MOST_MISSES = 8

/** The game walks the body itself, so there is nothing to hold, brake or learn. */
export const clicking: WayOfMoving<'click'> = {
  recognises: (move) => move === 'click',
  create: (walker) => ({
    travel: (destination, { stop }) => travelByClicks(walker, destination, stop),
    prepare: async () => {},
    brake: () => false,
    learn() {},
    release() {},
    pushing: false,
    circle: 0,
  }),
}

/** Takes the body to a destination by clicks on the ground. */
async function travelByClicks(walker: Walker, destination: Destination, stop: boolean): Promise<void> {
  const { build, motion } = walker
  const navigator = new Navigator(walker, destination)
  const arrival = new Arrival(walker, destination)
  const hasArrived = () => arrival.check(true)
  let [misses, bumps, least, hasMoved] = [0, 0, Infinity, false]
  while (!hasArrived()) {
    const route = await navigator.route(hasArrived)
    if (!route) break
    const left = lengthOf(route)
    if (left < least - build.radius / 2) [misses, least] = [0, left]
    else if (++misses >= MOST_MISSES) throw failure(walker, destination, navigator)

    const mark = pickMark(walker, destination, route, misses)
    await click(walker, mark)
    const isDone = () => (!stop && hasArrived()) || navigator.isStale(left)
    const ending = await ride(walker, mark, isDone)
    hasMoved ||= ending !== 'unmoved'
    if (navigator.isStale(left)) least = Infinity
    const short = mark.at.clone().sub(walker.feet).setY(0)
    const isCutShort = mark.isStraight && short.length() > 2 * build.radius
    // A game that finds its own way may stop short for reasons of its own, so once is no proof.
    if (ending === 'under way' || !hasMoved || misses < (isCutShort ? 1 : 3)) continue
    const onward = route.waypoints[Math.min(2, route.waypoints.length - 1)].at.clone().sub(route.waypoints[0].at)
    const direction = (isCutShort ? short : onward.setY(0)).normalize()
    const { kind, blocker } = examine(walker, navigator, direction)
    navigator.blocker = { ...blocker, isNew: true }
    if (kind === 'learned') await walker.watch()
    else if (kind === 'unseen') raiseBarrier(walker, direction)
    else if (misses > 2) barRoute(walker, { at: walker.feet.addScaledVector(direction, build.radius), direction })
    if (kind !== 'snag' && ++bumps < MOST_MISSES) least = Infinity
  }
  const last = walker.run.time + START
  while (stop && motion.speed > 0 && walker.run.time < last) await walker.tick()
}

function lengthOf({ waypoints }: Route): number {
  return waypoints.slice(1).reduce((sum, { at }, i) => sum + apart(waypoints[i].at, at), 0)
}

/** The cursor gets there a tick early, for games that pick what is under it once a frame. */
async function click(walker: Walker, mark: Mark) {
  const { hands } = walker.run
  // The camera may be following the body.
  const point = () => hands.moveTo(...mark.pixel())
  point()
  await walker.tick()
  point()
  hands.down('MouseLeft')
  try {
    await walker.tick()
    // A finger that slides is no tap.
    if (!hands.isOnPhone) point()
  } finally {
    hands.up('MouseLeft')
  }
  await walker.tick()
}

/** Ticks while the body walks. If the route goes on and the game takes clicks meanwhile, it ends just short of the mark. */
async function ride(walker: Walker, mark: Mark, isDone: () => boolean): Promise<'under way' | 'stopped' | 'unmoved'> {
  const { run, motion, build } = walker
  const passes = !mark.isLast && !run.definition.settled
  const began = run.time
  let fastest = 0
  let movedAt: number | undefined
  while (movedAt === undefined ? run.time - began < START : run.time - movedAt < REST) {
    fastest = Math.max(fastest, motion.speed)
    // One that is far slower than it was is scraping along something.
    if (motion.speed > Math.max(build.height / 50, fastest / 4)) movedAt = run.time
    const isNear = passes && apart(walker.feet, mark.at) < Math.max(build.radius / 2, (2.5 * motion.speed) / run.fps)
    if (movedAt !== undefined && (isNear || (!run.definition.settled && isDone()))) return 'under way'
    await walker.tick()
  }
  await settle(run)
  motion.observe(false)
  return movedAt === undefined ? 'unmoved' : 'stopped'
}

function failure(walker: Walker, destination: Destination, { blocker }: Navigator): Error {
  if (blocker) return stuckError(walker, destination, blocker)
  const where = progressOf(walker, destination)
  return new Failure(
    'stuck',
    `stuck ${where}: clicks on the ground take the body no nearer. Is the game busy, or the ground on the way hidden?`,
  )
}
