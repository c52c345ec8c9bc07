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

/** How much further a body that brakes all the way gets by one more move of its run-up, at whose end it has `next` speed. */
export function gainOf({ air }: Skill, speed: number, next: number, seconds: number, dt: number): number {
  return next * dt + skidOf(air, next, seconds) - skidOf(air, speed, seconds)
}

/** Whether the body would overshoot its aim if it ran on, by more than it would fall short of that now. */
export function isDue(
  skill: Skill,
  speed: number,
  next: number,
  distance: number,
  seconds: number,
  dt: number,
): boolean {
  return speed > 0 && skidOf(skill.air, speed, seconds) + gainOf(skill, speed, next, seconds, dt) / 2 >= distance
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
  /** How far either way that may be off, since it takes off on one move or the next. */
  scatter: number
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
  const next = () => advance(skill.ground, velocity.clone(), pushes[0], dt).x
  const takesOff = () => arc.kind !== 'drop' && isDue(skill, velocity.x, next(), aim - distance, end - arc.delay, dt)
  for (; distance < attempt.takeOff && !takesOff() && runUp < LONGEST_RUN_UP; runUp += dt)
    distance = Math.min(attempt.takeOff, distance + advance(skill.ground, velocity, pushes[0], dt).x * dt)

  const takeOff = distance
  const scatter = skill.steers(end) ? 0 : gainOf(skill, velocity.x, next(), end, dt) / 2
  const path: Rehearsal['path'] = []
  const offset = new Vector3()
  for (let time = arc.delay; time < end; time += dt) {
    const held = gate && { distance: gate.distance - distance, seconds: gate.time - time }
    const outlook = { direction: AHEAD, offset: offset.set(aim - distance, 0, 0), seconds: end - time, gate: held }
    const push = pushInAir(skill, pushes, velocity, outlook, radius, dt)
    const after = Math.min(end, time + dt)
    distance += advance(skill.air, velocity, push, dt).x * (after - time)
    path.push({ distance, height: arc.heightAt(after), time: after })
  }
  return { takeOff, runUp, path, landing: distance, scatter, skid: skidOf(skill.ground, Math.max(0, velocity.x)) }
}
