import type { Vector3 } from 'three'
import { figure, place } from '../../../text/wording.ts'
import { remark } from '../../action.ts'
import { apart } from '../../route/grid.ts'
import { pushToward, type Push } from '../footwork.ts'
import { axisAt, type Climb } from './ladders.ts'
import type { Mishap } from './mishaps.ts'
import type { Pilot } from './pilot.ts'
import { bestPush, type Response } from './response.ts'

/** Seconds without headway after which something else is tried, and after which a body on a ladder counts as hanging. */
const STALL = 0.6
const HANG = 0.1
/** Many a game climbs the way that the player looks, and backs down the same way. This is the slope of that look. */
const GAZE = 0.8

/** Takes a ladder up or down, from its start. */
export async function takeClimb(pilot: Pilot, climb: Climb, ground: Response): Promise<Mishap | undefined> {
  const { walker } = pilot
  const isUp = climb.aim.y > climb.start.y
  const gaze = climb.direction.clone().setY(GAZE)
  await pilot.face(gaze.normalize())
  remark(walker.run, `climbs ${isUp ? 'up' : 'down'} ${climb.ladder.label}`)
  pilot.floor = undefined
  try {
    const mishap = await (isUp ? climbUp(pilot, climb, ground) : climbDown(pilot, climb, ground))
    if (mishap) return mishap
  } finally {
    walker.keys.hold('jump', undefined)
    walker.keys.hold('climb', undefined)
  }
  pilot.floor = climb.to
  await pilot.stepTo(climb.to, climb.aim, ground, walker.build.radius)
  return undefined
}

/** The push that keeps to the line through a place, and goes on along it. */
function pushAlong({ footwork, walker }: Pilot, through: Vector3, direction: Vector3): Push {
  const aside = through.clone().sub(walker.feet).setY(0).projectOnPlane(direction)
  return pushToward(footwork.pushes(), aside.addScaledVector(direction, 1.5 * walker.build.radius))
}

/** Says how long the body has been no nearer to a place than it has been before. */
function watchHeadway({ walker }: Pilot, goal: Vector3): () => number {
  const { run, build } = walker
  let best = { left: Infinity, time: run.time }
  return () => {
    const left = Math.abs(goal.y - walker.feet.y) + apart(goal, walker.feet) / 4
    if (left < best.left - build.radius / 10) best = { left, time: run.time }
    return run.time - best.time
  }
}

async function climbUp(pilot: Pilot, { ladder, direction, start, aim, to }: Climb, ground: Response) {
  const { walker } = pilot
  const { build, keys, inputs } = walker
  const stalledFor = watchHeadway(pilot, aim)
  const isInLane = walker.terrain.lane !== undefined
  let [highest, needsJump, isOff] = [start.y, false, false]
  while (walker.feet.y < aim.y - build.height / 12 || to.room(walker.feet) < to.shape.lip / 2) {
    const { feet } = walker
    highest = Math.max(highest, feet.y)
    const stalled = stalledFor()
    if (stalled > 3 * STALL) {
      const gained = highest - start.y
      const how =
        gained < build.step
          ? 'did not lift the body'
          : `took the body up ${figure(gained)} of ${figure(aim.y - start.y)}`
      return `walking into the ladder ${ladder.label} at ${place(axisAt(ladder, start.y))} ${how}`
    }
    // Some are got onto by a jump, and some are climbed by the jump key.
    needsJump ||= stalled > STALL && feet.y < start.y + build.step
    isOff ||= feet.y > aim.y - build.height / 50 || (stalled > STALL / 2 && feet.y > aim.y - build.height)
    keys.hold('jump', needsJump && !isOff ? inputs.jump : undefined)
    const axis = axisAt(ladder, feet.y)
    const toward = isOff ? aim.clone().sub(axis).setY(0).normalize() : direction
    // Seen from the side, a ladder may face the camera. Then the key that moves nothing else is the one that climbs.
    if (isInLane) keys.hold('climb', inputs.forward)
    const isBeside = isInLane && !isOff && Math.abs(direction.dot(walker.terrain.lane!.direction)) < 0.5
    if (isBeside) await pilot.move(holdAt(pilot, axis, ground), ground)
    else await pilot.move(pushAlong(pilot, axis, toward), ground)
  }
  return undefined
}

function holdAt({ footwork, velocity, walker, dt }: Pilot, place: Vector3, ground: Response): Push | undefined {
  return bestPush(
    ground,
    footwork.pushes(),
    velocity,
    { offset: place.clone().sub(walker.feet), seconds: Infinity },
    dt,
  )
}

/** Backs over the edge to where a climber hangs. From there a game lets it slide, or wants a key held. */
async function climbDown(pilot: Pilot, { ladder, direction, start, aim }: Climb, ground: Response) {
  const { walker, footwork, dt } = pilot
  const { build, keys, inputs, motion, terrain } = walker
  const stalledFor = watchHeadway(pilot, aim)
  const outward = direction.clone().negate()
  const isBeside = terrain.lane !== undefined && Math.abs(direction.dot(terrain.lane.direction)) < 0.5
  let [hungFor, way]: [number, Vector3 | undefined] = [0, undefined]
  let isOut = false
  while (walker.feet.y > aim.y + build.height / 12) {
    const { feet } = walker
    const stalled = stalledFor()
    if (stalled > 3 * STALL)
      return `the body got ${figure(start.y - feet.y)} of ${figure(start.y - aim.y)} down the ladder ${ladder.label}, and hangs at ${place(feet)}`
    const axis = axisAt(ladder, feet.y)
    const hang = axis.clone().addScaledVector(outward, ladder.depth + build.radius / 2)
    const isSinking = motion.climb < -build.height / 10
    isOut ||= isSinking || feet.clone().sub(hang).dot(outward) > -build.radius / 4
    hungFor = isOut && !isSinking ? hungFor + dt : 0
    if (terrain.lane) keys.hold('climb', inputs.back)
    if (hungFor > HANG) way = outward
    if (isSinking && way === outward && motion.velocity.dot(outward) > 0) way = undefined
    const creeps = way === outward && !isSinking && pilot.velocity.dot(outward) > 2 * build.height
    if (isBeside) await pilot.move(holdAt(pilot, axis, ground), ground)
    else if (way) await pilot.move(creeps ? undefined : pushToward(footwork.pushes(), way), ground)
    else await pilot.move(isOut ? undefined : holdAt(pilot, hang, ground), ground)
  }
  return undefined
}
