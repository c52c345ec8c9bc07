import type { Vector3 } from 'three'
import { pitchOf, yawOf } from '../../../drivers/aim/angles.ts'
import { Failure } from '../../../drivers/failure.ts'
import { figure, place } from '../../../text/wording.ts'
import { remark } from '../../action.ts'
import { Cockpit, type AircraftKeys } from '../../fly/aircraft/cockpit.ts'
import { circleOf, directionOf } from '../../fly/aircraft/model.ts'
import { Navigator } from '../../fly/aircraft/navigator.ts'
import type { Flier, Pilot } from '../../fly/flier.ts'
import type { Goal } from '../../fly/goal.ts'
import type { WayOfFlying } from './way.ts'

/** Searches in a row that find nothing, and the seconds that are flown between two of them. */
const MOST_SEARCHES = 3
const BETWEEN_SEARCHES = 1.2
const MOST_MISSES = 4
/** In seconds. Nearer to the goal than this, it is too late for another plan. */
const COMMITTED = 0.5
/** A goal that draws away at this share of the aircraft's speed is chased under full throttle. */
const FLEEING = 0.6

/** An aircraft, which cannot stop, and flies where its nose points. */
export const aircraft: WayOfFlying<AircraftKeys> = {
  recognises: (move) => typeof move === 'object' && move !== null && ('pitchUp' in move || 'pitchDown' in move),
  inputs: { required: ['turnLeft', 'turnRight', 'pitchUp', 'pitchDown'], optional: ['forward', 'back'] },
  createPilot: (flier, keys) => new AircraftPilot(flier, keys),
}

class AircraftPilot implements Pilot {
  readonly #flier: Flier
  readonly #cockpit: Cockpit

  constructor(flier: Flier, keys: AircraftKeys) {
    this.#flier = flier
    this.#cockpit = new Cockpit(flier, keys)
  }

  get pace(): number {
    const { cruise, instruments } = this.#cockpit
    return cruise || instruments.model.speed
  }

  get circle(): number {
    const { model } = this.#cockpit.instruments
    return this.#cockpit.cruise > 0 ? circleOf(model, model.turn) : 0
  }

  get trouble(): string | undefined {
    const pairs = ['turn', 'pitch'].filter((_, i) => this.circle > 0 && this.#cockpit.instruments.erratic[i])
    return pairs.length > 0
      ? `the ${pairs.join(' and ')} keys have not changed its course in any steady way`
      : undefined
  }

  async fly(goal: Goal): Promise<void> {
    const flier = this.#flier
    const cockpit = this.#cockpit
    const { instruments } = cockpit
    await cockpit.prepare(goal)
    const navigator = new Navigator(flier, instruments, goal)
    const misses: number[] = []
    let looks = -1
    let resets = flier.resets.length
    while (!goal.isReached) {
      if (flier.resets.length > resets || instruments.speed < 0.1 * cockpit.cruise) await cockpit.getGoing()
      resets = flier.resets.length
      if (misses.length >= MOST_MISSES) throw this.#missed(goal, misses)
      if (looks !== flier.looks && !(looks >= 0 && this.#isCommitted(goal))) {
        instruments.refit()
        this.#setThrottle(goal)
        if (!navigator.holds()) await this.#plan(navigator, goal)
        looks = flier.looks
      }
      if (goal.isReached) break
      const passes = goal.misses.length
      await cockpit.fly(navigator.heading)
      // To go by on the way round is no miss.
      if (navigator.isOnFinal) misses.push(...goal.misses.slice(passes))
    }
    if (goal.hole) await this.#clear(goal)
  }

  pointAt(point: Vector3): void {
    const way = point.clone().sub(this.#flier.position)
    this.#cockpit.instruments.resume()
    this.#cockpit.steer({ yaw: yawOf(way), pitch: pitchOf(way) })
  }

  #isCommitted(goal: Goal): boolean {
    const { heading, speed } = this.#cockpit.instruments
    const way = goal.middle.clone().sub(this.#flier.position)
    const nose = directionOf(heading)
    return way.length() < COMMITTED * speed && way.dot(nose) > 0 && way.projectOnPlane(nose).length() < 2 * goal.reach
  }

  #setThrottle(goal: Goal) {
    const cockpit = this.#cockpit
    const away = goal.velocity.dot(goal.middle.clone().sub(this.#flier.position).normalize())
    if (cockpit.throttle !== 'slow') cockpit.throttle = away > FLEEING * cockpit.cruise ? 'fast' : 'cruise'
  }

  /** Where there is no plan, there may be one from a little further on, or at a lower speed. */
  async #plan(navigator: Navigator, goal: Goal) {
    const cockpit = this.#cockpit
    const { run } = this.#flier
    for (let search = 1; !goal.isReached && !(await navigator.plan()); search++) {
      const leg = search < MOST_SEARCHES && navigator.wayOut(2 * BETWEEN_SEARCHES)
      if (!leg) throw navigator.failure()
      remark(run, `no course from ${place(this.#flier.position)}${cockpit.canSlow ? ', so it slows down' : ''}`)
      if (cockpit.canSlow) cockpit.throttle = 'slow'
      for (const last = run.time + BETWEEN_SEARCHES; run.time < last;) await cockpit.fly(leg)
      cockpit.instruments.refit()
    }
  }

  /** Holds its course until it is out of the far mouth. */
  async #clear(goal: Goal) {
    const { heading, speed } = this.#cockpit.instruments
    const { run } = this.#flier
    const last = run.time + Math.min(2, goal.hole!.depth / Math.max(speed, 1e-9))
    while (run.time < last) await this.#cockpit.fly(heading)
  }

  #missed(goal: Goal, misses: number[]): Failure {
    const by = misses.map(figure).join(', ')
    return new Failure('missed', `the aircraft passed ${goal.label} ${misses.length} times, and missed by ${by}`, {
      subject: goal.label,
      details: [
        `It had to come within ${figure(goal.reach)}. Its tightest turn has a radius of ${figure(this.circle)}.`,
      ],
    })
  }
}
