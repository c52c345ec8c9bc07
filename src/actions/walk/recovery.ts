import { Vector3 } from 'three'
import { Failure } from '../../drivers/failure.ts'
import { settle } from '../../drivers/waits.ts'
import { BOLD, HOPEFUL } from '../route/doubt.ts'
import { progressOf, stuckError, type Blocker } from './blame.ts'
import { barRoute, examine, learnStep, raiseBarrier } from './bumps.ts'
import type { Destination } from './destination.ts'
import type { Headway } from './headway.ts'
import type { Navigator } from './navigator.ts'
import type { Track } from './track.ts'
import type { Walker } from './walker.ts'

export type Outcome = 'arrived' | 'go on' | 'plan again'

/** How often a walk may be stopped without getting any nearer, and how often on routes that were only a hope. */
const MOST_BUMPS = 10
const MOST_BOLD_BUMPS = 2
const MOST_BLIND_SPOTS = 8
/** Wiggles at one snag before it is taken for a wall, and before keys that move nothing are given up on. */
const SHAKES = { snag: 2, dead: 4 }
/** A body is pressed against a thing within this many of its radii. */
const TOUCHING = 2.2

/** Deals with a body that is getting nowhere, and throws once there is nothing left to try. */
export class Recovery {
  readonly #walker: Walker
  readonly #destination: Destination
  readonly #navigator: Navigator
  readonly #headway: Headway
  #snag = { at: new Vector3(Infinity, 0, 0), shakes: 0 }
  readonly #bumps = { count: 0, bold: 0, nearest: Infinity, wasLearnt: false }

  constructor(walker: Walker, destination: Destination, navigator: Navigator, headway: Headway) {
    this.#walker = walker
    this.#destination = destination
    this.#navigator = navigator
    this.#headway = headway
  }

  /** `direction` is the way in which the body was pushing. */
  async attempt(track: Track, direction: Vector3): Promise<Outcome> {
    const walker = this.#walker
    const destination = this.#destination
    const { feet, build } = walker
    if (await this.#sitsOutScene()) return 'plan again'
    if (track.left < TOUCHING * build.radius) {
      if (!destination.isPlace && destination.holds(feet, TOUCHING * build.radius)) return 'arrived'
      if (destination.gap(feet) <= destination.reach) return this.#blind()
    }
    const isAgain = this.#snag.at.distanceTo(feet) < 2 * build.radius
    if (!isAgain) this.#snag = { at: feet, shakes: 0 }
    if (isAgain && track.here.way !== 'walk') return this.missLink(track)
    return this.#bump(track, direction)
  }

  /** The body has failed to take the jump or the drop that is next on its track. */
  missLink(track: Track): Outcome {
    const walker = this.#walker
    const link = track.linkWithin(walker.build.radius)!
    const [from, to] = [0, 1].map((end) => track.waypoints[link.index + end].at)
    if (track.waypoints[link.index].way === 'jump' && walker.hasJumped && !walker.hasMissedJump) {
      walker.hasMissedJump = true
      return 'plan again'
    }
    const direction = to.clone().sub(from).setY(0).normalize()
    const { kind, blocker } = examine(walker, this.#navigator, direction)
    const hasFallenShort = kind === 'unseen' && walker.feet.y < Math.min(from.y, to.y) - walker.build.step
    this.#count(track, hasFallenShort ? { label: 'a gap', cause: 'fall', position: from } : blocker)
    const isStillOffered = kind !== 'learned' && to.y - from.y <= walker.build.jump
    if (isStillOffered) barRoute(walker, { at: from.clone().lerp(to, 0.3).setY(from.y), direction })
    return 'plan again'
  }

  /** A cutscene that the walk has set off takes no input, and is no wall. */
  async #sitsOutScene(): Promise<boolean> {
    const { run, motion } = this.#walker
    const { frame } = run
    await settle(run)
    if (run.frame === frame) return false
    // The game may have forgotten the keys meanwhile.
    this.#walker.mover.release()
    motion.observe(false)
    await this.#walker.watch()
    this.#headway.hope()
    return true
  }

  async #bump(track: Track, direction: Vector3): Promise<Outcome> {
    const walker = this.#walker
    const { build, motion } = walker
    const neck = track.neckWithin(2 * build.radius)
    const { kind, blocker } = examine(walker, this.#navigator, direction, neck.direction)
    const shakes = motion.top === 0 ? SHAKES.dead : kind === 'snag' ? SHAKES.snag : 0
    if (kind !== 'learned' && this.#snag.shakes < shakes) {
      await this.#headway.shake(direction, this.#snag.shakes++)
      return 'go on'
    }
    if (kind !== 'learned' && motion.top === 0) throw this.#headway.deadKeys()
    const isDoubtful = kind === 'unseen' && (motion.speed > 0 || motion.lag > 0) && this.#snag.shakes++ < 2
    if (isDoubtful && (await this.#headway.insist(direction))) return 'go on'
    this.#count(track, blocker, kind === 'learned')
    if (kind === 'learned') await walker.watch()
    else if (kind === 'unseen') raiseBarrier(walker, direction)
    else if (!learnStep(walker, direction)) barRoute(walker, neck)
    return 'plan again'
  }

  /** `isLearnt` is for a thing that the route had hoped to pass through. */
  #count({ left }: Track, blocker: Blocker, isLearnt = false): void {
    const navigator = this.#navigator
    const bumps = this.#bumps
    const isNearer = left < bumps.nearest - 2 * this.#walker.build.height
    // Of the ways that were only a hope, the first was the likeliest, unless it was a snag that the body has got past.
    if (bumps.bold === 0 || (isNearer && !bumps.wasLearnt)) {
      navigator.blocker = { ...blocker, isNew: true }
      bumps.wasLearnt = isLearnt
    }
    if (isNearer) Object.assign(bumps, { count: 0, nearest: left })
    if (++bumps.count > MOST_BUMPS) throw stuckError(this.#walker, this.#destination, blocker)
    if (navigator.boldness === BOLD && ++bumps.bold >= MOST_BOLD_BUMPS) navigator.limit = HOPEFUL
    this.#headway.hope()
  }

  #blind(): Outcome {
    if (this.#destination.noteBlindAt(this.#walker.feet) < MOST_BLIND_SPOTS) return 'plan again'
    throw new Failure(
      'not-in-sight',
      `it never came in sight; the body is ${progressOf(this.#walker, this.#destination)}.`,
    )
  }
}
