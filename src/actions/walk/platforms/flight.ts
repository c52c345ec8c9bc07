// The rules by which the body takes off and steers. The player follows them in its head to plan a leap, and then for real.

import { Vector3 } from 'three'
import type { Push } from '../footwork.ts'
import type { Arc } from './arc.ts'
import { advance, bestPush, skidOf } from './response.ts'
import type { Skill } from './skill.ts'

/** One way to get off the ground. */
export interface Style {
  skill: Skill
  arc: Arc
}

/** A flight as seen from the body, at one moment. */
export interface Outlook {
  direction: Vector3
  /** From the body to where it is to land, and the seconds until it comes down to that height. */
  offset: Vector3
  seconds: number
  /** How far it may go, and for how many seconds, until it is high enough to pass over the ledge. */
  gate?: { distance: number; seconds: number }
}

/** Whether the body would get as far as its aim if it took off now, even if it braked all the way. */
export function isDue({ air, stride }: Skill, speed: number, distance: number, seconds: number): boolean {
  return speed > 0 && skidOf(air, speed, seconds) + stride / 2 >= distance
}

export function pushInAir(
  skill: Skill,
  pushes: Push[],
  velocity: Vector3,
  outlook: Outlook,
  radius: number,
  dt: number,
) {
  const { direction, gate } = outlook
  let { offset, seconds } = outlook
  const speed = Math.max(0, velocity.dot(direction))
  const distance = offset.dot(direction)
  const spare = (far: number, time: number) => far - skidOf(skill.air, speed, time)
  if (gate && gate.seconds > 0 && spare(gate.distance, gate.seconds) < spare(distance, seconds)) {
    offset = offset.clone().addScaledVector(direction, gate.distance - distance)
    seconds = gate.seconds
  }
  const line = { direction, lookahead: 2 * Math.max(radius, skill.stride) }
  return bestPush(skill.air, pushes, velocity, { offset, seconds, line }, dt)
}

/** A leap along a line. All but `rise` are distances along it. */
export interface Attempt {
  start: number
  /** It takes off here at the latest. */
  takeOff: number
  aim: number
  rise: number
  gate?: { distance: number; time: number }
}

export interface Rehearsal {
  takeOff: number
  /** Seconds from the start until then. */
  runUp: number
  /** Each place in the air: its distance, its height over the take-off, and its time on the arc. */
  path: { distance: number; height: number; time: number }[]
  landing: number
  /** How far it then slides. */
  skid: number
}

const AHEAD = new Vector3(1, 0, 0)
const LONGEST_RUN_UP = 6

/** Plays a leap out. `strength` is the share of a push that goes along the line. */
export function rehearse(style: Style, attempt: Attempt, strength: number, radius: number, dt: number): Rehearsal {
  const { skill, arc } = style
  const { aim, gate } = attempt
  const pushes = [1, -1].map((sign) => ({ direction: new Vector3(sign * strength, 0, 0), isDiagonal: false }))
  const velocity = new Vector3()
  const end = arc.timeDownTo(attempt.rise)
  let [distance, runUp] = [attempt.start, 0]
  const takesOff = () => arc.kind !== 'drop' && isDue(skill, velocity.x, aim - distance, end - arc.delay)
  for (; distance < attempt.takeOff && !takesOff() && runUp < LONGEST_RUN_UP; runUp += dt)
    distance = Math.min(attempt.takeOff, distance + advance(skill.ground, velocity, pushes[0], dt).x * dt)

  const takeOff = distance
  const path: Rehearsal['path'] = []
  const offset = new Vector3()
  for (let time = arc.delay; time < end; time += dt) {
    const held = gate && { distance: gate.distance - distance, seconds: gate.time - time }
    const outlook = { direction: AHEAD, offset: offset.set(aim - distance, 0, 0), seconds: end - time, gate: held }
    const push = pushInAir(skill, pushes, velocity, outlook, radius, dt)
    const next = Math.min(end, time + dt)
    distance += advance(skill.air, velocity, push, dt).x * (next - time)
    path.push({ distance, height: arc.heightAt(next), time: next })
  }
  return { takeOff, runUp, path, landing: distance, skid: skidOf(skill.ground, Math.max(0, velocity.x)) }
}
