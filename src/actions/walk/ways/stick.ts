import type { Vector3 } from 'three'
import { wrap, yawOf } from '../../../drivers/aim/angles.ts'
import { isFirstPerson } from '../../../drivers/aim/body.ts'
import { turnsByDrag } from '../../../drivers/aim/drag.ts'
import { lookOf, type Look } from '../../../drivers/aim/look.ts'
import { hasStick } from '../../../drivers/controls.ts'
import { Failure } from '../../../drivers/failure.ts'
import type { Run } from '../../../drivers/run.ts'
import { findStick, type StickPlace } from '../../../drivers/stick-place.ts'
import { show } from '../../../text/wording.ts'
import { Bearings } from '../bearings.ts'
import type { Destination } from '../destination.ts'
import { Leg, type LegOptions } from '../leg.ts'
import type { Course, Steering } from '../steering.ts'
import type { Walker } from '../walker.ts'
import type { WayOfMoving } from './way.ts'

/** How long a stick may take to come up, as a title fades. */
const APPEARING = '3s'
/** A body with less lag than this stops by itself. */
const SHORT_LAG = 0.05
/** The view starts to turn this many radians off the course, and stops this near it. */
const ASKEW = 0.15
const FACED = 0.02
/** To the left of the way that is blocked: along the snag on either side, then away from it. */
const SHAKES = [1.3, -1.3, 2.4, -2.4]

export const tilting: WayOfMoving<{ stick: string }> = {
  recognises: hasStick,
  create: (walker, { stick }) => new Stick(walker, stick),
}

const noStick = (selector: string, reason: string) =>
  new Failure('no-stick', `cannot steer by ${show(selector)}: ${reason}`)

/** Steers by a thumb on an on-screen stick. It tilts that fully or not at all, so a dead zone makes no difference. */
class Stick implements Steering {
  readonly circle = 0
  readonly turnRate = Infinity
  readonly mustTurn = false
  readonly #walker: Walker
  readonly #run: Run
  readonly #selector: string
  readonly #bearings: Bearings
  #grip: (StickPlace & { frame: number }) | undefined
  /** Radians to the left of straight up. */
  #tilt: number | undefined
  #braking = false
  #look: Look | undefined
  #isTurning = false

  constructor(walker: Walker, selector: string) {
    this.#walker = walker
    this.#run = walker.run
    this.#selector = selector
    this.#bearings = new Bearings(walker.run, {
      frames: ['camera', 'body', 'world'],
      hands: [1, -1],
      lags: [0, 0.04, 0.12, 0.3, 1],
      snap: 0.2,
    })
  }

  get pushing(): boolean {
    return this.#tilt !== undefined && !this.#braking
  }

  /** In the first person, another finger keeps the view on the way ahead, if a drag turns it. */
  async prepare(): Promise<void> {
    const run = this.#run
    await run.until(() => 'middle' in findStick(run, this.#selector), { atMost: APPEARING })
    const found = findStick(run, this.#selector)
    if ('reason' in found) throw noStick(this.#selector, found.reason)
    const look = lookOf(run)
    const mayTurn = look.kind === 'drag' && run.hands.isOnPhone && isFirstPerson(run)
    this.#look = mayTurn && (await turnsByDrag(run)) ? look : undefined
  }

  travel(destination: Destination, options: LegOptions): Promise<void> {
    return new Leg(this.#walker, this, destination, options).travel()
  }

  steer({ direction, speed }: Course): void {
    const { velocity, top, lag } = this.#walker.motion
    const along = velocity.dot(direction)
    const throttle = along <= speed ? 1 : along > 1.1 * speed && lag > SHORT_LAG ? -1 : 0
    const slip = velocity.clone().addScaledVector(direction, -along)
    const push = direction.clone().multiplyScalar(throttle)
    if (top > 0 && lag > SHORT_LAG) push.addScaledVector(slip, -Math.min(5, lag / 0.1) / top)
    this.#push(push.length() > 0.3 ? yawOf(push) : undefined)
    this.#braking = throttle < 1
    this.#face(direction)
  }

  #face(direction: Vector3) {
    const look = this.#look
    if (!look) return
    const heading = look.heading()
    const off = Math.hypot(wrap(yawOf(direction) - yawOf(heading)), look.pitches ? heading.y : 0)
    this.#isTurning = off > (this.#isTurning ? FACED : ASKEW)
    if (this.#isTurning) look.toward(direction)
  }

  brake(): boolean {
    const { velocity, speed, lag, crawl } = this.#walker.motion
    this.#push(lag > SHORT_LAG && speed > crawl ? yawOf(velocity) + Math.PI : undefined)
    this.#braking = true
    this.#look?.release()
    return this.#tilt !== undefined
  }

  shake(direction: Vector3, attempt: number): void {
    this.#push(yawOf(direction) + SHAKES[attempt % SHAKES.length])
    this.#braking = false
  }

  learn(): void {
    this.#bearings.learn(this.#tilt, this.#walker.motion.velocity)
  }

  release(): void {
    this.#lift()
    this.#look?.release()
  }

  #lift() {
    if (this.#grip) this.#run.hands.lift(this.#selector)
    this.#grip = this.#tilt = undefined
  }

  #push(yaw: number | undefined) {
    const { hands, frame } = this.#run
    const ahead = this.#bearings.forward()
    if (!hands.isPut(this.#selector)) this.#grip = undefined
    if (!this.#grip && yaw !== undefined) this.#takeHold()
    this.#tilt = undefined
    // A floating stick may take its middle from where the thumb is on the first frame.
    if (!this.#grip || this.#grip.frame === frame) return
    const { middle, range } = this.#grip
    if (yaw === undefined) return hands.slide(this.#selector, middle)
    const tilt = (this.#tilt = wrap(yaw - ahead) * this.#bearings.hand)
    const [x, y] = [Math.round(range * Math.sin(tilt)), Math.round(range * Math.cos(tilt))]
    hands.slide(this.#selector, { x: middle.x - x, y: middle.y - y })
  }

  #takeHold() {
    const found = findStick(this.#run, this.#selector)
    if ('reason' in found) throw noStick(this.#selector, found.reason)
    this.#run.hands.put(this.#selector, found.middle)
    this.#grip = { ...found, frame: this.#run.frame }
  }
}
