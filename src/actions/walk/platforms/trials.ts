// Jumps that show the arc, and how the body is steered in the air.

import { Vector3 } from 'three'
import { clamp } from '../../../drivers/aim/angles.ts'
import { pushToward, type Push } from '../footwork.ts'
import { Arc, type ArcKind } from './arc.ts'
import { Dash, rest, roomAhead, roomiest } from './dashes.ts'
import type { Trace } from './fit.ts'
import type { Pilot } from './pilot.ts'
import { advance, skidOf, type Response } from './response.ts'
import type { Skill } from './skill.ts'

/** In seconds. */
const LONGEST = { runUp: 2.5, flight: 5 }
/** Seconds that a jump is given to lift the body, and the share of its height that counts as lifted. */
const LIFT_OFF = 0.35
const LIFTED = 1 / 12

/** Works the jump key through one jump, by the heights that it is told of. */
class Presses {
  readonly #kind: ArcKind
  readonly #sample: number
  #moves = 0
  /** The move at which the body first began to fall. */
  #turnedAt = Infinity
  #isSpent = false

  constructor(kind: ArcKind, sample: number) {
    this.#kind = kind
    this.#sample = sample
  }

  isDown(isFalling: boolean): boolean {
    const move = this.#moves++
    if (this.#kind === 'hop') return move < this.#sample
    if (isFalling) this.#turnedAt = Math.min(this.#turnedAt, move)
    const samples = (move - this.#turnedAt) / this.#sample
    this.#isSpent ||= this.#kind === 'jump' ? samples >= 0 : samples >= 3 && isFalling
    return !this.#isSpent && (samples < 0 || samples >= 1)
  }
}

/** What a trial jump does besides. */
interface Besides {
  /** Held until the body has left the ground. */
  running?: { push: Push; ground: Response }
  /** Takes each move after that. */
  inAir?: () => Promise<unknown>
}

/** Jumps, and returns the arc if that lifts the body and lets it down again. */
export async function tryJump(pilot: Pilot, kind: ArcKind, { running, inAir }: Besides = {}): Promise<Arc | undefined> {
  const { walker, dt } = pilot
  const { keys, inputs, build, run } = walker
  const floor = pilot.floor!.at(run.time)
  const from = walker.feet
  const [heights, presses]: [number[], boolean[]] = [[0], []]
  const key = new Presses(kind, pilot.sample)
  let [apex, fall, stillFor] = [0, 0, 0]
  try {
    for (let time = 0; time < (apex > LIFTED * build.height ? LONGEST.flight : LIFT_OFF); time += dt) {
      const isUp = apex > build.height / 100
      presses.push(key.isDown(isUp && fall > 0))
      keys.hold('jump', presses.at(-1) ? inputs.jump : undefined)
      if (isUp) pilot.floor = undefined
      await (isUp && inAir ? inAir() : pilot.move(running?.push, running?.ground))
      const height = walker.feet.y - floor.follow(from, run.time).y
      fall = (heights.at(-pilot.sample) ?? 0) - height
      heights.push(height)
      apex = Math.max(apex, height)
      stillFor = Math.abs(fall) < build.height / 5000 ? stillFor + dt : 0
      const hasLanded = height < build.height / 100 || (height < apex / 4 && fall <= 0) || stillFor > LIFT_OFF
      if (apex > LIFTED * build.height && hasLanded) return new Arc(kind, heights, presses, pilot.fps)
    }
    return undefined
  } finally {
    keys.hold('jump', undefined)
    pilot.floor = floor
  }
}

/** Shares of a flight: for which a trial pushes, and that is recorded. */
const FLIGHT = { push: 0.35, recorded: 0.85 }

/** A jump during which `move` takes each move in the air. */
async function recordFlight(
  pilot: Pilot,
  arc: Arc,
  move: () => Promise<unknown>,
  running?: Besides['running'],
): Promise<Trace> {
  const most = (FLIGHT.recorded * (arc.timeDownTo(0) - arc.delay)) / pilot.dt
  const trace: Trace = { velocity: running ? new Vector3() : await rest(pilot), moves: [] }
  const { motion } = pilot.walker
  // It may or may not keep a deck's speed, which the first moves show.
  let unseen = pilot.floor!.carrier && !running ? pilot.sample : 0
  async function inAir() {
    if (unseen-- > 0) {
      await pilot.move(undefined)
      trace.velocity.copy(motion.velocity)
      return
    }
    if (trace.moves.length === 0 && running) trace.velocity.copy(pilot.velocity)
    pilot.trace = trace.moves.length < most ? trace : undefined
    await move()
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
  skill.noteTrial('air', await recordFlight(pilot, arc, () => trial.move()))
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
  const least = pilot.sample
  let moves = 0
  for (
    ;
    isSafe() && moves * pilot.dt < LONGEST.runUp && (moves < least || pilot.velocity.length() < 0.8 * skill.pace);
    moves++
  )
    await pilot.move(push, skill.ground)
  if (moves === 0 || pilot.velocity.length() < skill.pace / 5) return
  // A key that is held may be what keeps the speed up.
  const heldUntil = skill.steers(flight) ? 0 : run.time + flight / 2
  const move = () => pilot.move(run.time < heldUntil ? push : undefined)
  skill.noteTrial('air', await recordFlight(pilot, arc, move, { push, ground: skill.ground }))
}
