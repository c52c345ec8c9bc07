import type { Vector3 } from 'three'
import { clamp, wrap, yawOf } from '../../../drivers/aim/angles.ts'
import type { Input } from '../../../drivers/controls.ts'
import type { Run } from '../../../drivers/run.ts'
import { Bearings } from '../bearings.ts'
import type { Destination } from '../destination.ts'
import { along, type Footwork } from '../footwork.ts'
import type { Keys } from '../keys.ts'
import { Leg, type LegOptions } from '../leg.ts'
import type { Motion } from '../motion.ts'
import type { Course, Steering } from '../steering.ts'
import { Turning } from '../turning.ts'
import type { Walker } from '../walker.ts'
import type { WayOfMoving } from './way.ts'

interface DriveKeys {
  forward: Input
  back?: Input
  turnLeft: Input
  turnRight: Input
}

const SHORT_LAG = 0.05
/** Further off its course than this, in radians, a body that can turn on the spot does so. */
const ABOUT = 1.2
/** A car backs up until it is this near its course. */
const LINED_UP = 0.45
/** It reverses to the end of a route that is this far round. */
const BEHIND = 2.3
/** The share of its top speed below which a car no longer steers well. */
const CRAWL = 0.5

export const driving: WayOfMoving<DriveKeys> = {
  recognises: (move) => typeof move === 'object' && move !== null && ('turnLeft' in move || 'turnRight' in move),
  inputs: { required: ['forward', 'turnLeft', 'turnRight'], optional: ['back', 'run', 'jump', 'left', 'right'] },
  create: (walker, names) => new Drive(walker, names),
}

/** Steers by a throttle and two turn keys: a tank, which turns on the spot, or a vehicle, which must be moving. */
class Drive implements Steering {
  pushing = false
  readonly mustTurn = true
  readonly #walker: Walker
  readonly #run: Run
  readonly #names: DriveKeys
  readonly #keys: Keys
  readonly #motion: Motion
  readonly #bearings: Bearings
  readonly #turning: Turning
  #throttle = 0
  #turn = 0
  /** Ticks for which the throttle has been as it is. */
  #steadyFor = 0
  #frame = -1
  /** Where a three-point turn began to back up. */
  #backing: Vector3 | undefined

  constructor(walker: Walker, names: DriveKeys) {
    const { run, keys, motion } = walker
    this.#walker = walker
    this.#run = run
    this.#names = names
    this.#keys = keys
    this.#motion = motion
    this.#bearings = new Bearings(run, { frames: ['body', 'camera'], hands: [1], lags: [0], snap: Math.PI / 4 })
    this.#turning = new Turning(motion.sampleTicks, run.fps)
  }

  get circle(): number {
    const { pivots, circle } = this.#turning
    return pivots ? 0 : circle
  }

  get turnRate(): number {
    return (this.#turning.pivots && this.#turning.rate) || Infinity
  }

  async prepare(): Promise<void> {}

  travel(destination: Destination, options: LegOptions): Promise<void> {
    return new Leg(this.#walker, this, destination, options).travel()
  }

  get footwork(): Footwork {
    const heading = () => along(this.#bearings.forward())
    let turn = 0
    return {
      pushes: () =>
        (this.#names.back === undefined ? [1] : [1, -1]).map((sign) => ({
          direction: heading().multiplyScalar(sign),
          isDiagonal: false,
        })),
      press: (push, isSteady = false) => {
        this.#press(Math.sign(push?.direction.dot(heading()) ?? 0), turn, isSteady)
        turn = 0
      },
      face: (direction) => {
        const off = wrap(yawOf(direction) - this.#bearings.forward())
        turn = this.#turnFor(off, 0)
        return turn === 0 && Math.abs(off) < LINED_UP / 4 ? 0 : Math.abs(off)
      },
      turns: true,
    }
  }

  steer(course: Course): void {
    const heading = this.#bearings.forward()
    // Models face along any of their axes, and only a move tells which.
    if (!this.#bearings.isKnown) return this.#press(1, 0, true)
    const { velocity, top, lag } = this.#motion
    const turning = this.#turning
    const speed = velocity.dot(along(heading))
    const off = wrap(yawOf(course.direction) - heading)
    const isJustBehind = course.ends && Math.abs(off) > BEHIND && this.circle > 0 && this.#names.back !== undefined
    if (isJustBehind)
      return this.#press(-speed > course.speed ? 0 : -1, this.#turnFor(wrap(off + Math.PI), speed), speed <= 0)
    if (this.#backsUp(course, heading, off, speed)) return this.#press(-1, this.#turnFor(off, speed), speed <= 0)

    // A body that slides points past its course, so that its thrust takes out the slide.
    const slide = lag > SHORT_LAG && speed > top / 5 ? wrap(heading - yawOf(velocity)) : 0
    const astray = wrap(yawOf(course.direction) - yawOf(velocity))
    const error = off + clamp(astray * Math.min(1, 4 * Math.abs(slide)), -0.7, 0.7)
    const swing = 1 - Math.cos(Math.min(Math.abs(off), Math.PI / 2))
    const rate = turning.rate || 2
    let most = Math.min(course.speed, (rate * course.room) / swing || Infinity)
    if (course.ends) most = Math.min(most, (rate * course.distance) / (2 * Math.abs(Math.sin(off))))
    // Slowing down tightens the turn of some vehicles and not of others, and none steers well at a standstill.
    if (!turning.pivots) most = Math.min(course.speed, this.#motion.hasPace ? Math.max(most, CRAWL * top) : Infinity)
    else if (Math.abs(off) > ABOUT) most = 0
    const brakes = lag > SHORT_LAG && speed > 1.1 * most + this.#motion.crawl
    const throttle = most > 0 && speed <= most ? 1 : brakes ? -1 : 0
    this.#press(throttle, this.#turnFor(error, speed), throttle > 0)
  }

  brake(): boolean {
    const { velocity, lag } = this.#motion
    const speed = velocity.dot(along(this.#bearings.forward()))
    const isWorth = lag > SHORT_LAG && Math.abs(speed) > this.#motion.crawl
    this.#backing = undefined
    this.#press(isWorth ? -Math.sign(speed) : 0, 0, false)
    return this.#throttle !== 0
  }

  shake(direction: Vector3, attempt: number): void {
    const off = wrap(yawOf(direction) - this.#bearings.forward())
    const backs = this.#names.back !== undefined && !this.#backing && attempt % 4 < 3
    const swerve = attempt === 0 ? off : attempt % 2 ? 1 : -1
    this.#press(
      backs ? -1 : 1,
      this.#bearings.isKnown || !backs ? this.#turnFor(swerve, backs ? -Infinity : 0) : 0,
      true,
    )
  }

  learn(): void {
    const { frame, fps } = this.#run
    const { velocity, lag } = this.#motion
    if (frame !== this.#frame + 1) this.#turning.forget()
    this.#frame = frame
    // In a turn the body may be sliding, and at a crawl it may be scraping along a wall.
    if (Math.abs(this.#turning.spin) * lag > 0.25 || this.#motion.speed < this.#motion.top / 2) this.#steadyFor = 0
    const hasSettled = ++this.#steadyFor > (0.1 + 2 * lag) * fps || !this.#bearings.isKnown
    if (this.pushing && hasSettled) this.#bearings.learn(this.#throttle > 0 ? 0 : Math.PI, velocity)
    const heading = this.#bearings.forward()
    const speed = velocity.dot(along(heading))
    this.#turning.learn(this.#bearings.frameYaw, this.#turn, speed, !this.pushing, this.#walker.build.radius / 2)
  }

  release(): void {
    this.#backing = undefined
    this.#press(0, 0, false)
  }

  /** A car makes a three-point turn if a wall is in the way of its circle, or the end of its route is inside it. */
  #backsUp({ ends, distance }: Course, heading: number, off: number, speed: number): boolean {
    const { circle } = this
    const { position, grip } = this.#motion
    if (circle === 0 || this.#names.back === undefined) return false
    const stopping = (speed * speed) / (2 * grip) + circle / 10
    if (this.#backing) {
      const isDone = Math.abs(off) < LINED_UP || position.distanceTo(this.#backing) > 1.6 * circle
      const isBlocked = speed < 0 && this.#walker.clearance(along(heading).negate(), stopping) < stopping
      if (isDone || isBlocked) this.#backing = undefined
    } else if (Math.abs(off) > 1.5 * LINED_UP && speed >= 0) {
      const isInside = ends && distance < 1.8 * circle * Math.abs(Math.sin(off))
      const isBlocked = this.#walker.clearance(along(heading + Math.sign(off) * 0.15), stopping) < stopping
      if (isInside || isBlocked) this.#backing = position.clone()
    }
    return this.#backing !== undefined
  }

  /** The key that brings the heading to rest at `error` to the left. */
  #turnFor(error: number, speed: number): number {
    const { spin, lag, rate } = this.#turning
    const left = error - spin * lag
    if (Math.abs(left) < Math.max(0.01, (0.6 * rate) / this.#run.fps)) return 0
    return Math.sign(left) * this.#turning.hand(speed < -this.#motion.top / 20)
  }

  #press(throttle: number, turn: number, pushing: boolean) {
    const { forward, back, turnLeft, turnRight } = this.#names
    if (throttle < 0 && back === undefined) throttle = 0
    if (throttle !== this.#throttle) this.#steadyFor = 0
    this.#throttle = throttle
    this.#turn = turn
    this.pushing = pushing && throttle !== 0
    this.#keys.hold('ahead', throttle > 0 ? forward : throttle < 0 ? back : undefined)
    this.#keys.hold('aside', turn > 0 ? turnLeft : turn < 0 ? turnRight : undefined)
  }
}
