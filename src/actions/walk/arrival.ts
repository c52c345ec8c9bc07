import { isGone } from '../../drivers/aim/marks.ts'
import { Failure } from '../../drivers/failure.ts'
import { place } from '../../text/wording.ts'
import { apart } from '../route/grid.ts'
import type { Destination, Height } from './destination.ts'
import type { Walker } from './walker.ts'

/** A body that is to stop goes this far into its reach, unless that takes longer than so many seconds. */
const DEPTH = 0.9
const LINGER = 0.2
/** Seconds between looks for a target that is in reach but hidden. */
const PEEK = 0.1
/** Seconds of stepping to and fro over a target before its reach is found to be finer than one step. */
const HUNT = 0.6

/** Watches for the moment at which a walk has arrived. */
export class Arrival {
  readonly #walker: Walker
  readonly #destination: Destination
  #inReachSince: number | undefined
  #inStrideFor = 0
  #peeked = -Infinity

  constructor(walker: Walker, destination: Destination) {
    this.#walker = walker
    this.#destination = destination
  }

  /** `eager` takes the very edge of the reach. Throws if the target has gone. */
  check(eager: boolean): boolean {
    const destination = this.#destination
    const { run, feet, motion, build } = this.#walker
    if (isGone(destination.target)) this.#vanished()
    const gap = destination.gap(feet)
    const stride = motion.top / Math.min(run.fps, 60)
    if (gap <= stride) this.#inStrideFor += 1 / run.fps
    const reach = Math.max(destination.reach, this.#inStrideFor > HUNT + 4 * motion.lag ? stride : 0)
    if (gap > reach) {
      this.#inReachSince = undefined
      return false
    }
    this.#inReachSince ??= run.time
    const isDeep = gap <= Math.max(DEPTH * reach, reach - build.radius) || run.time - this.#inReachSince >= LINGER
    if (!(eager || isDeep) || !destination.isLevel(feet) || run.time - this.#peeked < PEEK) return false
    const holds = destination.holds(feet, reach)
    if (!holds) this.#peeked = run.time
    return holds
  }

  /** Call on each tick of a leap, which may take a pickup on its way. */
  notePassing(): void {
    if (isGone(this.#destination.target)) this.#vanished('in reach')
  }

  /** Games remove a pickup as the body comes up to it. */
  #vanished(height?: Height): void {
    const { outline, reach } = this.#destination
    const { feet, build } = this.#walker
    if (apart(feet, outline.nearest(feet)) <= reach + build.height && this.#destination.isLevel(feet, height))
      return this.#destination.remember()
    throw new Failure(
      'target-gone',
      `the game removed or hid it, at ${place(outline.position)}, while the body was at ${place(feet)}.`,
    )
  }
}
