import { Vector3 } from 'three'
import { apart } from '../../route/grid.ts'
import type { Footwork, Push } from '../footwork.ts'
import { findBearings } from '../lane.ts'
import type { Steering } from '../steering.ts'
import type { Teleport } from '../teleports.ts'
import type { Walker } from '../walker.ts'
import type { Trace } from './fit.ts'
import type { Floor } from './floor.ts'
import { advance, bestPush, paceOf, skidOf, type Response } from './response.ts'

/** Thrown when the body has fallen, or the game has put it somewhere else. */
export class Upset extends Error {
  readonly teleport: Teleport | undefined

  constructor(teleport?: Teleport) {
    super('the body is not where it was meant to be')
    this.teleport = teleport
  }
}

/** In a second. A game with a fixed time step would miss some of a quicker run of keys. */
const MOST_MOVES = 60
/** Seconds over which what is seen corrects the velocity that is expected. */
const TRUST = 0.05
/** Seconds for which a body that does not settle is given, beyond what the way should take. */
const SLACK = 1.5
const LONGEST_TURN = 4
/** Radians off its way at which a body that has to turn may go on. */
const ASKEW = 0.15

interface Hooks {
  walkTo: (place: Vector3, reach: number) => Promise<void>
  afterTick: () => void
}

/** Takes the body on move by move, by what is known of how it answers. */
export class Pilot {
  readonly walker: Walker
  readonly footwork: Footwork
  /** Along the ground, and upward. Both are over what it stands on. */
  readonly velocity = new Vector3()
  climb = 0
  /** What it stands on. Undefined in the air and on a ladder. */
  floor: Floor | undefined
  /** Takes in each move while it is set. */
  trace: Trace | undefined
  /** Takes the body somewhere on its own floor, by a route. */
  readonly walkTo: Hooks['walkTo']
  /** To a move. */
  readonly #ticks: number
  readonly #steering: Steering
  readonly #afterTick: Hooks['afterTick']
  /** How far the body is from where the velocities so far would have it. */
  readonly #slip = new Vector3()
  readonly #rises: number[] = []

  constructor(walker: Walker, steering: Steering, { walkTo, afterTick }: Hooks) {
    this.walker = walker
    this.footwork = steering.footwork
    this.walkTo = (place, reach) => walkTo(this.#within(place), reach)
    this.#ticks = Math.ceil(walker.run.fps / MOST_MOVES)
    this.#steering = steering
    this.#afterTick = afterTick
  }

  /** Moves in a second. */
  get fps(): number {
    return this.walker.run.fps / this.#ticks
  }

  get dt(): number {
    return 1 / this.fps
  }

  /** Moves over which a speed means something. */
  get sample(): number {
    return Math.ceil(this.walker.motion.sampleTicks / this.#ticks)
  }

  /** Call when other hands have been moving the body. */
  takeOver(floor: Floor): void {
    this.floor = floor
    this.velocity.copy(floor.carrier ? new Vector3() : this.walker.motion.velocity)
    this.#slip.set(0, 0, 0)
  }

  /** Hands the body back, with the keys as the walk had them. */
  letGo(): void {
    const { walker } = this
    walker.isCarried = false
    this.trace = undefined
    this.#steering.release()
    walker.keys.hold('run', walker.isRunning ? walker.inputs.run : undefined)
  }

  findBearings(): Promise<void> {
    return findBearings(this.walker, this.#steering)
  }

  record(): Trace {
    return (this.trace = { velocity: this.velocity.clone(), moves: [] })
  }

  /** One move under a push. Returns the step that it made. With no `response`, only what is seen counts. */
  async move(push: Push | undefined, response?: Response, isSteady = false): Promise<Vector3> {
    const { walker, floor, dt } = this
    const { run, teleports } = walker
    const [from, seen] = [walker.feet, teleports.seen.length]
    const under = floor?.carrier && floor.at(run.time)
    this.footwork.press(push, isSteady)
    walker.isCarried = !floor || under !== undefined
    for (let tick = 0; tick < this.#ticks; tick++) {
      await walker.tick()
      if (teleports.seen.length > seen) throw new Upset(teleports.seen.at(-1))
      this.#afterTick()
    }

    const step = walker.feet.sub(under ? under.follow(from, run.time) : from)
    if (this.#rises.push(step.y) > this.sample) this.#rises.shift()
    this.climb = this.#rises.reduce((sum, rise) => sum + rise) / (this.#rises.length * dt)
    step.y = 0
    this.trace?.moves.push({ push, step })
    if (response) advance(response, this.velocity, push, dt)
    // An alpha-beta filter, critically damped.
    const kept = Math.exp(-dt / TRUST)
    this.#slip.add(step).addScaledVector(this.velocity, -dt)
    this.velocity.addScaledVector(this.#slip, (1 - kept) ** 2 / dt)
    this.#slip.multiplyScalar(kept ** 2)
    return step
  }

  /** One move toward standing still at a place. Says whether it does, to within `tolerance`. It comes along `way`. */
  async toward(place: Vector3, ground: Response, tolerance: number, way?: Vector3): Promise<boolean> {
    const { feet, build } = this.walker
    const offset = this.#within(place).sub(feet).setY(0)
    const speed = this.velocity.length()
    const within = Math.max(tolerance, 0.6 * paceOf(ground) * this.dt)
    const isNear = offset.length() < within
    const coasted = advance(ground, this.velocity.clone(), undefined, 4 * this.dt).length()
    const isSlow = Math.min(speed, coasted) < paceOf(ground) / 15
    let push: Push | undefined
    if (!isNear || !isSlow) {
      const isFacing = !this.#steering.mustTurn || isNear || this.footwork.face(offset.clone().normalize()) < ASKEW
      const isBraking = isNear || !isFacing
      const aim = isBraking
        ? { offset: new Vector3(), seconds: Infinity }
        : { offset, seconds: Infinity, line: this.#lineAlong(way ?? offset, ground) }
      push = bestPush(ground, this.footwork.pushes(), this.velocity, aim, this.dt)
    }
    await this.move(push, ground)
    if (this.climb < -2 * build.height && this.walker.feet.y < place.y - build.height / 2) throw new Upset()
    return isNear && this.velocity.length() < paceOf(ground) / 15 && Math.abs(this.climb) < build.height / 3
  }

  /** The nearest to a place that the body can be, if it is kept to a lane. */
  #within(place: Vector3): Vector3 {
    const { feet, terrain } = this.walker
    if (!terrain.lane) return place.clone()
    return place.clone().sub(feet).projectOnVector(terrain.lane.direction).add(feet).setY(place.y)
  }

  #lineAlong(way: Vector3, ground: Response) {
    const lookahead = 2 * Math.max(this.walker.build.radius, paceOf(ground) * this.dt)
    return { direction: way.clone().normalize(), lookahead }
  }

  /** Goes straight to a point of a floor, and stops. Says whether it got there. */
  async stepTo(floor: Floor, point: Vector3, ground: Response, tolerance: number): Promise<boolean> {
    const { run } = this.walker
    const place = () => this.#within(floor.follow(point, run.time))
    const pace = paceOf(ground)
    const line = place().sub(this.walker.feet).setY(0)
    const way = line.length() + 4 * skidOf(ground, pace)
    const last = run.time + SLACK + (2 * way) / pace + (this.#steering.mustTurn ? LONGEST_TURN : 0)
    while (run.time < last)
      if (await this.toward(place(), ground, tolerance, this.#steering.mustTurn ? undefined : line)) return true
    return apart(place(), this.walker.feet) < 2 * Math.max(tolerance, pace * this.dt)
  }

  /** Turns the view, or the body, as far as it turns. */
  async face(direction: Vector3): Promise<void> {
    const { walker, footwork } = this
    const last = walker.run.time + LONGEST_TURN
    while (footwork.face(direction) > 0 && walker.run.time < last) {
      footwork.press(undefined)
      await walker.tick()
    }
  }
}
