import { Vector3 } from 'three'
import { place } from '../../drivers/wording.ts'
import { BOLD, HOPEFUL } from '../route/doubt.ts'
import { apart } from '../route/grid.ts'
import { Arrival } from './arrival.ts'
import { progressOf, stuckError, type Blocker } from './blame.ts'
import { barRoute, examine, learnStep, raiseBarrier } from './bumps.ts'
import type { Destination } from './destination.ts'
import { Headway } from './headway.ts'
import { Jumps } from './jumps.ts'
import { Navigator } from './navigator.ts'
import type { Course, Steering } from './steering.ts'
import { Track } from './track.ts'
import type { Walker } from './walker.ts'

export interface LegOptions {
  stop: boolean
  /** Where the body goes next. */
  onward?: Vector3
}

/** How often a walk may be stopped without getting any nearer, and how often on routes that were only a hope. */
const MOST_BUMPS = 10
const MOST_BOLD_BUMPS = 2
const MOST_BLIND_SPOTS = 8
/** Wiggles at one snag before it is taken for a wall, and before keys that move nothing are given up on. */
const SHAKES = { snag: 2, dead: 4 }
/** Radii of room that count as open ground. */
const OPEN = 1.6
/** A body is pressed against a thing within this many of its radii. */
const TOUCHING = 2.2

/** Steers the body by its keys to one destination. */
export class Leg {
  readonly #walker: Walker
  readonly #steering: Steering
  readonly #destination: Destination
  readonly #options: LegOptions
  readonly #navigator: Navigator
  readonly #arrival: Arrival
  readonly #jumps: Jumps
  readonly #headway: Headway
  #track: Track | undefined
  #plannedAt = 0
  /** How far short of the track's end the body is to stop, if it is to. */
  #short: number | undefined
  #snag = { at: new Vector3(Infinity, 0, 0), shakes: 0 }
  #bumps = { count: 0, bold: 0, nearest: Infinity }

  constructor(walker: Walker, steering: Steering, destination: Destination, options: LegOptions) {
    this.#walker = walker
    this.#steering = steering
    this.#destination = destination
    this.#options = options
    this.#navigator = new Navigator(walker, destination)
    this.#arrival = new Arrival(walker, destination)
    this.#jumps = new Jumps(walker)
    this.#headway = new Headway(walker, steering)
  }

  async travel(): Promise<void> {
    const walker = this.#walker
    for (;;) {
      const isAirborne = this.#options.stop && this.#jumps.isAirborne
      if (!isAirborne && this.#arrival.check(!this.#options.stop) && (await this.#finish())) return
      const track = await this.#currentTrack()
      if (!track) continue
      const course = this.#courseOn(track)
      this.#steering.steer(course)
      const jumpFails = this.#jumps.fails(track)
      await walker.tick()
      if (jumpFails) this.#missJump(track, course)
      else if (!this.#jumps.isAirborne && this.#headway.isLost(track) && (await this.#recover(track, course))) return
    }
  }

  /** Says whether the body is still there once it has stopped. A target that moves on has been reached all the same. */
  async #finish(): Promise<boolean> {
    if (!this.#options.stop) return true
    const { target } = this.#destination
    const before = target.position.clone()
    await this.#headway.halt()
    this.#track = undefined
    return before.distanceTo(target.position) > 0 || this.#arrival.check(true)
  }

  async #currentTrack(): Promise<Track | undefined> {
    const walker = this.#walker
    const { run, motion, build } = walker
    const track = this.#track
    if (track) {
      track.advance(walker.feet, 3 * build.radius + (2 * motion.speed) / run.fps + this.#steering.circle)
      const isBusy = this.#jumps.isAirborne || Math.abs(motion.climb) > 2 * build.height
      if (isBusy || run.time - this.#plannedAt < 0.1) return track
      if (!this.#navigator.isStale(track.left) && !this.#headway.isAstray(track)) return track
    }
    const route = await this.#navigator.route(() => this.#arrival.check(true))
    if (!route) return (this.#track = undefined)
    const { waypoints } = route
    const end = waypoints.at(-1)!
    const { outline, reach } = this.#destination
    // The mesh stops short of anything that is drawn, but the body may not have to.
    const near = outline.nearest(end.at)
    if (apart(end.at, near) > 0.8 * reach) waypoints.push({ ...end, at: near })
    if (this.#options.stop) this.#short = Math.max(0, 0.7 * reach - apart(waypoints.at(-1)!.at, near))
    this.#plannedAt = run.time
    this.#track = new Track(waypoints, build, this.#options.onward)
    this.#track.advance(walker.feet, build.radius)
    this.#headway.follow(this.#track)
    return this.#track
  }

  #courseOn(track: Track): Course {
    const { motion, build, feet, run } = this.#walker
    const { circle, turnRate } = this.#steering
    const { speed, grip, lag } = motion
    const lookahead = Math.max(build.radius + speed * (1 / run.fps + lag / 3 + 0.3 / turnRate), 0.7 * circle)
    // In the open it steers for a point further on, and so sweeps back onto its route.
    const far = track.ahead(lookahead + 2 * apart(feet, track.abreast) + speed * lag + circle)
    const { at, room, ends } = far.room > OPEN * build.radius ? far : track.ahead(lookahead)
    const direction = at.clone().sub(feet).setY(0)
    const distance = direction.length()
    return {
      direction: distance > 0 ? direction.divideScalar(distance) : direction.set(0, 0, -1),
      distance,
      speed: track.linkWithin(2 * build.height) ? Infinity : track.speedLimit({ grip, turnRate, speed }, this.#short),
      room: Math.max(room - build.radius / 4, build.radius / 8),
      ends,
    }
  }

  /** Deals with a body that is getting nowhere. Says whether that is because it has arrived. */
  async #recover(track: Track, { direction }: Course): Promise<boolean> {
    const walker = this.#walker
    const destination = this.#destination
    const { feet, build, motion } = walker
    const gap = destination.gap(feet)
    if (track.left < TOUCHING * build.radius) {
      const isTouching = !destination.isPlace && destination.holds(feet, TOUCHING * build.radius)
      if (isTouching) return this.#headway.halt().then(() => true)
      if (gap <= destination.reach) return this.#blind()
    }

    if (this.#snag.at.distanceTo(feet) > 2 * build.radius) this.#snag = { at: feet, shakes: 0 }
    const neck = track.neckWithin(2 * build.radius)
    const { kind, blocker } = examine(walker, this.#navigator, direction, neck.direction)
    const shakes = motion.top === 0 ? SHAKES.dead : kind === 'snag' ? SHAKES.snag : 0
    if (kind !== 'learned' && this.#snag.shakes < shakes) {
      await this.#headway.shake(direction, this.#snag.shakes++)
      return false
    }
    if (kind !== 'learned' && motion.top === 0) throw this.#headway.deadKeys()
    const isDoubtful = kind === 'unseen' && (motion.speed > 0 || motion.lag > 0) && this.#snag.shakes++ < 2
    if (isDoubtful && (await this.#headway.insist(direction))) return false
    this.#countBump(blocker)
    if (kind === 'learned') await walker.watch()
    else if (kind === 'unseen') raiseBarrier(walker, direction)
    else if (!learnStep(walker, direction)) barRoute(walker, neck)
    return false
  }

  #missJump(track: Track, { direction }: Course): void {
    const walker = this.#walker
    const link = track.linkWithin(walker.build.radius)!
    const [from, to] = [0, 1].map((end) => track.waypoints[link.index + end].at)
    this.#countBump(examine(walker, this.#navigator, direction).blocker)
    if (to.y - from.y <= walker.build.jump) barRoute(walker, { at: from.clone().lerp(to, 0.3).setY(from.y), direction })
  }

  #countBump(blocker: Blocker): void {
    const walker = this.#walker
    const navigator = this.#navigator
    const bumps = this.#bumps
    // Of the ways that were only a hope, the first was the likeliest.
    if (bumps.bold === 0) navigator.blocker = { ...blocker, isNew: true }
    const left = this.#track?.left ?? Infinity
    if (left < bumps.nearest - 2 * walker.build.height) Object.assign(bumps, { count: 0, nearest: left })
    if (++bumps.count > MOST_BUMPS) throw stuckError(walker, this.#destination, blocker)
    if (navigator.daring === BOLD && ++bumps.bold >= MOST_BOLD_BUMPS) navigator.limit = HOPEFUL

    this.#track = undefined
  }

  #blind(): false {
    const walker = this.#walker
    this.#track = undefined
    if (this.#destination.noteBlindAt(walker.feet) < MOST_BLIND_SPOTS) return false
    const where = place(this.#destination.target.position)
    throw new Error(
      `it is in reach, at ${where}, but never came in sight; the body is ${progressOf(walker, this.#destination)}.`,
    )
  }
}
