import { Vector3 } from 'three'
import type { Input } from '../../../drivers/controls.ts'
import type { Flier } from '../flier.ts'
import { Bearings } from './bearings.ts'
import { Thruster, type Thrust } from './thruster.ts'

export interface HoverKeys {
  forward: Input
  back?: Input
  left: Input
  right: Input
  up: Input
  down: Input
}

/** In seconds: how often the keys are chosen, half of a trial press, and how long a key is given to show. */
const STEP = 1 / 60
const HALF_PRESS = 1 / 15
const PATIENCE = 0.6
/** From rest, inertia takes a body three times as far in the second half of a press as in the first. */
const SNAPPY = 1.7
/** Seconds in which a hovering body makes up the height that it has lost. */
const HOVERING = 0.4
/** Seconds for which the keys have to be the same, before a push is put down to them. */
const STEADY = 0.06

/** Works the keys of a body that hovers, so that it goes at the velocity that is asked for. */
export class Helm {
  /** The keys that did nothing when they were tried. */
  readonly deadKeys = new Set<keyof HoverKeys>()
  readonly #flier: Flier
  readonly #keys: HoverKeys
  readonly #bearings: Bearings
  readonly #ticks: number
  #lift: Thruster | undefined
  #ahead: Thruster | undefined
  #aside: Thruster | undefined
  /** -1 if `up` goes down. */
  #upward = 1
  /** Where it hovers while it is being measured. */
  #height = 0
  #last = { position: new Vector3(), velocity: new Vector3(), frame: -Infinity, forward: 0, right: 0, since: 0 }

  constructor(flier: Flier, keys: HoverKeys) {
    this.#flier = flier
    this.#keys = keys
    this.#bearings = new Bearings(flier.run)
    this.#ticks = Math.max(1, Math.round(STEP * flier.run.fps))
  }

  get knowsLift(): boolean {
    return this.#lift !== undefined
  }

  get knowsLevel(): boolean {
    return this.#ahead !== undefined
  }

  get pace(): number {
    return this.#ahead?.pace ?? 0
  }

  /** The most that the keys can speed the body up or slow it down, in a direction of unit length. */
  accelerationAlong({ x, y, z }: Vector3): number {
    const level = Math.min(this.#ahead!.acceleration, this.#aside!.acceleration)
    return Math.min(level / Math.hypot(x, z), (this.#lift?.acceleration ?? level) / Math.abs(y))
  }

  /** `down` is tried only if `up` fails, since under gravity it could be a crash. */
  async measureLift(): Promise<void> {
    for (const [key, sign] of [
      ['up', 1],
      ['down', -1],
    ] as const) {
      const trial = await this.#try(key, 'vertical')
      if (!trial) continue
      this.#upward = sign * Math.sign(trial.push.y)
      this.#lift = new Thruster(trial)
      return this.keepHeight()
    }
  }

  /** Has `hover` keep to the present height, or to one just clear of the ground. */
  keepHeight(): void {
    const { airspace, position, size } = this.#flier
    const isLow = airspace.roomAt(position, 2 * size.radius) < 2 * size.radius && airspace.nearest.y < position.y
    this.#height = position.y + (isLow ? size.radius : 0)
  }

  /** Queues the keys that keep the body where it is, while something else is being measured. */
  hover(also?: Input): void {
    const climb = this.#lift ? (this.#height - this.#flier.position.y) / HOVERING : 0
    this.push(new Vector3(0, climb, 0), also)
  }

  async measureLevel(): Promise<void> {
    const pair = async (along: 'forward' | 'right', against: 'back' | 'left') => {
      const trials = []
      for (const [key, sign] of [
        [along, 1],
        [against, -1],
      ] as const) {
        const trial = await this.#try(key, 'level')
        if (trial) this.#bearings.note(trial.push, along === 'forward' ? sign : 0, along === 'right' ? sign : 0)
        trials.push(trial)
      }
      return weaker(trials[0], trials[1])
    }
    const ahead = await pair('forward', 'back')
    const aside = await pair('right', 'left')
    const either = ahead ?? aside
    if (!either) return
    this.#ahead = new Thruster(ahead ?? either)
    this.#aside = new Thruster(aside ?? either)
  }

  /** Holds the keys for one step toward a velocity. */
  async go(wanted: Vector3): Promise<void> {
    this.push(wanted)
    for (let tick = 0; tick < this.#ticks; tick++) await this.#flier.tick()
  }

  /** Queues the keys for a velocity, on the axes that have been measured. */
  push(wanted: Vector3, also?: Input): void {
    const { run, position, velocity } = this.#flier
    const keys = this.#keys
    const last = this.#last
    const isNext = run.frame - last.frame <= this.#ticks
    const moved = isNext ? position.clone().sub(last.position) : new Vector3()
    const seconds = (isNext ? Math.max(1, run.frame - last.frame) : this.#ticks) / run.fps
    if (isNext) this.#learn(moved, seconds)

    const axes = this.#bearings.axes
    const choose = (thruster: Thruster | undefined, axis: Vector3) =>
      thruster?.choose(wanted.dot(axis), velocity.dot(axis), moved.dot(axis), seconds) ?? 0
    const forward = Math.max(choose(this.#ahead, axes.forward), keys.back === undefined ? 0 : -1)
    const right = choose(this.#aside, axes.right)
    const up = choose(this.#lift, new Vector3(0, this.#upward, 0))
    const keyFor = (sign: number, along: Input, against?: Input) => (sign > 0 ? along : sign < 0 ? against : undefined)
    this.#flier.hold([
      keyFor(forward, keys.forward, keys.back),
      keyFor(right, keys.right, keys.left),
      keyFor(up, keys.up, keys.down),
      also,
    ])
    const since = isNext && forward === last.forward && right === last.right ? last.since : run.time
    this.#last = { position, velocity, frame: run.frame, forward, right, since }
  }

  #learn(moved: Vector3, seconds: number) {
    const { run, velocity } = this.#flier
    const { forward, right, since } = this.#last
    if (!this.#ahead || (!forward && !right) || run.time - since < STEADY) return
    const push = (this.#ahead.isSnappy ? moved : velocity.clone().sub(this.#last.velocity)).clone().setY(0)
    const expected = (this.#ahead.isSnappy ? this.#ahead.pace : this.#ahead.acceleration) * seconds
    // Less is a body at its top speed or against a wall, and more is a knock.
    if (push.length() > 0.5 * expected && push.length() < 4 * expected) this.#bearings.note(push, forward, right)
  }

  /** Presses a key for a moment, and sees how the body's course changes. */
  async #try(key: keyof HoverKeys, plane: 'vertical' | 'level'): Promise<Trial | undefined> {
    const flier = this.#flier
    const input = this.#keys[key]
    if (input === undefined) return undefined
    const { fps } = flier.run
    const ticks = Math.max(2, Math.round(HALF_PRESS * fps))
    const half = ticks / fps
    const inPlane = (vector: Vector3) => (plane === 'level' ? vector.setY(0) : vector.setX(0).setZ(0))
    const stride = async (held: Input | undefined) => {
      const from = flier.position
      for (let tick = 0; tick < ticks; tick++) {
        if (plane === 'level') this.hover(held)
        else flier.hold([held])
        await flier.tick()
      }
      return inPlane(flier.position.clone().sub(from))
    }

    let drift = await stride(undefined)
    // By how much gravity changes each stride.
    const fall = plane === 'vertical' ? (await stride(undefined)).sub(drift) : new Vector3()
    drift.add(fall)
    for (let waited = 0; waited < PATIENCE; waited += 2 * half) {
      const strides = [await stride(input), await stride(input)]
      const [first, second] = strides.map((each, i) =>
        each
          .clone()
          .sub(drift)
          .addScaledVector(fall, -(i + 1)),
      )
      if (second.length() <= Math.max(1e-9, 0.05 * drift.length())) {
        drift = strides[1]
        continue
      }
      this.deadKeys.delete(key)
      // What goes along with the body shows only while it moves.
      flier.look()
      const isSnappy = second.length() < SNAPPY * first.length()
      const gained = second.length() - first.length()
      const strength = isSnappy ? second.length() / half : Math.max(gained / 10, gained - fall.length()) / half ** 2
      return { push: second, isSnappy, strength }
    }
    this.deadKeys.add(key)
    return undefined
  }
}

interface Trial extends Thrust {
  push: Vector3
}

/** The first trial began nearer to rest, so it tells the kind. */
function weaker(first: Thrust | undefined, second: Thrust | undefined): Thrust | undefined {
  if (!first || !second || first.isSnappy !== second.isSnappy) return first ?? second
  return first.strength <= second.strength ? first : second
}
