import type { Object3D } from 'three'
import { wrap, yawOfObject } from '../../drivers/aim/angles.ts'
import { isFirstPerson } from '../../drivers/aim/body.ts'
import type { Input } from '../../drivers/controls.ts'
import type { Run } from '../../drivers/run.ts'

/** Along the ground, in units a tick. */
interface Step {
  x: number
  z: number
}

/** The ticks on which one pair of opposite keys was seen to move the body. */
interface Axis {
  /** The purposes of the key that goes along the axis, and of the one that goes against it. */
  purposes: [along: string, against: string]
  /** What each does when it is wrong. */
  wrongly: [string, string]
  /** 1, -1 or 0 for the key that is held. */
  sign: number
  /** The body's step and its yaw as that key went down, and whether it then turned, as one that faces its way does. */
  onset: Step & { yaw: number; time: number; hasTurned: boolean }
  right: number
  wrong: WrongStep[]
}

interface WrongStep {
  speed: number
  sign: number
  /** No key of the other pair was held. */
  isAlone: boolean
  /** It was the very mirror image of what the keys asked for. */
  isExact: boolean
  hasTurned: boolean
}

/** A step counts for an axis if this share of it lies along the axis. */
const ALONG = 0.3
/** A game with a fixed time step stands still on some ticks, but not for this many seconds. */
const LONGEST_GAP = 0.05
/** As shares of the usual speed. Under two keys a slower step may be a slide along a wall. A faster one is a shove. */
const USUAL = { alone: 0.1, least: 0.6, most: 1.7 }
const VERDICT = { ticks: 2, share: 0.9 }
/** A camera whose right-hand side rises by more than this is banked, or belongs to a game where up is not +y. */
const MOST_ROLL = 0.2
const TURN = { radians: 0.5, seconds: 0.25 }
/** In radians. */
const ASKEW = 0.05
const MOST_KEPT = 2000
/** After so many steps the right way, no number of wrong ones that is kept could reach a verdict. */
const ACQUITTED = MOST_KEPT * (1 / VERDICT.share - 1)

const newAxis = (purposes: Axis['purposes'], wrongly: Axis['wrongly']): Axis => ({
  purposes,
  wrongly,
  sign: 0,
  onset: { x: 0, z: 0, yaw: 0, time: 0, hasTurned: false },
  right: 0,
  wrong: [],
})

/** Counts whether the strafing keys move the body their own way on the screen. */
export class StrafeTally {
  readonly #run: Run
  readonly #inputs: Partial<Record<string, Input>>
  readonly #sideways = newAxis(['right', 'left'], ['to the left', 'to the right'])
  readonly #ahead = newAxis(['forward', 'back'], ['backward', 'forward'])
  readonly #speeds: number[] = []
  #body: Object3D | undefined
  readonly #at = { x: 0, y: 0, z: 0 }
  readonly #step: Step = { x: 0, z: 0 }
  #stillFor = 0
  #yaw = 0
  /** Whether the body has ever been turned both from the camera and from the world's axes. */
  #hasYawOfItsOwn = false
  /** The camera's right-hand side, along the ground. */
  readonly #right: Step = { x: 1, z: 0 }
  /** The default keys are only a guess at what a game has, until a walk relies on them. */
  #areNamed: boolean

  constructor(run: Run, inputs: Partial<Record<string, Input>>) {
    this.#run = run
    this.#inputs = inputs
    this.#areNamed = run.definition.controls?.move !== undefined
    run.events.on('approach', (how) => (this.#areNamed ||= how === 'walk'))
  }

  afterTick(body: Object3D | undefined): void {
    if (this.#inputs.left === undefined || this.#isAcquitted()) return
    const isSameBody = body === this.#body
    this.#body = body
    if (!body) return
    this.#noteKeys(this.#sideways, body)
    this.#noteKeys(this.#ahead, body)
    this.#noteYaw(body)
    const hasWalked = this.#noteStep(body)
    const view = this.#noteView()
    const isHeld = this.#sideways.sign !== 0 || this.#ahead.sign !== 0
    if (!isSameBody || !hasWalked || !isHeld || !this.#canBeTold(body, view)) return

    const speed = Math.hypot(this.#step.x, this.#step.z)
    if (this.#speeds.length < MOST_KEPT) this.#speeds.push(speed)
    const { x, z } = this.#right
    this.#count(this.#sideways, x, z, speed)
    if (this.#inputs.turnLeft === undefined) this.#count(this.#ahead, z, -x, speed)
  }

  /** A clause for each pair of keys that goes the wrong way. */
  faults(): string[] {
    // Above the median, since a body may spend long creeping along a wall.
    const usual = this.#speeds.toSorted((a, b) => a - b)[Math.floor(0.75 * this.#speeds.length)]
    const axes = [this.#sideways, this.#ahead]
    return axes.flatMap((axis, index) => {
      // Keys that go by the body's own front are all reversed when it faces the camera, and never just one pair.
      const isOtherRight = axes[1 - index].right > 0 && axes[1 - index].wrong.length === 0
      const wrong = axis.wrong.filter(({ speed, isAlone, isExact, hasTurned }) => {
        const isOfTheKeys = speed > (isAlone ? USUAL.alone : USUAL.least) * usual && speed < USUAL.most * usual
        return isOfTheKeys && ((isOtherRight && isExact) || hasTurned || !this.#hasYawOfItsOwn)
      })
      if (wrong.length < Math.max(VERDICT.ticks, VERDICT.share * (wrong.length + axis.right))) return []
      const sides = [0, 1].filter((side) => wrong.some(({ sign }) => sign === (side === 0 ? 1 : -1)))
      const clauses = sides.map((side) => {
        const purpose = axis.purposes[side]
        return `\`${purpose}\` (${this.#inputs[purpose]}) takes the body ${axis.wrongly[side]}`
      })
      return [`on the screen, ${clauses.join(' and ')}`]
    })
  }

  #isAcquitted(): boolean {
    return this.#sideways.right > ACQUITTED && (this.#ahead.right > ACQUITTED || this.#inputs.turnLeft !== undefined)
  }

  #noteKeys(axis: Axis, body: Object3D) {
    const { held } = this.#run.hands
    const isHeld = (purpose: string) => Number(held.has(this.#inputs[purpose] ?? ''))
    const sign = isHeld(axis.purposes[0]) - isHeld(axis.purposes[1])
    const { time } = this.#run
    if (sign !== axis.sign) axis.onset = { ...this.#step, yaw: this.#yaw, time, hasTurned: false }
    axis.sign = sign
    if (sign !== 0 && time - axis.onset.time < TURN.seconds)
      axis.onset.hasTurned ||= Math.abs(wrap(yawOfObject(body) - axis.onset.yaw)) > TURN.radians
  }

  /** Returns whether the body has moved, and more along the ground than up or down. */
  #noteStep({ matrixWorld: { elements } }: Object3D): boolean {
    const at = this.#at
    const x = elements[12] - at.x
    const y = elements[13] - at.y
    const z = elements[14] - at.z
    at.x = elements[12]
    at.y = elements[13]
    at.z = elements[14]
    const length = Math.hypot(x, z)
    this.#stillFor = length > 1e-9 ? 0 : this.#stillFor + 1
    if (this.#stillFor > 0 && this.#stillFor <= LONGEST_GAP * this.#run.fps) return false
    this.#step.x = x
    this.#step.z = z
    return length > Math.max(1e-9, Math.abs(y))
  }

  #noteView(): 'steady' | 'turning' | 'askew' {
    const { matrixWorld, projectionMatrix } = this.#run.view.camera
    const m = matrixWorld.elements
    const length = Math.hypot(m[0], m[2]) * Math.sign(projectionMatrix.elements[0])
    const isUpsideDown = m[5] < -MOST_ROLL * Math.abs(length) || m[9] < -0.99 * Math.abs(length)
    if (Math.abs(m[1]) > MOST_ROLL * Math.abs(length) || isUpsideDown || !(projectionMatrix.elements[5] > 0))
      return 'askew'
    const right = this.#right
    const turn = Math.abs(m[0] / length - right.x) + Math.abs(m[2] / length - right.z)
    right.x = m[0] / length
    right.z = m[2] / length
    return turn < 1e-9 ? 'steady' : 'turning'
  }

  #canBeTold(body: Object3D, view: 'steady' | 'turning' | 'askew'): boolean {
    if (view === 'askew') return false
    const isCamera = body === this.#run.view.camera
    // A and D may well steer a car, whose camera then turns, or which drives down the screen under a fixed one.
    if (!this.#areNamed) return isCamera && view === 'steady'
    return this.#inputs.turnLeft === undefined || isCamera || isFirstPerson(this.#run)
  }

  #noteYaw(body: Object3D) {
    const yaw = (this.#yaw = yawOfObject(body))
    this.#hasYawOfItsOwn ||= Math.abs(yaw) > ASKEW && Math.abs(wrap(yaw - yawOfObject(this.#run.view.camera))) > ASKEW
  }

  /** A body that glides still goes its old way under a new key, so what counts is also how its step has changed. */
  #count(axis: Axis, x: number, z: number, speed: number) {
    const { sign, onset } = axis
    const along = (sign * (this.#step.x * x + this.#step.z * z)) / speed
    const gained = along - (sign * (onset.x * x + onset.z * z)) / speed
    if (along > ALONG && gained > 0) axis.right++
    if (along >= -ALONG || gained >= -ALONG / 2 || axis.wrong.length >= MOST_KEPT) return
    const isAlone = this.#sideways.sign * this.#ahead.sign === 0
    const isExact = Math.abs(along + (isAlone ? 1 : Math.SQRT1_2)) < 0.03
    axis.wrong.push({ speed, sign, isAlone, isExact, hasTurned: onset.hasTurned })
  }
}
