import { Vector3 } from 'three'
import { clamp, pitchOf, wrap, yawOf } from '../../../drivers/aim/angles.ts'
import type { Goal } from '../goal.ts'
import { circleOf, delayOf, type Heading, type Model, type State } from './model.ts'
import type { Response } from './response.ts'

/** The last leg of a flight: along a hole's axis, one way or the other, or with 0, straight at the goal. */
export type Side = 1 | -1 | 0

/** In seconds: the most by which a moving goal is led, and so near to the goal that steering can only do harm. */
const LONGEST_LEAD = 6
const COMMITTED = 0.12

/** Where the goal's middle is at the state's time. */
export const middleAt = (goal: Goal, { time }: State, out = new Vector3()): Vector3 =>
  out.copy(goal.middle).addScaledVector(goal.velocity, Math.min(time, goal.foresight, 2 * LONGEST_LEAD))

const offset = new Vector3()

/** The heading of a pass along the axis. It is no steeper than the aircraft can fly. */
export function axisHeading({ steepest }: Model, goal: Goal, side: Side): Heading {
  const way = goal.hole!.axis.clone().multiplyScalar(side)
  return { yaw: yawOf(way), pitch: clamp(pitchOf(way), -0.85 * steepest[0], 0.85 * steepest[1]) }
}

/** Where to point, so as to meet the goal. `axis` is the heading to pass it on, if there is one. */
export function homeIn(model: Model, state: State, goal: Goal, axis: Heading | undefined): Heading {
  middleAt(goal, state, offset).sub(state.at)
  const foresight = Math.max(0, goal.foresight - state.time)
  offset.addScaledVector(goal.velocity, Math.min(foresight, timeToMeet(model, offset, goal.velocity)))
  if (!axis) {
    if (offset.length() < COMMITTED * model.speed) return { yaw: state.yaw, pitch: state.pitch }
    return { yaw: yawOf(offset), pitch: pitchOf(offset) }
  }
  const [sin, cos] = [Math.sin(axis.yaw), Math.cos(axis.yaw)]
  const ahead = -offset.x * sin - offset.z * cos
  const toLeft = -offset.x * cos + offset.z * sin
  const above = (offset.y - ahead * Math.tan(axis.pitch)) * Math.cos(axis.pitch)
  const far = Math.hypot(Math.max(0, ahead), toLeft)
  return {
    yaw: axis.yaw + closingAngle(model, model.turn, toLeft, ahead),
    pitch: axis.pitch * Math.cos(wrap(state.yaw - axis.yaw)) + closingAngle(model, model.pitch, above, far),
  }
}

/** The angle at which to close on a line: well before the goal, and no steeper than can be turned out of in time. */
function closingAngle(model: Model, response: Response, off: number, ahead: number): number {
  const lead = Math.max(model.speed * (0.25 + 2.2 * delayOf(response)), 0.4 * ahead)
  const turnable = Math.acos(Math.max(0, 1 - Math.abs(off) / (1.6 * circleOf(model, response))))
  return Math.sign(off) * Math.min(Math.atan(Math.abs(off) / lead), turnable)
}

function timeToMeet({ speed }: Model, to: Vector3, velocity: Vector3): number {
  const away = to.dot(velocity)
  const spare = speed ** 2 - velocity.lengthSq()
  const root = Math.sqrt(away ** 2 + spare * to.lengthSq())
  const time = to.lengthSq() / (root - away)
  return time >= 0 ? Math.min(time, LONGEST_LEAD) : 0
}
