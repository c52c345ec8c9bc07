import type { Vector3 } from 'three'
import { Failure } from '../../drivers/failure.ts'
import { place } from '../../text/wording.ts'
import { apart } from '../route/grid.ts'
import { deadStick } from './blame.ts'
import type { Steering } from './steering.ts'
import type { Track } from './track.ts'
import type { Walker } from './walker.ts'

/** Seconds of pushing without moving, and of moving without getting on: on foot, and in a vehicle that has to turn round. */
const STALL = 0.25
const DAWDLE = { walker: 0.5, turner: 4, vehicle: 12 }
const HOPELESS = 18
const LONGEST_HALT = 8

/** Watches whether the body is getting anywhere, and stops it or shakes it free. */
export class Headway {
  readonly #walker: Walker
  readonly #steering: Steering
  #moved: { at: Vector3; pushedFor: number }
  #gained = { covered: 0, time: 0 }
  #best: { left: number; target: Vector3; time: number; changes: number } | undefined

  constructor(walker: Walker, steering: Steering) {
    this.#walker = walker
    this.#steering = steering
    this.#moved = { at: walker.feet, pushedFor: 0 }
  }

  follow(track: Track): void {
    this.#gained = { covered: track.covered, time: this.#walker.run.time }
  }

  /** Call after each tick. */
  isLost(track: Track): boolean {
    const { feet, motion, build, run } = this.#walker
    const { pushing, circle, turnRate } = this.#steering
    if (motion.climb < -2 * build.height) this.follow(track)
    const stall = STALL + Math.min(1, motion.lag)
    const enough = Math.min(build.radius / 2, (motion.top * STALL) / 5) || build.radius / 1000
    if (this.#moved.at.distanceTo(feet) > enough) this.#moved = { at: feet, pushedFor: 0 }
    else if (pushing) this.#moved.pushedFor += 1 / run.fps
    if (track.covered > this.#gained.covered + enough) this.follow(track)
    const dawdle = DAWDLE[circle > 0 ? 'vehicle' : this.#steering.mustTurn ? 'turner' : 'walker']
    const patience = dawdle + 3 * motion.lag + Math.PI / turnRate
    if (this.#moved.pushedFor < stall && run.time - this.#gained.time < patience) return false
    this.#moved.pushedFor = 0
    this.follow(track)
    return true
  }

  /** Whether route after route has brought the body no nearer to a target that stays put. */
  isHopeless({ left }: Track, target: Vector3): boolean {
    const { run, build, motion } = this.#walker
    const best = this.#best
    const isBetter = !best || best.changes !== this.#walker.changes || left < best.left - build.radius / 2
    if (isBetter || apart(best.target, target) > build.radius) {
      this.#best = { left, target: target.clone(), time: run.time, changes: this.#walker.changes }
      return false
    }
    return run.time - best.time > HOPELESS + 6 * motion.lag
  }

  /** Starts that count afresh, since a bump or a teleport has made the way longer. */
  hope(): void {
    this.#best = undefined
  }

  /** Whether the body has been carried, or has fallen, so far from its route that it needs another. */
  isAstray(track: Track): boolean {
    const { feet, build, motion } = this.#walker
    const leeway = 3 * build.radius + motion.speed * motion.lag + this.#steering.circle
    const [low, high] = [track.here.at.y, track.next.at.y].toSorted((a, b) => a - b)
    const isOffLevel = feet.y < low - 0.45 * build.height || feet.y > high + 0.7 * build.height
    return apart(feet, track.abreast) > leeway || (isOffLevel && Math.abs(motion.climb) < 0.1 * build.height)
  }

  async halt(): Promise<void> {
    const walker = this.#walker
    const { motion, run, build } = walker
    // A deck's own speed is not to be braked.
    if (walker.decks.underfoot) return this.#steering.release()
    const [from, speed, last] = [walker.feet, motion.speed, run.time + LONGEST_HALT]
    const isMoving = () =>
      motion.speed * Math.max(motion.lag, motion.glide, STALL) > build.radius / 8 || motion.climb < -build.height
    const heading = motion.velocity.clone()
    const teleports = walker.teleports.seen.length
    let [hasBraked, hasTurned] = [false, false]
    walker.keys.hold('jump', undefined)
    for (let braking = true, slowest = Infinity, since = 0; (braking || isMoving()) && run.time < last;) {
      hasTurned ||= motion.velocity.dot(heading) < 0
      if (hasTurned) this.#steering.release()
      braking = !hasTurned && this.#steering.brake()
      hasBraked ||= braking
      await walker.tick()
      // On a belt, a slope or a moving deck, the body never comes to rest.
      if (motion.speed < 0.98 * slowest || motion.climb < -build.height) [slowest, since] = [motion.speed, run.time]
      else if (run.time - since > STALL) return
    }
    if (!hasBraked && walker.teleports.seen.length === teleports)
      motion.noteCoast(apart(from, walker.feet), speed, this.#steering.mustTurn ? Infinity : build.height / 2)
  }

  /** Pushes straight on, and says whether the body gives. One that was only sliding about, or turning, does. */
  async insist(direction: Vector3): Promise<boolean> {
    const walker = this.#walker
    const { run, build, motion } = walker
    const from = walker.feet
    const course = { direction, distance: Infinity, speed: Infinity, room: build.radius, ends: false }
    const last = run.time + DAWDLE.turner
    for (let pushed = 0; pushed < STALL / 2 + 2 * motion.lag && run.time < last;) {
      this.#steering.steer(course)
      await walker.tick()
      if (this.#steering.pushing) pushed += 1 / run.fps
      if (walker.feet.sub(from).dot(direction) < build.radius) continue
      this.#gained.time = run.time
      return true
    }
    return false
  }

  async shake(direction: Vector3, attempt: number): Promise<void> {
    const walker = this.#walker
    const { run, build, motion } = walker
    const from = walker.feet
    const far = Math.max(build.radius * (0.4 + 0.4 * attempt), this.#steering.circle / 2)
    const last = run.time + STALL + 2 * motion.lag + (motion.top > 0 ? (2 * far) / motion.top : 0)
    while (run.time < last && apart(from, walker.feet) < far) {
      this.#steering.shake(direction, attempt)
      await walker.tick()
    }
    this.#gained.time = run.time
  }

  deadKeys(): Error {
    const { inputs, feet, run } = this.#walker
    const { run: _run, jump: _jump, ...keys } = inputs
    const { trouble } = this.#steering
    const body = run.definition.body === undefined ? 'the camera, since the definition names no `body`' : 'the `body`'
    if (inputs.stick) return deadStick(this.#walker, body)
    return new Failure(
      'dead-keys',
      `stuck at ${place(feet)}: none of ${Object.values(keys).join(', ')} moves ${body}. ` +
        (trouble ? `Also, ${trouble}` : 'Is the game paused or in a menu, or does `controls.move` name other keys?'),
    )
  }
}
