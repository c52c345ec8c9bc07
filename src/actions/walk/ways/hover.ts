import { Vector3 } from 'three'
import { isFirstPerson } from '../../../drivers/aim/body.ts'
import { isCaptured } from '../../../drivers/aim/lock-grip.ts'
import { lookOf } from '../../../drivers/aim/look.ts'
import { Failure } from '../../../drivers/failure.ts'
import { attempt, remark } from '../../action.ts'
import type { Flier, Pilot } from '../../fly/flier.ts'
import type { Goal } from '../../fly/goal.ts'
import { Course } from '../../fly/hover/course.ts'
import { dodge } from '../../fly/hover/dodge.ts'
import { Helm, type HoverKeys } from '../../fly/hover/helm.ts'
import { planHover } from '../../fly/hover/plan.ts'
import { Stoppages, STUCK } from '../../fly/hover/stoppages.ts'
import { Lane } from '../../fly/lane.ts'
import { blockerBetween, noRoute } from '../../fly/route.ts'
import type { WayOfFlying } from './way.ts'

/** In seconds: between looks at what moves, and the most for a stop. */
const DODGE_EVERY = 0.1
const LONGEST_STOP = 5
/** How often, and for how many seconds, it waits for a door to open. */
const MOST_WAITS = 8
const WAIT = 1
/** A game may ignore the keys during a countdown. */
const MEASURING_TRIES = 2
/** As a share of the pace. */
const AT_REST = 0.02
/** The cosine of the angle within which a ring that spins is flown at. */
const FACING = 0.95
const STILL = new Vector3()

/** A body that hovers or swims: keys push it along all three axes, and it may drift, sink or fall. */
export const hovering: WayOfFlying<HoverKeys> = {
  recognises: (move) => typeof move === 'object' && move !== null && ('up' in move || 'down' in move),
  inputs: { required: ['forward', 'left', 'right', 'up', 'down'], optional: ['back'] },
  createPilot: (flier, keys) => new HoverPilot(flier, keys),
}

class HoverPilot implements Pilot {
  readonly circle = 0
  readonly #flier: Flier
  readonly #keys: HoverKeys
  readonly #helm: Helm
  /** Whether the mouse turns the view. Undefined until there has been a reason to find out. */
  #canLook: boolean | undefined

  constructor(flier: Flier, keys: HoverKeys) {
    this.#flier = flier
    this.#keys = keys
    this.#helm = new Helm(flier, keys)
  }

  get pace(): number {
    return this.#helm.pace
  }

  get trouble(): string | undefined {
    if (!this.#helm.knowsLevel) return undefined
    if (this.#helm.deadKeys.size > 0) return `the body did not move under ${this.#deadKeys()}`
    return this.#keys.back === undefined && !this.#canLook ? 'it has no `back` key, and no mouse to turn by' : undefined
  }

  async fly(goal: Goal, { stop }: { stop: boolean }): Promise<void> {
    const stoppages = new Stoppages(this.#flier, goal)
    await this.#prepare()
    let course: Course | undefined
    while (!goal.isReached) {
      course = await this.#plan(goal, stoppages)
      if (await this.#follow(goal, course, stoppages)) break
    }
    if (course && goal.isThrough) await this.#clear(course)
    if (stop) await this.#stop(goal)
  }

  async #prepare() {
    const helm = this.#helm
    const { run } = this.#flier
    const { look } = run.definition.controls ?? {}
    const needsLook = look === 'drag' || look === 'pointer-lock' || this.#keys.back === undefined || isCaptured(run)
    let wasIgnored = false
    for (let tries = 0; tries < MEASURING_TRIES && !helm.knowsLevel; tries++) {
      if (!helm.knowsLift) await helm.measureLift()
      // Some games take no keys until they have the mouse.
      if (needsLook || !helm.knowsLift || tries > 0) await this.#takeLook()
      if (!helm.knowsLift || tries > 0) await helm.measureLift()
      await helm.measureLevel()
      wasIgnored ||= helm.deadKeys.has('forward')
    }
    if (!helm.knowsLevel) {
      throw new Failure('no-movement', `the body did not move under ${this.#deadKeys()}`, {
        details: ['Is the game paused or in a menu, or does `controls.move` name other keys?'],
      })
    }
    // What was seen while the game ignored some keys cannot be trusted.
    if (!helm.knowsLift || wasIgnored) await helm.measureLift()
    if (needsLook || this.#canLook) await this.#takeLook()
    this.#flier.look()
  }

  /** Measuring the mouse takes ticks of its own, through which the body has to be kept up. */
  async #takeLook() {
    const flier = this.#flier
    const { run } = flier
    const look = lookOf(run)
    if (this.#canLook === false || look.kind === 'cursor') return
    this.#helm.keepHeight()
    const stopHovering = run.events.on('tick', () => {
      flier.observe()
      this.#helm.hover()
    })
    this.#canLook = await attempt(run, () => look.prepare()).finally(stopHovering)
  }

  async #plan(goal: Goal, stoppages: Stoppages): Promise<Course> {
    const flier = this.#flier
    let plan = await planHover(flier, goal)
    for (let waits = 0; !plan.route && waits < MOST_WAITS && this.#isBlockedForNow(goal, plan.closest); waits++) {
      remark(flier.run, `wait for ${flier.airspace.nearestName} to move`)
      this.#helm.keepHeight()
      for (const last = flier.run.time + WAIT; flier.run.time < last; await flier.tick()) this.#helm.hover()
      plan = await planHover(flier, goal)
    }
    const { route, closest, riding } = plan
    if (!route) throw stoppages.isEmpty ? noRoute(flier, goal, closest) : stoppages.failure()
    flier.run.measures.intent = { target: goal.middle.clone(), route }
    return new Course(flier, this.#helm, goal, route, riding)
  }

  #isBlockedForNow(goal: Goal, closest: Vector3): boolean {
    const flier = this.#flier
    return blockerBetween(flier, closest, goal.nearestTo(closest)) !== undefined && flier.airspace.isNearestRestless
  }

  /** Returns whether it has arrived. If not, the course no longer holds. */
  async #follow(goal: Goal, course: Course, stoppages: Stoppages): Promise<boolean> {
    const flier = this.#flier
    const { run, size } = flier
    const [resets, misses] = [flier.resets.length, goal.misses.length]
    const began = run.time
    const wasSpinning = goal.spin !== undefined
    let { looks } = flier
    let headway = { time: run.time, left: course.left, position: flier.position }
    let swerve = { time: -Infinity, velocity: undefined as Vector3 | undefined }
    while (!goal.isReached) {
      const wanted = course.velocity()
      if (run.time - swerve.time >= DODGE_EVERY) swerve = { time: run.time, velocity: dodge(flier, this.#helm, wanted) }
      this.#face(course)
      const isWaiting = this.#isEdgeOn(goal, course)
      await this.#helm.go(swerve.velocity ?? (isWaiting ? goal.velocity : wanted))
      if (flier.resets.length > resets) {
        stoppages.noteReset()
        return false
      }
      if (goal.isThrough && goal.misses.length > misses) return false

      const isAgainstScenery = () => flier.airspace.roomAt(flier.position, size.slim) < size.slim
      if (goal.isNearEnough(flier.position) && (isAgainstScenery() || run.isGoalMet?.())) return true
      const isChasing = goal.velocity.lengthSq() > 0 && flier.position.distanceTo(headway.position) > size.radius
      if (swerve.velocity || isWaiting || isChasing || course.left < headway.left - 0.1 * size.radius)
        headway = { time: run.time, left: course.left, position: flier.position }
      if (run.time - headway.time > STUCK + this.#timeToStop()) {
        if (goal.isNearEnough(flier.position)) return true
        stoppages.noteStuck(wanted)
        return false
      }

      if (looks === flier.looks) continue
      looks = flier.looks
      const { position } = flier
      if (goal.spin && !wasSpinning) return false
      const hasGoalMoved = run.time - began > 1 && course.shift.length() > Math.max(size.radius, course.left / 4)
      if (
        hasGoalMoved ||
        !new Lane(flier.airspace, size.slim / 2, [position, course.next]).isClear(position, course.next)
      )
        return false
    }
    return true
  }

  /** Whether the body is before a ring that spins, and would not find it facing this way. */
  #isEdgeOn(goal: Goal, course: Course): boolean {
    if (!goal.spin || course.next.distanceTo(goal.middle) > this.#flier.size.slim) return false
    const { position, size, velocity } = this.#flier
    const { way } = course
    const distance = position.distanceTo(goal.middle)
    const [speed, acceleration] = [velocity.dot(way), 0.7 * this.#helm.accelerationAlong(way)]
    if (distance - speed ** 2 / (2 * acceleration) < goal.hole!.radius + 1.5 * size.radius) return false
    const seconds = (Math.sqrt(speed ** 2 + 2 * acceleration * distance) - speed) / acceleration
    return Math.abs(goal.axisAt(1.3 * seconds).dot(way)) < FACING
  }

  #timeToStop(): number {
    const { speed, velocity } = this.#flier
    return speed > 0 ? Math.min(LONGEST_STOP, speed / this.#helm.accelerationAlong(velocity.clone().normalize())) : 0
  }

  /** Forward is often the fastest way, and may be the only one. In the first person it may also follow the pitch. */
  #face(course: Course) {
    const { run, position, size } = this.#flier
    if (!this.#canLook) return
    const look = lookOf(run)
    const heading = look.heading()
    const way = course.next.sub(position).setY(0)
    const isWorthTurning = way.length() > (this.#keys.back === undefined ? 0.3 : 2) * size.radius
    const level = (isWorthTurning ? way : heading.clone().setY(0)).setLength(Math.hypot(heading.x, heading.z))
    look.toward(level.setY(isFirstPerson(run) ? 0 : heading.y))
  }

  #deadKeys(): string {
    return [...this.#helm.deadKeys].map((key) => `\`${key}\` (${this.#keys[key]})`).join(', ')
  }

  /** Goes on until the whole body is out of the hole. */
  async #clear(course: Course) {
    const { run, size, resets } = this.#flier
    const [last, count] = [run.time + LONGEST_STOP, resets.length]
    let { left } = course
    let gainedAt = run.time
    while (course.left > size.radius && run.time < last && run.time - gainedAt < STUCK / 3 && resets.length === count) {
      await this.#helm.go(course.velocity())
      if (course.left < left) [left, gainedAt] = [course.left, run.time]
    }
  }

  /** Beside a target that moves, to stop is to keep pace with it. A game that has ended may leave the body as it is. */
  async #stop(goal: Goal) {
    const flier = this.#flier
    const { run, resets } = flier
    const [last, count] = [run.time + Math.min(LONGEST_STOP, 0.2 + 2 * this.#timeToStop()), resets.length]
    const wanted = () => (goal.isThrough ? STILL : goal.velocity)
    while (flier.velocity.distanceTo(wanted()) > AT_REST * this.pace && run.time < last && resets.length === count)
      await this.#helm.go(wanted())
  }
}
