import { Vector3 } from 'three'
import type { Push } from '../footwork.ts'

/**
 * How a body's velocity answers its keys, on the ground or in the air. It eases toward `top` at `rate`, which is huge for
 * a body without inertia, and next to nothing for one that cannot be steered.
 */
export interface Response {
  top: number
  rate: number
  /** The keys take it no faster than this. */
  cap: number
  /** With no key down: the rate at which its speed decays, and what it loses each second besides. */
  drag: number
  friction: number
  /** How many times as hard two keys push as one. */
  diagonal: number
  /** Ticks by which its position trails its velocity, as it does when a game takes several steps to a frame. */
  late: number
}

/** The share of its brakes that a body counts on, so that some are left to correct with. */
const BRAKES = 0.6

/** How much more it counts to be off the line than short of the aim. */
const ASIDE = 3

export const paceOf = ({ top, cap }: Response): number => Math.min(top, cap)

/** Changes the velocity by one tick. A push that is shorter than 1 is that much weaker. */
export function advance(response: Response, velocity: Vector3, push: Push | undefined, dt: number): Vector3 {
  const speed = velocity.length()
  if (!push) {
    const left = Math.max(0, speed * Math.exp(-response.drag * dt) - response.friction * dt)
    return velocity.multiplyScalar(speed && left / speed)
  }
  const gain = push.isDiagonal ? response.diagonal : 1
  const share = 1 - Math.exp(-response.rate * dt)
  velocity.multiplyScalar(1 - share).addScaledVector(push.direction, share * gain * response.top)
  const [now, most] = [velocity.length(), Math.max(speed, gain * response.cap * push.direction.length())]
  return now > most ? velocity.multiplyScalar(most / now) : velocity
}

/** How far a body goes while it is braked from a speed, in at most so many seconds. */
export function skidOf({ top, rate }: Response, speed: number, seconds = Infinity): number {
  const back = BRAKES * top
  const time = Math.min(seconds, Math.log1p(speed / back) / rate)
  return Math.max(0, ((speed + back) * -Math.expm1(-rate * time)) / rate - back * time)
}

export interface Aim {
  /** From the body to where it should come to rest, or be when the time is up. */
  offset: Vector3
  seconds: number
  /** It keeps to the line that runs this way through that place, and steers back to it within `lookahead`. */
  line?: { direction: Vector3; lookahead: number }
}

const wanted = new Vector3()
const after = new Vector3()

/** The push, or none, after which braking would leave the body nearest to its aim. */
export function bestPush(
  response: Response,
  pushes: Push[],
  velocity: Vector3,
  aim: Aim,
  dt: number,
): Push | undefined {
  const speed = velocity.length()
  const lead = speed > 0 ? skidOf(response, speed, Math.max(0, aim.seconds - dt)) / speed : 0
  wanted.copy(aim.offset).setY(0)
  if (aim.line) {
    const { direction, lookahead } = aim.line
    const short = wanted.dot(direction) - (lead + dt) * velocity.dot(direction)
    wanted.addScaledVector(direction, Math.sign(short) * Math.min(0, lookahead - Math.abs(short)))
  }
  function missBy(push?: Push): number {
    const miss = advance(response, after.copy(velocity), push, dt)
      .multiplyScalar(lead + dt)
      .sub(wanted)
    const aside = aim.line ? miss.lengthSq() - miss.dot(aim.line.direction) ** 2 : 0
    return miss.lengthSq() + ASIDE * aside
  }
  let [best, least]: [Push | undefined, number] = [undefined, missBy()]
  for (const push of pushes) {
    const miss = missBy(push)
    if (miss < least) [best, least] = [push, miss]
  }
  return best
}
