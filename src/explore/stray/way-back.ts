import { Vector3 } from 'three'
import type { Study } from '../protocol.ts'
import { feetOf } from './features.ts'
import type { Stage } from './stage.ts'
import { patienceOf, watchForStall } from './stall.ts'
import { UP } from './things.ts'

/** In seconds, for one walk. */
const LIMIT = 120
/** In heights of the body. */
const NEAR = 0.6
const SCRAMBLE = 3
const STIR = 0.05
const STRIDE = 1.5
/** Places on its own trail that the body may fail to get to, one after another. */
const MOST_MISSES = 2

/** Takes a body that walks back to where the walkthrough goes. */
export class WayBack {
  /** Whether its keys have been seen to move it. */
  hasStirred = false
  readonly #stage: Stage
  readonly #study: Study
  readonly #after: number
  readonly #home: Vector3 | undefined

  /** Call where the player leaves the walkthrough. */
  constructor(stage: Stage, study: Study, after: number) {
    this.#stage = stage
    this.#study = study
    this.#after = after
    this.#home = this.#feet
  }

  get #feet(): Vector3 | undefined {
    return feetOf(this.#stage.run, this.#study)
  }

  get #height(): number {
    return this.#study.body!.height
  }

  #off(place: Vector3): number {
    return (this.#feet?.distanceTo(place) ?? Infinity) / this.#height
  }

  /** By a route, else by the way it came, else by scrambling. True also where nothing walks. `trail` is its feet on each tick. */
  async find(trail: Vector3[]): Promise<boolean> {
    const { body } = this.#study
    if (!body || body.flies || !this.#home || !this.#feet) return true
    return (await this.walk()) || !this.#feet || (await this.#retrace(trail)) || this.#scramble()
  }

  /** `isHasty` gives up as a stray does. */
  async walk(isHasty = false): Promise<boolean> {
    const ahead = (this.#study.trails[this.#after + 1] ?? []).map((place) => new Vector3(...place))
    ahead.sort((a, b) => this.#off(a) - this.#off(b))
    for (const place of [this.#home, ahead[0]]) if (place && (await this.#walkTo(place, isHasty))) return true
    return false
  }

  /** A body that can get there is shut out of the rest of the level, and not shut in. */
  async walkToStart(): Promise<boolean> {
    const start = this.#study.trails.flat().at(0)
    return start !== undefined && this.#walkTo(new Vector3(...start), true)
  }

  async #walkTo(place: Vector3, isHasty: boolean): Promise<boolean> {
    const stage = this.#stage
    const walk = () => stage.play.player.walkTo(place, { reach: (NEAR * this.#height) / 2 })
    const stalledFor = watchForStall(stage.run, this.#study)
    const patience = (isHasty ? 1 : 3) * patienceOf(this.#study)
    if (this.#off(place) > NEAR && !stage.isOver) await stage.attempt(LIMIT, walk, () => stalledFor() > patience)
    return this.#off(place) <= NEAR
  }

  /** This needs no route, so it works where the route finder is what is wrong. */
  async #retrace(trail: Vector3[]): Promise<boolean> {
    const stride = STRIDE * this.#height
    const places: Vector3[] = [this.#home!]
    for (const place of trail) {
      // A loop is cut out.
      const index = places.findIndex((earlier) => earlier.distanceTo(place) < stride)
      if (index < 0) places.push(place)
      else places.length = index + 1
    }
    let misses = 0
    for (const place of places.toReversed()) {
      await this.#headFor(place, misses > 0)
      misses = this.#off(place) <= NEAR ? 0 : misses + 1
      if (misses > MOST_MISSES || this.#stage.isOver) return false
    }
    return this.walk()
  }

  async #scramble(): Promise<boolean> {
    const start = this.#feet
    if (!start) return true
    const way = this.#home!.clone().sub(start).setY(0)
    if (way.lengthSq() === 0) way.setX(1)
    way.setLength(SCRAMBLE * this.#height)
    for (let turn = 0; turn < 4 && !this.#stage.isOver; turn++) {
      await this.#headFor(start.clone().add(way), true)
      way.applyAxisAngle(UP, Math.PI / 2)
      const hasClimbed = (this.#feet?.y ?? -Infinity) > start.y + STIR * this.#height
      if ((hasClimbed || turn === 3) && (await this.walk())) return true
    }
    return false
  }

  async #headFor(place: Vector3, mayJump: boolean) {
    const stage = this.#stage
    const from = this.#feet
    await stage.attempt(LIMIT, () => stage.play.player.headFor(place, { jump: mayJump && this.#study.body!.jumps }))
    this.hasStirred ||= Boolean(from && this.#feet) && this.#off(from!) > STIR
  }
}
