import { Box3, Vector3 } from 'three'
import { wrap, yawOf } from '../../../drivers/aim/angles.ts'
import { isFirstPerson } from '../../../drivers/aim/body.ts'
import { lookOf, type Look } from '../../../drivers/aim/look.ts'
import type { Input } from '../../../drivers/controls.ts'
import { lockedElement } from '../../../drivers/elements.ts'
import { isFinal, toFailure } from '../../../drivers/failure.ts'
import type { Run } from '../../../drivers/run.ts'
import { Bearings } from '../bearings.ts'
import type { Destination } from '../destination.ts'
import { along, type Footwork, type Push } from '../footwork.ts'
import type { Keys } from '../keys.ts'
import type { Axes, Axis } from '../lane.ts'
import { Leg, type LegOptions } from '../leg.ts'
import type { Motion } from '../motion.ts'
import type { Course, Steering } from '../steering.ts'
import type { Walker } from '../walker.ts'
import type { WayOfMoving } from './way.ts'

interface StrafeKeys {
  /** A game that is seen from the side has none. */
  forward?: Input
  back?: Input
  left: Input
  right: Input
}

/** What pushes a body that strafes: four keys, or a stick. A way is in eighths of a turn to the left of forward. */
export interface Pad {
  /** Whether it has every way between the eight. */
  readonly isAnalog: boolean
  readonly hasBack: boolean
  /** Whether it takes the mouse, which then cannot drag the view. */
  readonly takesMouse: boolean
  /** May tick. */
  prepare?(): Promise<void>
  /** Queues this tick's input, and returns the way that it pushes. */
  press(way: number | undefined): number | undefined
  release?(): void
}

export const EIGHTH = Math.PI / 4
/** A body with less lag than this stops by itself. */
const SHORT_LAG = 0.05
/** In one walk. The first may have been off a wall. */
const MOST_REBOUNDS = 2
/** The view starts to turn this many radians off the course, and stops this near it. */
const ASKEW = 0.15
const FACED = 0.02
/** Seconds for which a key must have been down for it to seem dead. */
const FAIR_TRY = 0.12
const UP = new Vector3(0, 1, 0)
/** To the left of the way that is blocked: along the snag on either side, then away from it. */
const SHAKES = [1.3, -1.3, 2.4, -2.4]

export const strafing: WayOfMoving<StrafeKeys> = {
  recognises: (move) => typeof move === 'object' && move !== null && !Array.isArray(move),
  inputs: { required: ['left', 'right'], optional: ['forward', 'back', 'run', 'jump'] },
  create: (walker, names) => new Strafe(walker, keyPad(walker.keys, names)),
}

function keyPad(keys: Keys, { forward, back, left, right }: StrafeKeys): Pad {
  return {
    isAnalog: false,
    hasBack: back !== undefined,
    takesMouse: false,
    press(way) {
      const [cos, sin] = way === undefined ? [0, 0] : [Math.cos(way * EIGHTH), Math.sin(way * EIGHTH)]
      const aside = sin > 0.5 ? left : sin < -0.5 ? right : undefined
      keys.hold('ahead', cos > 0.5 ? forward : cos < -0.5 ? back : undefined)
      keys.hold('aside', aside)
      // With no back key, only the sideways part of a backward way is pushed.
      return cos < -0.5 && back === undefined ? (aside && 2 * Math.sign(sin)) || undefined : way
    },
  }
}

/** Steers by a pad that moves the body any way at once, and looks where it is going if the view turns. */
export class Strafe implements Steering {
  readonly circle = 0
  readonly turnRate = Infinity
  readonly mustTurn = false
  trouble: string | undefined
  readonly #walker: Walker
  readonly #run: Run
  readonly #pad: Pad
  readonly #motion: Motion
  readonly #bearings: Bearings
  #look: Look | undefined
  #levels = false
  #isTurning = false
  /** Eighths of a turn to the left of the forward key. */
  #held: number | undefined
  #braking = false
  /** The velocity as the body was last pushed against it. */
  #resisted: Vector3 | undefined
  /** A body that finishes each step that it has begun is not slowed by the opposite key, but sent back at full speed. */
  #rebounds = 0
  /** How far the eight ways have taken the body to the left of its course. */
  #veer = 0
  /** The one way that there is besides its opposite, if some keys are dead, and the yaw of the forward key that makes it so. */
  #lane: { way: number; forward: number } | undefined
  /** The seconds for which each pair of keys has been down, and the box that the body has kept to. */
  readonly #tried = { ahead: 0, aside: 0, box: new Box3() }

  constructor(walker: Walker, pad: Pad) {
    const { run, motion } = walker
    this.#walker = walker
    this.#run = run
    this.#pad = pad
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
    await this.#pad.prepare?.()
    this.#rebounds = 0
    this.#resisted = undefined
    const look = lookOf(this.#run)
    this.#levels = isFirstPerson(this.#run)
    const isLocked = lockedElement(this.#run)
    const isExpected = this.#levels || isLocked || this.#run.definition.controls?.look === 'pointer-lock'
    const turns = look.kind === 'pointer-lock' ? isExpected : look.kind === 'drag' && this.#levels
    this.#look = undefined
    if (!turns || this.#pad.takesMouse || (this.trouble && !isLocked)) return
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
    const onward = velocity.dot(direction)
    const throttle = onward <= speed ? 1 : onward > 1.1 * speed && this.#canBrake() ? -1 : 0
    if (throttle < 0) this.#resisted ??= velocity.clone()
    if (throttle > 0 && onward > 0) this.#resisted = undefined
    const slip = velocity.clone().addScaledVector(direction, -onward)
    const push = direction.clone().multiplyScalar(throttle)
    if (top > 0 && lag > SHORT_LAG) push.addScaledVector(slip, -Math.min(5, lag / 0.1) / top)
    this.#push(push.length() > 0.3 ? yawOf(push) : undefined, Math.min(room, distance) / 3)
    this.#braking = throttle < 1
    this.#face(direction)
  }

  get footwork(): Footwork {
    const turns = () => this.#look !== undefined && this.#bearings.isRelative && !this.#lane
    const ways = new WeakMap<Push, number>()
    return {
      pushes: () => {
        const [forward, hand] = this.#frame()
        return this.#ways().map((way) => {
          const push = { direction: along(forward + hand * way * EIGHTH), isDiagonal: way % 2 !== 0 }
          ways.set(push, way)
          return push
        })
      },
      press: (push, isSteady) => {
        this.#press(push && ways.get(push))
        this.#braking = !isSteady
      },
      face: (direction) => {
        const look = this.#look
        if (!look) return 0
        const rise = this.#levels ? direction.y : look.heading().y
        const wanted = direction
          .clone()
          .setY(0)
          .setLength(Math.sqrt(1 - rise ** 2))
          .setY(rise)
        const off = wrap(yawOf(wanted) - yawOf(look.heading()))
        const tilt = look.pitches ? rise - look.heading().y : 0
        const isFaced =
          Math.abs(off) < Math.max(FACED / 4, look.grain) && Math.abs(tilt) < ASKEW && Math.abs(look.coming) < FACED
        if (isFaced) look.release()
        else look.toward(wanted)
        return isFaced ? 0 : Math.hypot(off, tilt, look.coming)
      },
      get turns() {
        return turns()
      },
    }
  }

  get axes(): Axes {
    const { ahead, aside, box } = this.#tried
    const wayOf = (axis: Axis, sign: number) => (axis === 'ahead' ? 0 : 2) + (sign < 0 ? 4 : 0)
    const breadth = Math.min(box.max.x - box.min.x, box.max.z - box.min.z)
    const isOnLine = breadth < this.#walker.build.radius / 100
    return {
      beginTrial: () => {
        const yaws = this.#bearings.snapshot()
        return (forward, left) =>
          this.#bearings.calibrate(yaws, forward, wrap(yawOf(left) - yawOf(forward)) > 0 ? 1 : -1)
      },
      press: (axis, sign) => {
        this.#press(sign === 0 ? undefined : wayOf(axis, sign))
        this.#braking = true
      },
      keepTo: (axis, direction) => {
        this.#lane = { way: wayOf(axis, 1), forward: yawOf(direction) - wayOf(axis, 1) * EIGHTH }
      },
      seemConfined: isOnLine && Math.min(ahead, aside) > FAIR_TRY && !isFirstPerson(this.#run),
    }
  }

  /** The yaw of the forward key, and -1 if the left key goes to its right. */
  #frame(): [number, number] {
    return this.#lane ? [this.#lane.forward, 1] : [this.#bearings.forward(), this.#bearings.hand]
  }

  #ways(): number[] {
    const ways = this.#lane ? [this.#lane.way, this.#lane.way + 4] : [0, 1, 7, 2, 6, 3, 5, 4]
    return ways.filter((way) => this.#pad.hasBack || Math.abs(way - 4) > 1)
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
    const { velocity, speed, crawl } = this.#motion
    const isWorth = this.#canBrake() && speed > crawl
    if (isWorth) this.#resisted ??= velocity.clone()
    this.#push(isWorth ? yawOf(velocity) + Math.PI : undefined, 0)
    this.#braking = true
    this.#look?.release()
    return this.#held !== undefined
  }

  #canBrake(): boolean {
    return this.#motion.lag > SHORT_LAG && this.#rebounds < MOST_REBOUNDS
  }

  #noteRebound() {
    const { velocity, top } = this.#motion
    if (!this.#resisted || velocity.dot(this.#resisted) > -0.5 * top ** 2) return
    this.#rebounds++
    this.#resisted = undefined
  }

  shake(direction: Vector3, attempt: number): void {
    this.#push(yawOf(direction.clone().applyAxisAngle(UP, SHAKES[attempt % SHAKES.length])), 0)
    this.#braking = false
  }

  learn(): void {
    this.#noteRebound()
    const { hasBearings, run } = this.#walker
    if (!hasBearings && this.#held !== undefined) {
      const tried = this.#tried
      if (Math.abs(Math.sin(this.#held * EIGHTH)) > 0.5) tried.aside += 1 / run.fps
      if (Math.abs(Math.cos(this.#held * EIGHTH)) > 0.5) tried.ahead += 1 / run.fps
      tried.box.expandByPoint(this.#motion.position)
    }
    this.#bearings.learn(this.#held === undefined ? undefined : this.#held * EIGHTH, this.#motion.velocity)
  }

  release(): void {
    this.#push(undefined, 0)
    this.#pad.release?.()
    this.#look?.release()
  }

  /** Between two of the eight ways it takes turns, changing only when the body has veered by `leeway`. */
  #push(yaw: number | undefined, leeway: number) {
    const [ahead, hand] = this.#frame()
    let way: number | undefined
    if (yaw !== undefined && this.#lane) {
      way = this.#lane.way + (Math.cos(yaw - ahead - this.#lane.way * EIGHTH) < 0 ? 4 : 0)
    } else if (yaw !== undefined && this.#pad.isAnalog) {
      way = (wrap(yaw - ahead) * hand) / EIGHTH
    } else if (yaw !== undefined) {
      const wanted = wrap(yaw - ahead) * hand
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
    this.#press(way)
  }

  #press(way: number | undefined) {
    this.#held = this.#pad.press(way)
  }
}
