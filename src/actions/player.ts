import { bodyOf } from '../drivers/locate.ts'
import type { Run } from '../drivers/run.ts'
import { Flier } from './fly/flier.ts'
import type { Arc } from './throw/arc.ts'
import { Walker } from './walk/walker.ts'
import { wayOfFlying } from './walk/ways/index.ts'

/** The one who plays a run, and all that it has learnt of how this game moves. */
export class Player {
  readonly run: Run
  /** For each of the body's four sides, how far it has walked that way. The farthest is its front. */
  readonly walkedBySide = [0, 0, 0, 0]
  /** How the game's throws fly, by input and hold, since a longer hold often throws harder. */
  readonly arcs = new Map<string, Arc>()
  #walking: { body: unknown; walker: Walker } | undefined
  #flying: { body: unknown; flier: Flier } | undefined

  constructor(run: Run) {
    this.run = run
    run.events.on('leave', () => this.#forgetWalking())
    run.events.on('forget', () => this.#forgetWalking())
    run.events.on('close', () => this.#forgetWalking())
  }

  /** A new body, such as a car that the player gets into, starts afresh. So does a new page. */
  get walker(): Walker {
    const body = bodyOf(this.run).object
    if (this.#walking?.body !== body) this.#forgetWalking()
    this.#walking ??= { body, walker: new Walker(this.run) }
    return this.#walking.walker
  }

  /** Undefined unless `controls.move` has keys to fly by. It starts afresh as a walker does. */
  get flier(): Flier | undefined {
    const move = this.run.definition.controls?.move
    const way = wayOfFlying(move)
    if (!way) return undefined
    const body = bodyOf(this.run).object
    if (!this.#flying || this.#flying.body !== body)
      this.#flying = { body, flier: new Flier(this.run, (flier) => way.createPilot(flier, move)) }
    return this.#flying.flier
  }

  #forgetWalking() {
    this.#walking?.walker.free()
    this.#walking = undefined
  }
}
