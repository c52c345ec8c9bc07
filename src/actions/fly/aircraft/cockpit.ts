import { clamp, wrap, yawOf } from '../../../drivers/aim/angles.ts'
import type { Input } from '../../../drivers/controls.ts'
import { Failure } from '../../../drivers/failure.ts'
import { place, seconds } from '../../../text/wording.ts'
import type { Flier } from '../flier.ts'
import type { Goal } from '../goal.ts'
import { Instruments } from './instruments.ts'
import { stickFor, type Heading, type Stick } from './model.ts'

export interface AircraftKeys {
  turnLeft: Input
  turnRight: Input
  pitchUp: Input
  pitchDown: Input
  forward?: Input
  back?: Input
}

/** In seconds: the wait for a start, for the speed to build, for the keys to answer, and for a trial press and its wake. */
const LONGEST = { start: 6, runUp: 3, answer: 6, press: 0.6, wake: 0.3 }
/** In radians: a trial press ends once it has turned the course this far, and has failed if by less than this. */
const TRIAL = { enough: 0.12, least: 0.004 }
/** As shares of its cruising speed: an aircraft that slows to the first needs its throttle held. It brakes to the second. */
const SAGGING = 0.75
const SLOWEST = 0.6

/** Works an aircraft's keys. */
export class Cockpit {
  readonly instruments: Instruments
  /** The speed at which it was measured. Zero until then. */
  cruise = 0
  throttle: 'slow' | 'cruise' | 'fast' = 'cruise'
  readonly #flier: Flier
  readonly #keys: AircraftKeys
  #needsThrust = false

  constructor(flier: Flier, keys: AircraftKeys) {
    this.#flier = flier
    this.#keys = keys
    this.instruments = new Instruments(flier)
  }

  get canSlow(): boolean {
    return this.#keys.back !== undefined
  }

  async prepare(goal: Goal): Promise<void> {
    this.throttle = 'cruise'
    this.instruments.resume()
    await this.getGoing()
    if (this.cruise === 0) await this.#measure(goal)
    this.instruments.refit()
  }

  /** Queues the keys for a heading. */
  steer(heading: Heading): Stick {
    const { model, state } = this.instruments
    const stick = stickFor(model, state, heading)
    this.#hold(stick)
    return stick
  }

  /** Flies one step toward a heading. */
  fly(heading: Heading): Promise<void> {
    return this.instruments.step(this.steer(heading))
  }

  /** An aircraft that is at rest may be waiting for a countdown, or for its throttle. */
  async getGoing(): Promise<void> {
    const { instruments } = this
    const { run } = this.#flier
    const { forward } = this.#keys
    // One that waits may bob.
    const isGoing = () => instruments.speed > (0.1 * this.cruise || this.#flier.size.radius / 2)
    const coast = async (held: Input | undefined, time: number, isOver: () => boolean) => {
      this.#flier.hold([held])
      for (const last = run.time + time; !isOver() && run.time < last;) await instruments.step([0, 0])
    }
    await coast(undefined, 0.2, isGoing)
    if (isGoing()) return
    await coast(forward, LONGEST.start, isGoing)
    if (!isGoing()) {
      const under = forward === undefined ? 'and `controls.move` has no `forward`' : `under \`forward\` (${forward})`
      const { position } = this.#flier
      const beside = this.#flier.besideAt(position)
      const where = `It is at ${place(position)}${beside ? `, beside ${beside}` : ''}.`
      const why =
        this.cruise > 0 ? 'Has it crashed, or has the game ended?' : 'Is the game in a menu? Is `body` the aircraft?'
      throw new Failure('no-movement', `the aircraft did not move in ${seconds(LONGEST.start)}, ${under}`, {
        subject: beside,
        details: [`${where} ${why}`],
      })
    }
    const isUpToSpeed = () => this.cruise > 0 && instruments.speed > SAGGING * this.cruise
    await coast(forward, 0.1, isUpToSpeed)
    // After a countdown it is at speed at once.
    for (const last = run.time + LONGEST.runUp; run.time < last && !isUpToSpeed();) {
      const before = this.#flier.speed
      await coast(forward, 0.2, isUpToSpeed)
      if (this.#flier.speed < (this.#needsThrust ? 1.05 : 1.4) * before) break
      this.#needsThrust = true
    }
  }

  #hold([turn, pitch]: Stick) {
    const keys = this.#keys
    const { speed } = this.instruments
    const usual = this.cruise || this.instruments.model.speed
    if (speed < SAGGING * usual && this.throttle !== 'slow') this.#needsThrust = true
    const share = this.throttle === 'slow' ? SLOWEST : 0.95
    const pushes = this.throttle === 'fast' || (this.#needsThrust && (this.cruise === 0 || speed < share * usual))
    const brakes = this.throttle === 'slow' && speed > 1.1 * SLOWEST * usual
    this.#flier.hold([
      turn > 0 ? keys.turnLeft : turn < 0 ? keys.turnRight : undefined,
      pitch > 0 ? keys.pitchUp : pitch < 0 ? keys.pitchDown : undefined,
      pushes ? keys.forward : brakes ? keys.back : undefined,
    ])
  }

  /** Turns a little toward the goal, and pulls up a little. On a runway, the keys may answer only as the speed builds. */
  async #measure(goal: Goal) {
    const { instruments } = this
    const { run } = this.#flier
    const last = run.time + LONGEST.answer
    let unheard = [true, true]
    // The tries go each way by turns: with the keys the other way round, `pitchUp` cannot lift it off the ground.
    for (let sign = 1; ; sign = -sign) {
      instruments.refit()
      const toLeft = wrap(yawOf(goal.middle.clone().sub(this.#flier.position)) - instruments.heading.yaw) >= 0
      const dead = await this.#try([toLeft ? sign : -sign, sign], goal)
      if (!dead.includes(true)) break
      instruments.forget()
      unheard = unheard.map((was, i) => was && dead[i])
      if (run.time >= last) throw this.#unanswered(unheard.includes(true) ? unheard : dead)
      this.#needsThrust ||= unheard[1]
    }
    this.cruise = Math.max(instruments.speed, instruments.model.speed)
  }

  /** Presses each pair until the course has turned enough, and watches the turn die away. Says which did nothing. */
  async #try(stick: Stick, goal: Goal): Promise<boolean[]> {
    const { instruments } = this
    const { run, airspace, size } = this.#flier
    const from = instruments.heading
    const began = run.time
    const turned = () => [wrap(instruments.heading.yaw - from.yaw), instruments.heading.pitch - from.pitch]
    const most = [0, 0]
    for (let pressedAt = began; run.time - pressedAt < LONGEST.wake;) {
      const [yaw, pitch] = turned()
      most[0] = Math.max(most[0], Math.abs(yaw))
      most[1] = Math.max(most[1], Math.abs(pitch))
      // Among walls, near the goal or on the way down, less has to do.
      const room = airspace.roomAt(this.#flier.position, instruments.speed + size.radius) - size.radius
      const leeway = Math.min(3 * room, goal.middle.distanceTo(this.#flier.position) / 4) / instruments.speed
      const enough = TRIAL.enough * clamp(leeway, 0.25, 1)
      const isDone = [most[0] > enough, pitch > enough || pitch < -enough / 2]
      stick = stick.map((key, i) => (isDone[i] || run.time - began > LONGEST.press ? 0 : key)) as Stick
      if (stick.some(Boolean)) pressedAt = run.time
      this.#hold(stick)
      await instruments.step(stick)
    }
    return most.map((angle) => angle < TRIAL.least)
  }

  #unanswered([turn, pitch]: boolean[]): Failure {
    const keys = this.#keys
    const pairs = [
      turn && `\`turnLeft\` (${keys.turnLeft}) or \`turnRight\` (${keys.turnRight})`,
      pitch && `\`pitchUp\` (${keys.pitchUp}) or \`pitchDown\` (${keys.pitchDown})`,
    ]
    return new Failure(
      'no-movement',
      `the aircraft's course did not change under ${pairs.filter(Boolean).join(', nor under ')}`,
      {
        details: ['Does `controls.move` name other keys? Keys that only roll the aircraft do not count as turning it.'],
      },
    )
  }
}
