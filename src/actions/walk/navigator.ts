import type { Vector3 } from 'three'
import { yieldToEventLoop } from '../../drivers/waits.ts'
import { BOLD, CAREFUL, type Boldness } from '../route/doubt.ts'
import { apart } from '../route/grid.ts'
import type { Route } from '../route/line.ts'
import { ON_FOOT, type Way } from '../route/links.ts'
import { plan, type Dead, type Plan } from '../route/plan.ts'
import { standsNear } from '../route/search.ts'
import { stuckError, unreachableError, type Blocker } from './blame.ts'
import type { Destination, Height } from './destination.ts'
import type { Crossings } from './platforms/crossings.ts'
import type { Walker } from './walker.ts'

/** Seconds to wait for a way to open: for a door, and for a target that is itself on the move. */
const PATIENCE = { door: 1.5, wanderer: 10 }
/** What each way costs for its length. A jump that the definition does not promise is a last resort until one has worked. */
const PRICES: Record<Way, number> = { walk: 1, drop: 1.5, plunge: 20, jump: 2, leap: 3 }
const UNTRIED_JUMP = 30
const MOST_TILES_NEAR = 36

/** Finds the routes of one walk, and says why when there is none. */
export class Navigator {
  /** The most that a route may dare, and what the latest one did. */
  limit: Boldness = BOLD
  boldness: Boldness = CAREFUL
  /** What last stopped the body. */
  blocker: Blocker | undefined
  readonly #walker: Walker
  readonly #destination: Destination
  #planned: { changes: number; position: Vector3 } | undefined
  #logged = false
  /** Whether routes are kept from every jump and drop, as long as there is one that needs none. */
  isOnFoot = false
  readonly #crossings: Crossings | undefined

  /** `crossings` takes over where a route will not do. */
  constructor(walker: Walker, destination: Destination, crossings?: Crossings) {
    this.#crossings = crossings
    this.#walker = walker
    this.#destination = destination
  }

  /** Whether the scene has changed, or the target has moved enough to matter with `left` still to go. */
  isStale(left: number): boolean {
    const { changes, build, feet } = this.#walker
    if (changes !== this.#planned!.changes) return true
    const [was, is] = [this.#planned!.position, this.#destination.target.position]
    const moved = was.distanceTo(is)
    // While the target draws away, the way to where it was is the way to where it is.
    const detour = apart(feet, was) + moved - apart(feet, is)
    return moved > build.radius / 2 && (moved > left || detour > left / 2)
  }

  /**
   * A route from where the body is. If there is none, it stands and waits a moment for one, then throws. Undefined if the
   * body has arrived meanwhile, or has been taken somewhere new.
   */
  async route(hasArrived: () => boolean): Promise<Route | undefined> {
    const walker = this.#walker
    const { run } = walker
    const began = run.time
    const origin = this.#destination.target.position.clone()
    let found = await this.#plan()
    if (this.#crossings?.areCalledFor(found)) {
      const verdict = await this.#crossings.attempt(found.route !== undefined)
      if (verdict === 'moved') return undefined
      this.isOnFoot = verdict === 'on foot'
      found = await this.#plan()
    }
    while (!found.route) {
      const wanders = apart(origin, this.#destination.target.position) > walker.build.radius
      if (run.time - began >= PATIENCE[wanders ? 'wanderer' : 'door']) {
        if ((await this.#crossings?.attempt(false)) === 'moved') return undefined
        if (this.isStale(0)) found = await this.#plan()
        if (!found.route) throw this.#failure(found)
        break
      }
      for (let tick = 0; tick < run.fps / 4; tick++) {
        walker.mover.brake()
        await walker.tick()
      }
      if (hasArrived()) return undefined
      if (!found.exhausted && this.isStale(0)) found = await this.#plan()
    }
    this.boldness = found.boldness
    const { corners, waypoints } = found.route
    run.measures.intent = { target: this.#destination.target.position.clone(), route: waypoints.map(({ at }) => at) }
    if (!this.#logged || this.blocker?.isNew) this.#log(corners.length - 1)
    return found.route
  }

  #log(turns: number) {
    const { blocker } = this
    const round = blocker ? `, round ${blocker.label}` : ''
    const text = `route to ${this.#destination.target.label}${round}, by ${turns} waypoint${turns === 1 ? '' : 's'}`
    this.#walker.run.log.write('action', { type: 'route', text })
    this.#logged = true
    if (blocker) blocker.isNew = false
  }

  #failure(dead: Dead): Error {
    const [walker, destination] = [this.#walker, this.#destination]
    const told = this.#crossings?.failure(this.blocker !== undefined)
    if (told) return told
    return this.blocker ? stuckError(walker, destination, this.blocker) : unreachableError(walker, destination, dead)
  }

  async #plan(): Promise<Plan> {
    const { terrain, changes } = this.#walker
    this.#destination.redraw()
    this.#planned = { changes, position: this.#destination.target.position.clone() }
    let found = await this.#planByHeight()
    if (!found.route && this.isOnFoot) {
      this.isOnFoot = false
      found = await this.#planByHeight()
    }
    // Barriers are guesses, and what they stood for may have gone.
    if (!found.route && terrain.doubtBarriers()) found = await this.#planByHeight()
    return found
  }

  /** The target's own floor comes first, then anywhere that it is in reach from. Under it will do only if it hangs. */
  async #planByHeight(): Promise<Plan> {
    const destination = this.#destination
    const { terrain, feet } = this.#walker
    const stands = (height: Height) =>
      standsNear(terrain.meshFor(CAREFUL, feet), destination.goal(height), MOST_TILES_NEAR)
    const mayStand = (height: Height) => !stands(height)?.next().done
    const count = (height: Height) => [...(stands(height) ?? [])].length
    const attempt = async (height: Height) => {
      const found = await this.#planAt(height)
      if (found.route) destination.height = height
      return found
    }
    if (destination.height === 'any') return attempt('any')
    if (destination.height === 'beside' && mayStand('beside')) {
      const first = await attempt('beside')
      return !first.route && !first.exhausted && count('in reach') > count('beside') ? attempt('in reach') : first
    }
    return attempt(!mayStand('in reach') && destination.hangs && mayStand('any') ? 'any' : 'in reach')
  }

  #planAt(height: Height): Promise<Plan> {
    const { terrain, feet, build, motion, mover, hasJumped, run } = this.#walker
    const isPromised = hasJumped || run.definition.controls?.walk?.jump !== undefined
    const sweep = Math.max(mover.circle, motion.top * motion.lag) / 3
    return plan(terrain, {
      feet,
      goal: this.#destination.goal(height),
      pause: () => yieldToEventLoop(run),
      boldness: this.limit,
      prices: this.isOnFoot ? ON_FOOT : { ...PRICES, jump: isPromised ? PRICES.jump : UNTRIED_JUMP },
      berth: build.radius * 0.7 + Math.min(sweep, 2 * build.radius),
    })
  }
}
