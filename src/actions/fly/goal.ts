import { Matrix4, Vector3, type Object3D } from 'three'
import { isUnder, surroundings } from '../../drivers/aim/body.ts'
import { sightTest } from '../../drivers/aim/index.ts'
import { boxOf, isGone, partsOf } from '../../drivers/aim/marks.ts'
import { isSeeThrough } from '../../drivers/aim/sight.ts'
import type { Located } from '../../drivers/locate.ts'
import type { Run } from '../../drivers/run.ts'
import { inverseOf } from '../../world/affine.ts'
import type { Part } from '../../world/drawn.ts'
import type { Flier } from './flier.ts'
import { findHole, type Hole } from './hole.ts'
import { Surface } from './surface.ts'

export interface GoalOptions {
  reach?: number
  through?: boolean
}

/** In radii of the body: the largest thing that is flown right into, and the default reach of one that is larger. */
const SMALL = 2.5
const BESIDE = 1.3
/** In seconds of flight: the smallest thing that an aircraft can be asked to hit. */
const AIRCRAFT_GRAIN = 0.08
/** In radians a second. */
const SPINNING = 0.05
/** The share of a hole's radius within which a pass counts. */
const INSIDE = 0.75

/** What it takes to have flown to a target, or through it. It follows the target, and watches the body. */
export class Goal {
  readonly label: string
  readonly isThrough: boolean
  readonly middle = new Vector3()
  velocity = new Vector3()
  hole: Hole | undefined
  /** How the hole's axis is turning, in radians a second about this vector. Undefined if it hardly is. */
  spin: Vector3 | undefined
  /** Whether the body has come within reach, or has crossed the middle of the hole. */
  isReached = false
  /** How far from the middle the body was, each time that it went by. */
  readonly misses: number[] = []
  readonly #flier: Flier
  readonly #run: Run
  readonly #target: Located
  readonly #reach: number | undefined
  /** Half of its longest side. */
  readonly #half: number
  readonly #isSeeThrough: boolean
  #isGone = false
  /** The way that it went when it last turned back, when that was, and for how long it had kept the way before. */
  #course = { way: new Vector3(), since: 0, before: 0 }
  #redrawnAt = 0
  /** Where the target was when its shape was last read, and how its first part was placed. */
  #shape!: { position: Vector3; middle: Vector3; parts: Part[]; surface?: Surface }
  readonly #lastPosition: Vector3
  /** From the middle to the body, on the tick before. */
  #offset: Vector3 | undefined

  constructor(flier: Flier, target: Located, { reach, through = false }: GoalOptions) {
    this.#flier = flier
    this.#run = flier.run
    this.#target = target
    this.#reach = reach
    this.label = target.label
    this.isThrough = through
    this.#lastPosition = target.position
    const parts = partsOf(target)
    this.#half = Math.max(...boxOf(target).getSize(new Vector3()).toArray()) / 2
    this.#isSeeThrough = parts.every((part) => isSeeThrough(part.object))
    this.hole = through ? findHole(parts) : undefined
    this.redraw()
    if (!through) this.isReached = this.#isInReach(flier.position, reach ?? 0)
  }

  /** With no reach given, a pickup or a zone is flown right into, as games ask. Anything else is stopped beside. */
  get isEntered(): boolean {
    if (this.isThrough) return true
    const { size, pilot } = this.#flier
    const isSmall = this.#half <= Math.max(SMALL * size.radius, 0.3 * pilot.circle)
    return this.#reach === undefined && (isSmall || this.#isSeeThrough)
  }

  /** From the middle if it is entered, and otherwise from the near side. */
  get reach(): number {
    const { size, pilot } = this.#flier
    if (this.hole) return INSIDE * this.hole.radius
    // A body that can stop can be placed more finely than one that cannot.
    const finest = pilot.circle > 0 ? Math.max(size.radius, AIRCRAFT_GRAIN * pilot.pace) : size.slim
    if (this.isEntered) return Math.max(this.#reach ?? 0, Math.max(finest, this.#half) / 2)
    return Math.max(this.#reach ?? BESIDE * size.radius + 1.5 * pilot.circle, finest / 5)
  }

  /** How far from its middle the body would touch a thing that it is to fly into. */
  get contact(): number {
    return this.isEntered && !this.isThrough && this.#half > 0 ? this.#half + BESIDE * this.#flier.size.radius : 0
  }

  get hasMoved(): boolean {
    return this.#course.way.lengthSq() > 0
  }

  /** For how many seconds it is taken to keep its velocity. One that bobs or sways is not led far. */
  get foresight(): number {
    const { since, before } = this.#course
    const age = this.#run.time - since
    return age < 1.3 * before ? before / 4 : 0.5 + 2 * age
  }

  /** The hole's axis, so many seconds from now. */
  axisAt(seconds: number): Vector3 {
    const { spin } = this
    const axis = this.hole!.axis.clone()
    const elapsed = seconds + this.#run.time - this.#redrawnAt
    return spin ? axis.applyAxisAngle(spin.clone().normalize(), spin.length() * elapsed) : axis
  }

  /** Whether it will do to end here, if the body can come no nearer. A reach that was asked for is kept to. */
  isNearEnough(point: Vector3): boolean {
    const touching = this.reach + BESIDE * this.#flier.size.radius + (this.isEntered ? this.#half / 2 : 0)
    return !this.isThrough && this.#reach === undefined && this.#isInReach(point, touching)
  }

  /** The distance that `reach` is compared with. */
  gapFrom(point: Vector3): number {
    return this.nearestTo(point).distanceTo(point)
  }

  nearestTo(point: Vector3): Vector3 {
    const shape = this.#shape
    if (this.isEntered || shape.parts.length === 0) return this.middle.clone()
    shape.surface ??= new Surface(shape.parts)
    const shift = this.middle.clone().sub(shape.middle)
    const nearest = shape.middle.clone()
    shape.surface.distanceTo(point.clone().sub(shift), Infinity, nearest)
    return nearest.add(shift)
  }

  /** The rim of a hole is an obstacle like any other, unless it moves too much to be foreseen. The rest of a target is not. */
  exempts(object: Object3D, instance: number | undefined): boolean {
    const target = this.#target
    const isOwn =
      target.instance === undefined
        ? isUnder(object, (each) => each === target.object)
        : object === target.object && instance === target.instance
    const isRestless = this.spin !== undefined || (this.hasMoved && this.#flier.pilot.circle > 0)
    return isOwn && (!this.hole?.isOpen || isRestless || isSeeThrough(object))
  }

  /** Reads the target's shape again, since it may have turned. */
  redraw(): void {
    if (this.#isGone) return
    const parts = partsOf(this.#target)
    const [before] = this.#shape?.parts ?? []
    const elapsed = this.#run.time - this.#redrawnAt
    this.#redrawnAt = this.#run.time
    if (elapsed > 0) this.spin = undefined
    if (before && parts[0]?.matrix.equals(before.matrix)) return
    const undo = before && parts[0] && inverseOf(before.matrix)
    const { hole } = this
    if (hole && undo) {
      const change = new Matrix4().multiplyMatrices(parts[0].matrix, undo)
      const [middle, axis] = [hole.middle.clone().applyMatrix4(change), hole.axis.clone().transformDirection(change)]
      this.hole = { ...hole, middle, axis }
      const rate = hole.axis.angleTo(axis) / elapsed
      if (rate > SPINNING) this.spin = hole.axis.clone().cross(axis).setLength(rate)
    }
    this.middle.copy(this.hole?.middle ?? boxOf(this.#target).getCenter(new Vector3()))
    this.#shape = { position: this.#target.position, middle: this.middle.clone(), parts }
  }

  /** Call after each tick. */
  update(wasTeleported: boolean): void {
    this.#follow()
    const offset = this.#flier.position.clone().sub(this.middle)
    const before = this.#offset ?? offset
    this.#offset = offset
    if (!wasTeleported && !this.isReached) this.isReached = this.#judge(before, offset)
  }

  /** A target that goes, or is put elsewhere, as the body comes up has been collected. One that goes sooner is flown to where it was. */
  #follow() {
    if (this.#isGone) return
    const { position, object, instance } = this.#target
    const { size, speed } = this.#flier
    const step = position.clone().sub(this.#lastPosition)
    const stride = (4 * Math.max(speed, this.velocity.length())) / this.#run.fps
    const hasLeapt = step.length() > Math.max(stride, 2 * this.#half, size.radius)
    const gap = this.#flier.position.distanceTo(this.middle)
    const isNear = gap < 2 * this.#half + 4 * size.radius + 0.3 * speed
    this.#lastPosition.copy(position)
    if (isGone(this.#target) || (hasLeapt && isNear)) {
      this.#isGone = true
      this.velocity = new Vector3()
      this.isReached ||= isNear && !this.isThrough
      return
    }
    if (hasLeapt) this.#offset = undefined
    if (object) this.velocity = this.#run.motions.ofObject(object, instance)
    else if (!hasLeapt) this.velocity = step.multiplyScalar(this.#run.fps)
    const { way, since } = this.#course
    const { time } = this.#run
    if (this.velocity.lengthSq() > 0 && this.velocity.dot(way) <= 0)
      this.#course = { way: this.velocity, since: time, before: this.hasMoved ? time - since : 0 }
    this.middle.copy(position).sub(this.#shape.position).add(this.#shape.middle)
  }

  /** Both are from the middle to the body. A fast one may be past the target within a tick. */
  #judge(before: Vector3, now: Vector3): boolean {
    const course = now.clone().sub(before)
    const axis = this.hole && !this.spin ? this.hole.axis : course
    const [from, to] = [before.dot(axis), now.dot(axis)]
    const hasPassed = from < 0 !== to < 0
    const closest = hasPassed ? before.clone().lerp(now, from / (from - to)) : now.clone()
    const miss = closest.length()
    closest.add(this.middle)
    // An aircraft's reach is coarse, so it goes on to its nearest.
    if (this.isEntered && this.#flier.pilot.circle > 0 && !hasPassed) return false
    const isThere = this.isThrough ? hasPassed && miss <= this.reach : this.#isInReach(closest, this.reach)
    if (isThere || (hasPassed && (this.isNearEnough(closest) || (this.#isGone && miss < 2 * this.#half)))) return true
    if (hasPassed && miss < 3 * this.reach + this.#half) this.misses.push(miss)
    return false
  }

  /** With no wall between. */
  #isInReach(point: Vector3, reach: number): boolean {
    const distance = point.distanceTo(this.middle)
    if (distance > reach + 2 * this.#half || this.gapFrom(point) > reach) return false
    if (this.#isGone || distance <= this.#flier.size.slim) return true
    if (this.#half > 0) return sightTest(this.#run)(this.#target, point)
    const far = distance - this.#flier.size.slim
    const skip = (part: Part) => isSeeThrough(part.object)
    return !surroundings(this.#run).cast(point, this.middle.clone().sub(point), { far, skip })
  }
}
