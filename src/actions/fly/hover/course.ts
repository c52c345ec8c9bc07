import { Vector3 } from 'three'
import { clamp } from '../../../drivers/aim/angles.ts'
import type { Flier } from '../flier.ts'
import type { Goal } from '../goal.ts'
import type { Helm } from './helm.ts'

/** The share of the body's acceleration that is counted on for braking. */
const BRAKING = 0.4
/** In seconds: the least time in which a gap is closed, so that the body settles and does not swing. */
const SETTLING = 0.2
/** In radii of the body: the least play that it is allowed, however tight the gap. */
const LEAST_PLAY = 0.25

/** A route as it is being flown: how fast to go, and which way, from wherever the body is. */
export class Course {
  readonly corners: Vector3[]
  readonly #flier: Flier
  readonly #helm: Helm
  readonly #goal: Goal
  /** The legs from this one on go along with the goal. */
  readonly #riding: number
  readonly #origin: Vector3
  /** How fast each corner may be passed. */
  readonly #speeds: number[]
  #leg = 0

  constructor(flier: Flier, helm: Helm, goal: Goal, corners: Vector3[], riding: number) {
    this.#flier = flier
    this.#helm = helm
    this.#goal = goal
    this.corners = corners.filter((corner, i) => i === 0 || !corner.equals(corners[i - 1]))
    if (this.corners.length === 1) this.corners.push(corners[0].clone().setY(corners[0].y + 1e-6))
    this.#riding = this.corners.length - 1 - riding
    this.#origin = goal.middle.clone()
    this.#speeds = this.corners.map(() => 0)
    for (let i = this.corners.length - 2; i > 0; i--) {
      const [before, after] = [this.#wayOf(i - 1), this.#wayOf(i)]
      const swerve = before.dot(after) > 0 ? before.clone().cross(after).length() : 1
      const change = after.clone().sub(before).normalize()
      const turning = swerve < 1e-3 ? Infinity : this.#speedToStop(change, this.#playAt(this.corners[i]) / 2) / swerve
      const length = this.corners[i].distanceTo(this.corners[i + 1])
      // Before a ring that spins, the body may have to wait.
      if (goal.spin && i === this.corners.length - 3) continue
      this.#speeds[i] = Math.min(turning, Math.hypot(this.#speeds[i + 1], this.#speedToStop(after, length)))
    }
  }

  /** The way that the present leg goes. */
  get way(): Vector3 {
    return this.#wayOf(this.#leg)
  }

  /** How far the goal has moved since the route was made. */
  get shift(): Vector3 {
    return this.#goal.middle.clone().sub(this.#origin)
  }

  get isRiding(): boolean {
    return this.#leg >= this.#riding
  }

  /** The next corner, where it is now. */
  get next(): Vector3 {
    const corner = this.corners[this.#leg + 1].clone()
    return this.isRiding ? corner.add(this.shift) : corner
  }

  get left(): number {
    let left = this.next.distanceTo(this.#flier.position)
    for (let i = this.#leg + 2; i < this.corners.length; i++) left += this.corners[i].distanceTo(this.corners[i - 1])
    return left
  }

  /** Call once for each step. */
  velocity(): Vector3 {
    const { position, velocity } = this.#flier
    const play = this.#playAt(position)
    const ahead = () => this.next.sub(position).dot(this.way)
    const isRounded = () => ahead() < LEAST_PLAY * this.#flier.size.radius && this.next.distanceTo(position) < 2 * play
    while (this.#leg < this.corners.length - 2 && (isRounded() || ahead() < -play)) this.#leg++

    const { way } = this
    const drift = this.isRiding ? this.#goal.velocity : new Vector3()
    const back = this.next.sub(position).projectOnPlane(way)
    const off = back.length()
    const left = ahead()
    const atCorner = left > 0 ? this.#speeds[this.#leg + 1] : 0
    const braked = Math.min(Math.hypot(atCorner, this.#speedToStop(way, Math.abs(left))), this.#gentleSpeed(way))
    // To ask for far more than the body has would drown the steering.
    const reachable = Math.max(0, velocity.clone().sub(drift).dot(way)) + 0.3 * this.#helm.accelerationAlong(way)
    const speed = Math.sign(left) * Math.min(braked, reachable) * clamp(1.2 - (2 * off) / play, 0, 1)
    if (off > 0) back.setLength(this.#speedToStop(back.clone().normalize(), off))
    return back.addScaledVector(way, speed).add(drift)
  }

  /** What looks like a pickup may be solid, so the body comes to it slowly. */
  #gentleSpeed(way: Vector3): number {
    const { contact, middle } = this.#goal
    const { position, size } = this.#flier
    if (contact === 0) return Infinity
    return this.#speedToStop(way, Math.max(0, position.distanceTo(middle) - contact) + size.slim)
  }

  #wayOf(leg: number): Vector3 {
    return this.corners[leg + 1].clone().sub(this.corners[leg]).normalize()
  }

  /** How far the body may stray from a point. */
  #playAt(point: Vector3): number {
    const { airspace, size } = this.#flier
    const room = airspace.roomAt(point, 3 * size.comfort)
    return Math.max(LEAST_PLAY * size.radius, room - Math.max(size.radius, Math.min(room / 2, size.comfort / 3)))
  }

  #speedToStop(way: Vector3, distance: number): number {
    return Math.min(Math.sqrt(2 * BRAKING * this.#helm.accelerationAlong(way) * distance), distance / SETTLING)
  }
}
