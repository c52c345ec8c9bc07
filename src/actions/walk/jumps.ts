import type { Track } from './track.ts'
import type { Walker } from './walker.ts'

/** Seconds before a ledge at which the body takes off, so as to be above it on getting there. */
const LEAD = 0.12
/** Seconds for which the key is held at most, and for which a jump is given to lift the body. */
const HOLD = 0.45
const LIFT_OFF = 0.2
const TRIES = 3

/** Presses the jump key where a route calls for it. */
export class Jumps {
  readonly #walker: Walker
  #flight: { began: number; level: number; apex: number; restedFor: number } | undefined
  #misses = 0

  constructor(walker: Walker) {
    this.#walker = walker
  }

  get isAirborne(): boolean {
    return this.#flight !== undefined
  }

  /** Call on each tick. Says whether the body has shown that it cannot make the jump ahead. */
  fails(track: Track): boolean {
    const { keys, inputs, motion, build, feet, run } = this.#walker
    const flight = this.#flight
    if (flight) {
      const elapsed = run.time - flight.began
      flight.apex = Math.max(flight.apex, feet.y - flight.level)
      if (elapsed > 2 * HOLD || (elapsed > LIFT_OFF / 2 && motion.climb <= 0)) keys.hold('jump', undefined)
      const isFalling = feet.y > flight.level + flight.apex - build.height / 50 && elapsed < HOLD
      flight.restedFor = Math.abs(motion.climb) < 0.1 * build.height && !isFalling ? flight.restedFor + 1 : 0
      const isDown = flight.restedFor > motion.sampleTicks || elapsed > 6 * HOLD
      return isDown && elapsed > LIFT_OFF && this.#land(track, flight.apex, feet.y - flight.level)
    }

    const link = track.linkWithin(build.radius + motion.speed * LEAD)
    const from = link && track.waypoints[link.index]
    if (!from || (from.way !== 'jump' && from.way !== 'leap')) return false
    // A leap needs all of the ground that there is.
    if (from.way === 'leap' && link.distance > motion.speed / run.fps - build.radius / 2) return false
    if (Math.abs(feet.y - from.at.y) > build.height / 3 || motion.climb < -build.height) return false
    keys.hold('jump', inputs.jump)
    this.#flight = { began: run.time, level: feet.y, apex: 0, restedFor: 0 }
    return false
  }

  #land(track: Track, apex: number, gain: number): boolean {
    const walker = this.#walker
    const { height } = walker.build
    this.#flight = undefined
    walker.keys.hold('jump', undefined)
    walker.hasJumped ||= apex > height / 20
    const link = track.linkWithin(walker.build.radius)
    const isStillThere = link !== undefined && Math.abs(gain) < height / 8
    this.#misses = isStillThere ? this.#misses + 1 : 0
    if (!isStillThere || this.#misses < (apex > height / 20 ? TRIES : TRIES - 1)) return false
    this.#misses = 0
    if (apex < track.waypoints[link.index + 1].at.y - walker.feet.y || !walker.hasJumped) {
      walker.proven.jump = Math.max(0, apex - height / 16)
      walker.refit()
    }
    return true
  }
}
