import { Vector3 } from 'three'
import { wrap, yawOf } from '../../../drivers/aim/angles.ts'
import { isFirstPerson } from '../../../drivers/aim/body.ts'
import { lookOf, type Look } from '../../../drivers/aim/look.ts'
import type { Input } from '../../../drivers/controls.ts'
import { lockedElement } from '../../../drivers/elements.ts'
import { isFinal, toFailure } from '../../../drivers/failure.ts'
import type { Run } from '../../../drivers/run.ts'
import { Bearings } from '../bearings.ts'
import type { Destination } from '../destination.ts'
import type { Keys } from '../keys.ts'
import { Leg, type LegOptions } from '../leg.ts'
import type { Motion } from '../motion.ts'
import type { Course, Steering } from '../steering.ts'
import type { Walker } from '../walker.ts'
import type { WayOfMoving } from './way.ts'

interface StrafeKeys {
  forward: Input
  back?: Input
  left: Input
  right: Input
}

const EIGHTH = Math.PI / 4
/** A body with less lag than this stops by itself. */
const SHORT_LAG = 0.05
/** The view starts to turn this many radians off the course, and stops this near it. */
const ASKEW = 0.15
const FACED = 0.02
const UP = new Vector3(0, 1, 0)
/** To the left of the way that is blocked: along the snag on either side, then away from it. */
const SHAKES = [1.3, -1.3, 2.4, -2.4]

export const strafing: WayOfMoving<StrafeKeys> = {
  recognises: (move) => typeof move === 'object' && move !== null && !Array.isArray(move),
  inputs: { required: ['forward', 'left', 'right'], optional: ['back', 'run', 'jump'] },
  create: (walker, names) => new Strafe(walker, names),
}

/** Steers by four keys that each move the body one way, and looks where it is going if the view turns. */
class Strafe implements Steering {
  readonly circle = 0
  readonly turnRate = Infinity
  readonly mustTurn = false
  trouble: string | undefined
  readonly #walker: Walker
  readonly #run: Run
  readonly #names: StrafeKeys
  readonly #keys: Keys
  readonly #motion: Motion
  readonly #bearings: Bearings
  #look: Look | undefined
  #levels = false
  #isTurning = false
  /** Eighths of a turn to the left of the forward key. */
  #held: number | undefined
  #braking = false
  /** How far the eight ways have taken the body to the left of its course. */
  #veer = 0

  constructor(walker: Walker, names: StrafeKeys) {
    const { run, keys, motion } = walker
    this.#walker = walker
    this.#run = run
    this.#names = names
    this.#keys = keys
    this.#motion = motion
    this.#bearings = new Bearings(run, {
      frames: ['camera', 'body', 'world'],
      hands: [1, -1],
      lags: [0, 0.04, 0.12, 0.3, 1],
      snap: 0.2,
    })
  }

  get pushing(): boolean {
    return this.#held !== undefined && !this.#braking
  }

  /** Keys alone will do, so a view that does not turn is no failure, and is not tried again. */
  async prepare(): Promise<void> {
    const look = lookOf(this.#run)
    this.#levels = isFirstPerson(this.#run)
    const isLocked = lockedElement(this.#run)
    const isExpected = this.#levels || isLocked || this.#run.definition.controls?.look === 'pointer-lock'
    const turns = look.kind === 'pointer-lock' ? isExpected : look.kind === 'drag' && this.#levels
    this.#look = undefined
    if (!turns || (this.trouble && !isLocked)) return
    try {
      await look.prepare()
      this.#look = look
    } catch (thrown) {
      if (isFinal(thrown) || this.#run.ended) throw thrown
      this.trouble = toFailure(thrown).reason
    }
  }

  travel(destination: Destination, options: LegOptions): Promise<void> {
    return new Leg(this.#walker, this, destination, options).travel()
  }

  steer({ direction, speed, room, distance }: Course): void {
    const { velocity, top, lag } = this.#motion
    const along = velocity.dot(direction)
    const throttle = along <= speed ? 1 : along > 1.1 * speed && lag > SHORT_LAG ? -1 : 0
    const slip = velocity.clone().addScaledVector(direction, -along)
    const push = direction.clone().multiplyScalar(throttle)
    if (top > 0 && lag > SHORT_LAG) push.addScaledVector(slip, -Math.min(5, lag / 0.1) / top)
    this.#push(push.length() > 0.3 ? yawOf(push) : undefined, Math.min(room, distance) / 3)
    this.#braking = throttle < 1
    this.#face(direction)
  }

  /** The keys make up for a small angle, and a mouse move on every tick would cost more than all the rest of steering. */
  #face(direction: Vector3) {
    const look = this.#look
    if (!look) return
    const heading = look.heading()
    const rise = this.#levels ? 0 : heading.y
    const off = Math.hypot(wrap(yawOf(direction) - yawOf(heading)), look.pitches ? heading.y - rise : 0)
    this.#isTurning = off > (this.#isTurning ? FACED : ASKEW)
    if (this.#isTurning)
      look.toward(
        direction
          .clone()
          .multiplyScalar(Math.sqrt(1 - rise ** 2))
          .setY(rise),
      )
  }

  brake(): boolean {
    const { velocity, speed, lag, crawl } = this.#motion
    const isWorth = lag > SHORT_LAG && speed > crawl
    this.#push(isWorth ? yawOf(velocity) + Math.PI : undefined, 0)
    this.#braking = true
    this.#look?.release()
    return this.#held !== undefined
  }

  shake(direction: Vector3, attempt: number): void {
    this.#push(yawOf(direction.clone().applyAxisAngle(UP, SHAKES[attempt % SHAKES.length])), 0)
    this.#braking = false
  }

  learn(): void {
    this.#bearings.learn(this.#held === undefined ? undefined : this.#held * EIGHTH, this.#motion.velocity)
  }

  release(): void {
    this.#push(undefined, 0)
    this.#look?.release()
  }

  /** Between two of the eight ways it takes turns, changing only when the body has veered by `leeway`. */
  #push(yaw: number | undefined, leeway: number) {
    const { forward, back, left, right } = this.#names
    const ahead = this.#bearings.forward()
    let way: number | undefined
    if (yaw !== undefined) {
      const wanted = wrap(yaw - ahead) * this.#bearings.hand
      const off = (eighths: number) => wrap(eighths * EIGHTH - wanted)
      const [lower, upper] = [Math.floor(wanted / EIGHTH), Math.ceil(wanted / EIGHTH)]
      const stride = this.#motion.speed / this.#run.fps
      const veerBy = (eighths: number) => Math.abs(this.#veer + Math.sin(off(eighths)) * stride)
      const held = this.#held
      if (held !== undefined && Math.abs(off(held)) < 0.8 * EIGHTH && veerBy(held) < leeway) way = held
      else if (leeway === 0 || stride === 0) way = Math.round(wanted / EIGHTH)
      else way = veerBy(lower) < veerBy(upper) ? lower : upper
      this.#veer = leeway > 0 ? this.#veer + Math.sin(off(way)) * stride : 0
    }
    const [cos, sin] = way === undefined ? [0, 0] : [Math.cos(way * EIGHTH), Math.sin(way * EIGHTH)]
    const aside = sin > 0.5 ? left : sin < -0.5 ? right : undefined
    this.#keys.hold('ahead', cos > 0.5 ? forward : cos < -0.5 ? back : undefined)
    this.#keys.hold('aside', aside)
    // With no back key, only the sideways part of a backward way is pushed.
    this.#held = cos < -0.5 && back === undefined ? (aside && 2 * Math.sign(sin)) || undefined : way
  }
}
