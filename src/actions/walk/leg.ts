import type { Vector3 } from 'three'
import { apart } from '../route/grid.ts'
import { locate } from '../../drivers/locate.ts'
import { remark } from '../action.ts'
import { Arrival } from './arrival.ts'
import { circlingError, fallError, hazardError, sentBackError } from './blame.ts'
import { courseOn } from './course.ts'
import { Destination } from './destination.ts'
import { hazardAhead } from './dodge.ts'
import { backOff, glidesHome } from './glide.ts'
import { Headway } from './headway.ts'
import { Jumps } from './jumps.ts'
import { findBearings } from './lane.ts'
import { Navigator } from './navigator.ts'
import { Crossings } from './platforms/crossings.ts'
import { Pilot, Upset } from './platforms/pilot.ts'
import { Recovery, type Outcome } from './recovery.ts'
import type { Steering } from './steering.ts'
import { Track } from './track.ts'
import type { Walker } from './walker.ts'

export interface LegOptions {
  stop: boolean
  /** Where the body goes next. */
  onward?: Vector3
  /** It only leads up to a leap or a ladder, and takes none of its own. */
  isOnFoot?: boolean
}

/** A body that is this many of its heights under its route will not land. */
const ABYSS = 20
/** Seconds for which it may yet be put back, and how often a game may put it back in one place. */
const RESPAWN = 4
const MOST_RESPAWNS = 3
/** Seconds for which a moving hazard is waited for. */
const LONGEST_WAIT = 25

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
  readonly #recovery: Recovery
  #track: Track | undefined
  #plannedAt = 0
  #waitingSince: number | undefined
  /** How many of the walk's teleports have been dealt with. */
  #teleports: number
  /** How far short of the track's end the body is to stop, if it is to. */
  #short: number | undefined

  constructor(walker: Walker, steering: Steering, destination: Destination, options: LegOptions) {
    this.#walker = walker
    this.#steering = steering
    this.#destination = destination
    this.#options = options
    this.#teleports = walker.teleports.seen.length
    this.#arrival = new Arrival(walker, destination)
    const walkTo = (place: Vector3, reach: number) => {
      const spot = new Destination(walker.run, locate(walker.run, place), reach, walker.build)
      return new Leg(walker, steering, spot, { stop: true, isOnFoot: true }).travel()
    }
    const pilot = new Pilot(walker, steering, { walkTo, afterTick: () => this.#arrival.notePassing() })
    const isGrounded = options.isOnFoot || walker.run.measures.forgoesCrossings
    const crossings = isGrounded ? undefined : new Crossings(pilot, destination, this.#arrival)
    this.#navigator = new Navigator(walker, destination, crossings)
    this.#navigator.isOnFoot = options.isOnFoot === true
    this.#jumps = new Jumps(walker)
    this.#headway = new Headway(walker, steering)
    this.#recovery = new Recovery(walker, destination, this.#navigator, this.#headway)
  }

  async travel(): Promise<void> {
    const { run, inputs } = this.#walker
    // A route that counted on a key that is dead would lead straight into what it meant to go round.
    if (run.definition.hazards !== undefined || (inputs.forward ?? inputs.stick) === undefined)
      await findBearings(this.#walker, this.#steering)
    for (;;) {
      if (this.#walker.teleports.seen.length > this.#teleports) {
        if (this.#options.isOnFoot) throw new Upset(this.#walker.teleports.seen.at(-1))
        await this.#startAgain()
      }
      const { stop } = this.#options
      const isAirborne = stop && this.#jumps.isAirborne
      const isThere = () => this.#arrival.check(!stop) || (stop && glidesHome(this.#walker, this.#destination))
      if (!isAirborne && isThere() && (await this.#finish())) return
      if (stop && !this.#track && this.#walker.motion.glide > 0)
        await backOff(this.#walker, this.#steering, this.#destination)
      const track = await this.#currentTrack()
      const outcome = track && (await this.#follow(track))
      if (outcome === 'arrived') return this.#headway.halt()
      if (outcome === 'plan again') this.#track = undefined
    }
  }

  /** Steers for one tick. */
  async #follow(track: Track): Promise<Outcome> {
    const walker = this.#walker
    const destination = this.#destination
    if (walker.feet.y < track.next.at.y - ABYSS * walker.build.height) return this.#awaitRespawn(track)
    if (this.#headway.isHopeless(track, destination.target.position)) throw circlingError(walker, destination)
    if (!walker.hasBearings && this.#steering.axes?.seemConfined) {
      await findBearings(walker, this.#steering)
      return 'plan again'
    }
    if (await this.#givesWay(track)) return 'go on'
    const course = courseOn(walker, this.#steering, track, this.#short)
    this.#steering.steer(course)
    if (this.#jumps.fails(track)) return this.#recovery.missLink(track)
    await walker.tick()
    if (walker.teleports.seen.length > this.#teleports) return 'plan again'
    const isLost = !this.#jumps.isAirborne && this.#headway.isLost(track)
    return isLost ? this.#recovery.attempt(track, course.direction) : 'go on'
  }

  /** Stands for a tick if a moving hazard is about to cross the track, and says whether it did. */
  async #givesWay(track: Track): Promise<boolean> {
    const walker = this.#walker
    const { run } = walker
    const hazard = this.#jumps.isAirborne ? undefined : hazardAhead(walker, track, this.#waitingSince !== undefined)
    if (!hazard) {
      this.#waitingSince = undefined
      return false
    }
    if (this.#waitingSince === undefined) remark(run, `waits for ${hazard} to get out of the way`)
    this.#waitingSince ??= run.time
    if (run.time - this.#waitingSince > LONGEST_WAIT) throw hazardError(walker, this.#destination, hazard, LONGEST_WAIT)
    this.#steering.brake()
    await walker.tick()
    this.#headway.follow(track)
    this.#headway.hope()
    return true
  }

  /** The body has fallen off the world. Many a game puts it back. */
  async #awaitRespawn(track: Track): Promise<Outcome> {
    const walker = this.#walker
    this.#steering.release()
    for (
      const last = walker.run.time + RESPAWN;
      walker.teleports.seen.length === this.#teleports;
      await walker.tick()
    ) {
      if (walker.run.time >= last) throw fallError(walker, this.#destination, track.abreast)
    }
    return 'plan again'
  }

  /** The game has put the body somewhere else. Nothing that stopped it at the old place counts here. */
  async #startAgain() {
    const walker = this.#walker
    const { seen } = walker.teleports
    this.#teleports = seen.length
    const last = seen.at(-1)!
    const alike = seen.filter(({ to }) => to.distanceTo(last.to) < walker.build.height)
    if (alike.length > MOST_RESPAWNS) throw sentBackError(last, alike.length)
    this.#steering.release()
    this.#track = undefined
    this.#navigator.blocker = undefined
    this.#headway.hope()
    await walker.land()
  }

  /** Says whether the body is still there once it has stopped. A target that moves on has been reached all the same. */
  async #finish(): Promise<boolean> {
    if (!this.#options.stop) return true
    const { target } = this.#destination
    const [before, gap] = [target.position.clone(), this.#destination.gap(this.#walker.feet)]
    await this.#headway.halt()
    this.#track = undefined
    const moved = apart(before, target.position)
    const limit = Math.max(gap, this.#destination.reach) + moved
    return this.#arrival.check(true) || (moved > 0 && this.#destination.gap(this.#walker.feet) <= limit)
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
      const hasFallen = walker.feet.y < Math.min(track.here.at.y, track.next.at.y) - build.height
      if (hasFallen) this.#navigator.blocker = { label: 'a drop', cause: 'fall', position: track.abreast }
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
}
