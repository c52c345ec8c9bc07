// Short dashes and jumps that show how the body moves. Each goes only as far as the ground that is there allows, and is
// braked by what is seen, since nothing is known yet.

import { Vector3 } from 'three'
import { clamp } from '../../../drivers/aim/angles.ts'
import { pushToward, type Push } from '../footwork.ts'
import { Arc, type ArcKind } from './arc.ts'
import type { Trace } from './fit.ts'
import type { Pilot } from './pilot.ts'
import { advance, skidOf, type Response } from './response.ts'
import { Skill } from './skill.ts'

/** Shares of the ground ahead by which a dash stops pushing, and stops coasting. The rest is for braking. */
const SHARE = { push: 0.33, coast: 0.45 }
/** In seconds. */
const LONGEST = { push: 2.5, diagonal: 0.15, coast: 0.15, rest: 0.4, flight: 5 }
const STEADY = 0.1
/** Seconds that a jump is given to lift the body, and the share of its height that counts as lifted. */
const LIFT_OFF = 0.35
const LIFTED = 1 / 12

/** How far the floor goes on that way. */
function roomAhead({ floor, walker: { feet, run, build } }: Pilot, direction: Vector3): number {
  const { shape } = floor!
  const span = floor!
    .at(run.time)
    .spans(feet, direction)
    .find((each) => each.from <= build.radius && each.to >= 0 && Math.abs(each.levelAt(0) - feet.y) < shape.storey)
  return Math.max(0, (span?.to ?? 0) + shape.lip - build.radius)
}

/** Of the pushes that another can undo, the one with the most ground ahead. */
function roomiest(pilot: Pilot, isDiagonal: boolean): { push: Push; room: number } | undefined {
  const pushes = pilot.footwork.pushes()
  const isUndone = (push: Push) => pushes.some(({ direction }) => direction.dot(push.direction) < -0.9)
  return pushes
    .filter((push) => push.isDiagonal === isDiagonal && (isUndone(push) || pushes.length === 1))
    .map((push) => ({ push, room: roomAhead(pilot, push.direction) }))
    .toSorted((a, b) => b.room - a.room)
    .at(0)
}

/** Pushes, coasts and brakes, as far as the body's steps say that it may. */
class Dash {
  /** Whether the push went on until the speed no longer grew. */
  hasLevelled = false
  isOver = false
  readonly #pilot: Pilot
  readonly #push: Push
  readonly #room: number
  readonly #longest: number
  /** The distance covered after each tick. */
  readonly #marks = [0]
  #phase: 'push' | 'coast' | 'brake' = 'push'
  #since = 0

  constructor(pilot: Pilot, { push, room }: { push: Push; room: number }, longest: number) {
    this.#pilot = pilot
    this.#push = push
    this.#room = room
    this.#longest = longest
  }

  async tick(): Promise<void> {
    const pilot = this.#pilot
    const { direction } = this.#push
    const phase = this.isOver ? 'coast' : this.#phase
    const way = direction.clone().multiplyScalar(phase === 'push' ? 1 : -1)
    const push = phase === 'coast' ? undefined : pushToward(pilot.footwork.pushes(), way)
    const step = await pilot.tick(push && push.direction.dot(way) > 0 ? push : undefined, undefined, phase === 'push')
    this.#marks.push(this.#marks.at(-1)! + step.dot(direction))
    this.#since += pilot.dt
    this.#moveOn()
  }

  #moveOn() {
    const { dt, walker } = this.#pilot
    const marks = this.#marks
    const covered = marks.at(-1)!
    const over = (ticks: number, back = 0) => (marks.at(-1 - back) ?? 0) - (marks.at(-1 - back - ticks) ?? 0)
    const window = Math.ceil(STEADY / dt)
    const hasStopped = over(walker.motion.sampleTicks) <= walker.build.radius / 200
    if (this.#phase === 'push') {
      this.hasLevelled = marks.length > 2.5 * window && over(window) <= 1.02 * over(window, window)
      if (covered + over(1) > SHARE.push * this.#room || this.hasLevelled || this.#since >= this.#longest)
        [this.#phase, this.#since] = ['coast', 0]
    } else if (this.#phase === 'coast') {
      const isSeen = this.#since >= walker.motion.sampleTicks * dt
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
  while (!trial.isOver) await trial.tick()
  return trial.hasLevelled
}

/** Lets the last of the body's speed die away, and returns what is left of it. */
async function rest(pilot: Pilot): Promise<Vector3> {
  const { run, build, motion } = pilot.walker
  for (const last = run.time + LONGEST.rest; ;) {
    const way = new Vector3()
    for (let tick = 0; tick < motion.sampleTicks; tick++) way.add(await pilot.tick(undefined))
    const velocity = way.divideScalar(motion.sampleTicks * pilot.dt)
    if (velocity.length() < build.radius / 4 || run.time >= last) return velocity
  }
}

/** Undefined if the keys do not move the body. */
export async function tryGround(pilot: Pilot, runs: boolean): Promise<Skill | undefined> {
  const { run, build } = pilot.walker
  const trace: Trace = { velocity: await rest(pilot), ticks: [] }
  pilot.trace = trace
  // From the far end, there is more room.
  if (!(await dash(pilot, false))) await dash(pilot, false)
  const hasMoved = trace.ticks.some(({ step }) => step.length() > build.radius / 1000)
  if (hasMoved) await dash(pilot, true)
  pilot.trace = undefined
  return hasMoved ? new Skill(runs, [trace], run.fps) : undefined
}

/** Works the jump key through one jump, by the heights that it is told of. */
class Presses {
  readonly #kind: ArcKind
  readonly #sampleTicks: number
  #ticks = 0
  /** The tick at which the body first began to fall. */
  #turnedAt = Infinity
  #isSpent = false

  constructor(kind: ArcKind, sampleTicks: number) {
    this.#kind = kind
    this.#sampleTicks = sampleTicks
  }

  isDown(isFalling: boolean): boolean {
    const tick = this.#ticks++
    if (this.#kind === 'hop') return tick < this.#sampleTicks
    if (isFalling) this.#turnedAt = Math.min(this.#turnedAt, tick)
    const samples = (tick - this.#turnedAt) / this.#sampleTicks
    this.#isSpent ||= this.#kind === 'jump' ? samples >= 0 : samples >= 3 && isFalling
    return !this.#isSpent && (samples < 0 || samples >= 1)
  }
}

/** What a trial jump does besides. */
interface Besides {
  /** Held until the body has left the ground. */
  running?: { push: Push; ground: Response }
  /** Takes each tick after that. */
  inAir?: () => Promise<unknown>
}

/** Jumps, and returns the arc if that lifts the body and lets it down again. */
export async function tryJump(pilot: Pilot, kind: ArcKind, { running, inAir }: Besides = {}): Promise<Arc | undefined> {
  const { walker, dt } = pilot
  const { keys, inputs, build, motion, run } = walker
  const floor = pilot.floor!.at(run.time)
  const from = walker.feet
  const [heights, presses]: [number[], boolean[]] = [[0], []]
  const key = new Presses(kind, motion.sampleTicks)
  let [apex, fall, stillFor] = [0, 0, 0]
  try {
    for (let time = 0; time < (apex > LIFTED * build.height ? LONGEST.flight : LIFT_OFF); time += dt) {
      const isUp = apex > build.height / 100
      presses.push(key.isDown(isUp && fall > 0))
      keys.hold('jump', presses.at(-1) ? inputs.jump : undefined)
      if (isUp) pilot.floor = undefined
      await (isUp && inAir ? inAir() : pilot.tick(running?.push, running?.ground))
      const height = walker.feet.y - floor.follow(from, run.time).y
      fall = (heights.at(-motion.sampleTicks) ?? 0) - height
      heights.push(height)
      apex = Math.max(apex, height)
      stillFor = Math.abs(fall) < build.height / 5000 ? stillFor + dt : 0
      const hasLanded = height < build.height / 100 || (height < apex / 4 && fall <= 0) || stillFor > LIFT_OFF
      if (apex > LIFTED * build.height && hasLanded) return new Arc(kind, heights, presses, run.fps)
    }
    return undefined
  } finally {
    keys.hold('jump', undefined)
    pilot.floor = floor
  }
}

/** Shares of a flight: for which a trial pushes, and that is recorded. */
const FLIGHT = { push: 0.35, recorded: 0.85 }

/** A jump during which `tick` takes each tick in the air. */
async function recordFlight(
  pilot: Pilot,
  arc: Arc,
  tick: () => Promise<unknown>,
  running?: Besides['running'],
): Promise<Trace> {
  const most = (FLIGHT.recorded * (arc.timeDownTo(0) - arc.delay)) / pilot.dt
  const trace: Trace = { velocity: running ? new Vector3() : await rest(pilot), ticks: [] }
  const { motion } = pilot.walker
  // It may or may not keep a deck's speed, which the first ticks show.
  let unseen = pilot.floor!.carrier && !running ? motion.sampleTicks : 0
  async function inAir() {
    if (unseen-- > 0) {
      await pilot.tick(undefined)
      trace.velocity.copy(motion.velocity)
      return
    }
    if (trace.ticks.length === 0 && running) trace.velocity.copy(pilot.velocity)
    pilot.trace = trace.ticks.length < most ? trace : undefined
    await tick()
  }
  await tryJump(pilot, arc.kind, { running, inAir })
  pilot.trace = undefined
  return trace
}

/** Finds how the body is steered in the air, by a jump from rest, and by a running one if that showed little. */
export async function tryAir(pilot: Pilot, skill: Skill, arc: Arc): Promise<void> {
  const { walker } = pilot
  const { run, build } = walker
  const flight = arc.timeDownTo(0) - arc.delay
  const way = roomiest(pilot, false)
  if (!way) return
  const isOnDeck = pilot.floor!.carrier !== undefined
  const trial = new Dash(pilot, isOnDeck ? { ...way, room: way.room / 2 } : way, FLIGHT.push * flight)
  skill.noteTrial('air', await recordFlight(pilot, arc, () => trial.tick()))
  if (isOnDeck || (skill.steers(flight) && skill.air.rate * flight > 2)) return

  // All of the floor's length may be needed.
  const floor = pilot.floor!.at(run.time)
  const { direction } = roomiest(pilot, false)!.push
  const lacking = 2 * skill.pace * flight - roomAhead(pilot, direction)
  const back = clamp(lacking, 0, roomAhead(pilot, direction.clone().negate()) - build.radius / 2)
  await pilot.stepTo(floor, walker.feet.addScaledVector(direction, -Math.max(0, back)), skill.ground, build.radius / 2)

  const push = pushToward(pilot.footwork.pushes(), direction)
  const [from, room] = [walker.feet, roomAhead(pilot, push.direction)]
  function isSafe() {
    const speed = advance(skill.ground, pilot.velocity.clone(), push, 3 * pilot.dt).length()
    return walker.feet.distanceTo(from) + 1.1 * speed * (flight + 3 * pilot.dt) + skidOf(skill.ground, speed) < room
  }
  const least = Math.ceil(STEADY / pilot.dt / 3)
  let ticks = 0
  for (
    ;
    isSafe() && ticks * pilot.dt < LONGEST.push && (ticks < least || pilot.velocity.length() < 0.8 * skill.pace);
    ticks++
  )
    await pilot.tick(push, skill.ground)
  if (ticks === 0 || pilot.velocity.length() < skill.pace / 5) return
  // A key that is held may be what keeps the speed up.
  const heldUntil = skill.steers(flight) ? 0 : run.time + flight / 2
  const tick = () => pilot.tick(run.time < heldUntil ? push : undefined)
  skill.noteTrial('air', await recordFlight(pilot, arc, tick, { push, ground: skill.ground }))
}
