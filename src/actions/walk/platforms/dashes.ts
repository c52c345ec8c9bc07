// Short dashes that show how the body moves. Each goes only as far as the ground that is there allows, and is
// braked by what is seen, since nothing is known yet.

import { Vector3 } from 'three'
import { pushToward, type Push } from '../footwork.ts'
import type { Trace } from './fit.ts'
import type { Pilot } from './pilot.ts'
import { Skill } from './skill.ts'

/** Shares of the ground ahead by which a dash stops pushing, and stops coasting. The rest is for braking. */
const SHARE = { push: 0.33, coast: 0.45 }
/** In seconds. */
const LONGEST = { push: 2.5, diagonal: 0.15, coast: 0.15, rest: 0.4 }
const STEADY = 0.1

/** How far the floor goes on that way. */
export function roomAhead({ floor, walker: { feet, run, build } }: Pilot, direction: Vector3): number {
  const { shape } = floor!
  const span = floor!
    .at(run.time)
    .spans(feet, direction)
    .find((each) => each.from <= build.radius && each.to >= 0 && Math.abs(each.levelAt(0) - feet.y) < shape.storey)
  return Math.max(0, (span?.to ?? 0) + shape.lip - build.radius)
}

/** Of the pushes that another can undo, the one with the most ground ahead. */
export function roomiest(pilot: Pilot, isDiagonal: boolean): { push: Push; room: number } | undefined {
  const pushes = pilot.footwork.pushes()
  const isUndone = (push: Push) => pushes.some(({ direction }) => direction.dot(push.direction) < -0.9)
  return pushes
    .filter((push) => push.isDiagonal === isDiagonal && (isUndone(push) || pushes.length === 1))
    .map((push) => ({ push, room: roomAhead(pilot, push.direction) }))
    .toSorted((a, b) => b.room - a.room)
    .at(0)
}

/** Pushes, coasts and brakes, as far as the body's steps say that it may. */
export class Dash {
  /** Whether the push went on until the speed no longer grew. */
  hasLevelled = false
  isOver = false
  readonly #pilot: Pilot
  readonly #push: Push
  readonly #room: number
  readonly #longest: number
  /** The distance covered after each move. */
  readonly #marks = [0]
  #phase: 'push' | 'coast' | 'brake' = 'push'
  #since = 0

  constructor(pilot: Pilot, { push, room }: { push: Push; room: number }, longest: number) {
    this.#pilot = pilot
    this.#push = push
    this.#room = room
    this.#longest = longest
  }

  async move(): Promise<void> {
    const pilot = this.#pilot
    const { direction } = this.#push
    const phase = this.isOver ? 'coast' : this.#phase
    const way = direction.clone().multiplyScalar(phase === 'push' ? 1 : -1)
    const push = phase === 'coast' ? undefined : pushToward(pilot.footwork.pushes(), way)
    const step = await pilot.move(push && push.direction.dot(way) > 0 ? push : undefined, undefined, phase === 'push')
    this.#marks.push(this.#marks.at(-1)! + step.dot(direction))
    this.#since += pilot.dt
    this.#moveOn()
  }

  #moveOn() {
    const { dt, sample, walker } = this.#pilot
    const marks = this.#marks
    const covered = marks.at(-1)!
    const over = (moves: number, back = 0) => (marks.at(-1 - back) ?? 0) - (marks.at(-1 - back - moves) ?? 0)
    const window = Math.ceil(STEADY / dt)
    const hasStopped = over(sample) <= walker.build.radius / 200
    if (this.#phase === 'push') {
      this.hasLevelled = marks.length > 2.5 * window && over(window) <= 1.02 * over(window, window)
      if (covered + over(1) > SHARE.push * this.#room || this.hasLevelled || this.#since >= this.#longest)
        [this.#phase, this.#since] = ['coast', 0]
    } else if (this.#phase === 'coast') {
      const isSeen = this.#since >= sample * dt
      if (isSeen && hasStopped) this.isOver = true
      else if (isSeen && (covered > SHARE.coast * this.#room || this.#since >= LONGEST.coast))
        [this.#phase, this.#since] = ['brake', 0]
    } else this.isOver ||= hasStopped || over(1) < 0 || this.#since > LONGEST.push
  }
}

/** Says whether it got up to speed. */
async function dash(pilot: Pilot, isDiagonal: boolean): Promise<boolean> {
  const way = roomiest(pilot, isDiagonal)
  if (!way) return false
  const trial = new Dash(pilot, way, isDiagonal ? LONGEST.diagonal : LONGEST.push)
  while (!trial.isOver) await trial.move()
  return trial.hasLevelled
}

/** Lets the last of the body's speed die away, and returns what is left of it. */
export async function rest(pilot: Pilot): Promise<Vector3> {
  const { run, build } = pilot.walker
  for (const last = run.time + LONGEST.rest; ;) {
    const way = new Vector3()
    for (let move = 0; move < pilot.sample; move++) way.add(await pilot.move(undefined))
    const velocity = way.divideScalar(pilot.sample * pilot.dt)
    if (velocity.length() < build.radius / 4 || run.time >= last) return velocity
  }
}

/** Undefined if the keys do not move the body. */
export async function tryGround(pilot: Pilot, runs: boolean): Promise<Skill | undefined> {
  const { build } = pilot.walker
  const trace: Trace = { velocity: await rest(pilot), moves: [] }
  pilot.trace = trace
  // From the far end, there is more room.
  if (!(await dash(pilot, false))) await dash(pilot, false)
  const hasMoved = trace.moves.some(({ step }) => step.length() > build.radius / 1000)
  if (hasMoved) await dash(pilot, true)
  pilot.trace = undefined
  return hasMoved ? new Skill(runs, [trace], pilot.fps) : undefined
}
