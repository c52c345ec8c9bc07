import { Vector3 } from 'three'
import { pitchOf, wrap, yawOf } from '../../../drivers/aim/angles.ts'
import { bodyOf } from '../../../drivers/locate.ts'
import type { Flier } from '../flier.ts'
import { copyOf, directionOf, type Heading, type Model, type State, type Stick } from './model.ts'
import { rateOf, ResponseFit, type Swing } from './response.ts'

/** In seconds: how often the keys are chosen, and over how long the speed is averaged. */
const STEP = 1 / 30
const SMOOTHING = 0.15
/** In seconds. To stand still for longer is a pause or a crash, and no fixed time step. */
const PAUSE = 0.12
/** A pair of keys is erratic if the model leaves this share of what the aircraft does unexplained. */
const ERRATIC = 0.4
/** In radians: the steepest that is asked of any aircraft. */
const STEEPEST = 0.75
/** No key turns a course by this many radians a second, so it was a knock or a respawn. */
const JOLT = 8
/** A step that is so many times as long as the last few was a frame that took long. */
const SURGE = 2.5

const newFits = () => ({ turn: new ResponseFit(), pitch: new ResponseFit() })

/** Watches an aircraft fly, and keeps a model of it. Its nose is where it goes, whichever way its mesh was built. */
export class Instruments {
  readonly ticks: number
  heading: Heading = { yaw: 0, pitch: 0 }
  speed = 0
  model!: Model
  /** Whether the turn keys, and the pitch keys, have had no steady effect. */
  erratic = [false, false]
  readonly #flier: Flier
  readonly #step: number
  #fits = { level: newFits(), own: newFits() }
  #swings!: [turn: Swing, pitch: Swing]
  readonly #steepest: Model['steepest'] = [STEEPEST, STEEPEST]
  /** Steps in a row on which the pitch has not answered its key. */
  #stalls = 0
  #roll = 0
  /** Which of the body's own axes is its top. */
  #top: Vector3 | undefined
  #frame = 0

  constructor(flier: Flier) {
    this.#flier = flier
    this.ticks = Math.max(1, Math.round(STEP * flier.run.fps))
    this.#step = this.ticks / flier.run.fps
    this.refit()
  }

  get state(): State {
    const [turnSwing, pitchSwing] = this.#swings
    return copyOf({ ...this.heading, at: this.#flier.position, roll: this.#roll, turnSwing, pitchSwing, time: 0 })
  }

  /** Catches up with the ticks that passed between two flights, with the keys up. */
  resume(): void {
    const { run, velocity, speed } = this.#flier
    const steps = Math.min(Math.round((run.frame - this.#frame) / this.ticks), 5 / STEP)
    for (let step = 0; step < steps; step++) this.#pass([0, 0])
    this.#frame = run.frame
    this.speed = speed
    if (speed > 0) this.#take(velocity)
  }

  forget(): void {
    this.#fits = { level: newFits(), own: newFits() }
  }

  /** Ticks for one step, under keys that are held already. */
  async step(stick: Stick): Promise<void> {
    const flier = this.#flier
    const [start, resets] = [flier.position, flier.resets.length]
    let move: Vector3 | undefined
    for (let tick = 0; tick < this.ticks; tick++) {
      const from = flier.position
      await flier.tick()
      if (!from.equals(flier.position)) move = flier.position.clone().sub(from)
    }
    this.#frame = flier.run.frame
    const wasReset = flier.resets.length > resets
    if (wasReset) for (const fit of this.#allFits()) fit.calm()
    if (wasReset || flier.stillFor > PAUSE) {
      this.speed = 0
      return
    }
    const speed = flier.position.distanceTo(start) / this.#step
    const wasFlying = this.speed > 0
    const change = Math.min(speed, SURGE * this.speed) - this.speed
    const isLongFrame = speed > SURGE * this.speed
    this.speed = wasFlying ? this.speed + change * (this.#step / SMOOTHING) : speed
    const [before, roll] = [this.heading, this.#roll]
    if (move) this.#take(move)
    if (move && wasFlying && !isLongFrame) this.#learn(stick, before, roll)
    else this.#pass(stick)
  }

  refit(): void {
    const [level, own] = [this.#fits.level, this.#fits.own].map(({ turn, pitch }) => [turn.best(), pitch.best()])
    const hasOwnAxes = own[0].error + own[1].error < 0.5 * (level[0].error + level[1].error) - 1e-3
    const [turn, pitch] = hasOwnAxes ? own : level
    this.erratic = [turn.unexplained > ERRATIC, pitch.unexplained > ERRATIC]
    this.#swings = [turn.swing, pitch.swing]
    const steepest = this.#steepest
    this.model = {
      turn: turn.response,
      pitch: pitch.response,
      hasOwnAxes,
      steepest,
      speed: this.speed,
      step: this.#step,
    }
  }

  #allFits(): ResponseFit[] {
    return Object.values(this.#fits).flatMap(({ turn, pitch }) => [turn, pitch])
  }

  #pass([turn, pitch]: Stick) {
    for (const fits of Object.values(this.#fits)) {
      fits.turn.pass(turn, this.#step)
      fits.pitch.pass(pitch, this.#step)
    }
  }

  #take(move: Vector3) {
    this.heading = { yaw: yawOf(move), pitch: pitchOf(move) }
    const { object } = bodyOf(this.#flier.run)
    if (!object) return
    const up = directionOf({ ...this.heading, pitch: this.heading.pitch + Math.PI / 2 })
    const left = directionOf({ yaw: this.heading.yaw + Math.PI / 2, pitch: 0 })
    const inWorld = (axis: Vector3) => axis.clone().transformDirection(object.matrixWorld)
    this.#top ??= [1, -1]
      .flatMap((sign) => [0, 1, 2].map((i) => new Vector3().setComponent(i, sign)))
      .reduce((a, b) => (inWorld(b).dot(up) > inWorld(a).dot(up) ? b : a))
    const top = inWorld(this.#top)
    this.#roll = Math.atan2(top.dot(left), top.dot(up))
  }

  #learn(stick: Stick, before: Heading, roll: number) {
    const step = this.#step
    const turn = wrap(this.heading.yaw - before.yaw) / step
    const climb = (this.heading.pitch - before.pitch) / step
    if (Math.hypot(turn, climb) > JOLT) return this.#pass(stick)
    const aside = turn * Math.cos(before.pitch)
    const [cos, sin] = [Math.cos(roll), Math.sin(roll)]
    const { level, own } = this.#fits
    const isAtLimit = this.#isAtLimit(stick[1], climb)
    for (const [fits, left, up] of [
      [level, turn, climb],
      [own, aside * cos - climb * sin, aside * sin + climb * cos],
    ] as const) {
      fits.turn.note(stick[0], step, left, 0)
      if (isAtLimit) fits.pitch.pass(stick[1], step)
      else fits.pitch.note(stick[1], step, up, before.pitch)
    }
  }

  /** Many games stop the nose at some angle, which says nothing of how fast it gets there. */
  #isAtLimit(key: number, climb: number): boolean {
    const { pitch } = this.heading
    const { gain } = this.model.pitch
    const expected = rateOf(this.model.pitch, this.#swings[1].course, key, pitch) * Math.sign(pitch)
    const isHeldBack = key * gain * pitch > 0 && expected > 0.3 * Math.abs(gain) && Math.abs(climb) < 0.05 * expected
    this.#stalls = isHeldBack && !this.model.hasOwnAxes ? this.#stalls + 1 : 0
    if (this.#stalls > 3 && Math.abs(pitch) > 0.15) this.#steepest[pitch > 0 ? 1 : 0] = 0.98 * Math.abs(pitch)
    return this.#stalls > 0
  }
}
