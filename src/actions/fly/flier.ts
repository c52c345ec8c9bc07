import { Vector3 } from 'three'
import type { Input } from '../../drivers/controls.ts'
import { Failure } from '../../drivers/failure.ts'
import { bodyOf } from '../../drivers/locate.ts'
import type { Run } from '../../drivers/run.ts'
import { place } from '../../text/wording.ts'
import { remark } from '../action.ts'
import { Airspace } from './airspace.ts'
import type { Goal } from './goal.ts'
import { measureSize, sizeBySpeed, type Size } from './size.ts'

/** Flies one body. It keeps what it has learnt of the game. */
export interface Pilot {
  /** Takes the body to the goal, or throws. It ticks through `flier.tick`. */
  fly(goal: Goal, options: { stop: boolean }): Promise<void>
  /** The tightest circle that the body can fly, as a radius. Zero if it can stop. */
  readonly circle: number
  /** How fast the body goes. Zero until that has been measured. */
  readonly pace: number
  /** What makes the body hard to fly, as a clause for a failure. */
  readonly trouble: string | undefined
  /** For a body that can aim only by flying: queues this tick's input to keep its nose on a point. */
  pointAt?(point: Vector3): void
}

/** Seconds between looks at the scene. */
const LOOK_EVERY = 0.3
/** A step is a teleport if the body would need so many seconds for it. */
const LEAP = 0.25
/** Unless it is about where the body was going, as after a frame that took long. */
const LONG_FRAME = { seconds: 2, angle: 0.6 }
const MOST_RESETS = 3

/** The body that flies, and what it knows of its surroundings. One for each load of the page. */
export class Flier {
  readonly run: Run
  readonly airspace: Airspace
  readonly pilot: Pilot
  /** Of the body's middle. */
  position = new Vector3()
  velocity = new Vector3()
  /** Seconds since the body last moved, in this flight. */
  stillFor = 0
  /** Counts the looks at the scene. */
  looks = 0
  /** Where the body was each time that the game put it elsewhere, in this flight. */
  resets: { from: Vector3; to: Vector3; beside: string | undefined }[] = []
  /** May end the flight, by throwing. */
  afterTick: (() => void) | undefined
  readonly #held = new Set<Input>()
  #drawnSize: Size | undefined
  #goal: Goal | undefined
  #lookedAt = 0

  constructor(run: Run, createPilot: (flier: Flier) => Pilot) {
    this.run = run
    this.airspace = new Airspace(run)
    this.pilot = createPilot(this)
  }

  get size(): Size {
    return this.#drawnSize ?? sizeBySpeed(this.pilot.pace, this.pilot.circle === 0)
  }

  get speed(): number {
    return this.velocity.length()
  }

  /** Notes where the body is, and how large. */
  find(): void {
    this.#drawnSize = measureSize(this.run)
    this.observe()
  }

  setOff(goal: Goal): void {
    const { airspace } = this
    this.#goal = goal
    this.resets = []
    this.stillFor = 0
    airspace.barriers = []
    airspace.avoidsSeeThrough = true
    airspace.hasMetSeeThrough = false
    airspace.isExempt = (object, instance) => goal.exempts(object, instance)
    this.look()
  }

  observe(): void {
    const { position, object, instance } = bodyOf(this.run)
    this.position = position.clone().setY(position.y + this.size.lift)
    if (object) this.velocity = this.run.motions.ofObject(object, instance)
  }

  look(): void {
    const { position, velocity, size } = this
    this.airspace.look({ position, velocity, radius: size.radius })
    this.#goal?.redraw()
    this.#lookedAt = this.run.time
    this.looks++
  }

  async tick(): Promise<void> {
    const { run, position: from, velocity, speed } = this
    await run.step()
    this.observe()
    const { pace } = this.pilot
    const leap = Math.max(2 * this.size.radius, LEAP * Math.max(pace, speed))
    const step = this.position.clone().sub(from)
    const isLongFrame = step.length() < LONG_FRAME.seconds * speed && step.angleTo(velocity) < LONG_FRAME.angle
    const wasTeleported = pace > 0 && step.length() > leap && !isLongFrame
    this.stillFor = from.equals(this.position) ? this.stillFor + 1 / run.fps : 0
    this.#goal?.update(wasTeleported)
    if (wasTeleported) this.#noteReset(from)
    this.afterTick?.()
    if (wasTeleported || run.time - this.#lookedAt >= LOOK_EVERY) this.look()
  }

  /** Holds these inputs and no others of its own. One that the test itself holds down is left alone. */
  hold(inputs: (Input | undefined)[]): void {
    const { hands } = this.run
    for (const input of this.#held) {
      if (inputs.includes(input)) continue
      hands.up(input)
      this.#held.delete(input)
    }
    for (const input of inputs) {
      if (input === undefined || hands.held.has(input)) continue
      hands.down(input)
      this.#held.add(input)
    }
  }

  /** Names what the body may have hit at a point. */
  besideAt(point: Vector3): string | undefined {
    return this.airspace.roomAt(point, this.#near, 0) < this.#near ? this.airspace.nearestName : undefined
  }

  get #near(): number {
    return 2 * this.size.radius + 0.1 * this.pilot.pace
  }

  #noteReset(from: Vector3) {
    const { position: to } = this
    const near = this.#near
    const beside = this.besideAt(from)
    remark(this.run, `the game moved the body from ${place(from)} to ${place(to)}`)
    const isLikeThis = (reset: { to: Vector3 }) => reset.to.distanceTo(to) < near
    this.resets.push({ from, to, beside })
    if (this.resets.filter(isLikeThis).length < MOST_RESETS) return
    throw new Failure('reset', `the game put the body back at ${place(to)} ${MOST_RESETS} times`, {
      subject: beside,
      details: this.resets
        .filter(isLikeThis)
        .map(
          (reset) =>
            `from ${place(reset.from)}, ${reset.beside ? `beside ${reset.beside}` : 'near nothing that is drawn'}`,
        ),
    })
  }
}
