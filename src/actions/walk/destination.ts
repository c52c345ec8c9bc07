import { Vector3 } from 'three'
import { isUnder, surroundings } from '../../drivers/aim/body.ts'
import { sightTest } from '../../drivers/aim/index.ts'
import { isGone } from '../../drivers/aim/marks.ts'
import type { Located } from '../../drivers/locate.ts'
import type { Run } from '../../drivers/run.ts'
import { boundsOfPart } from '../../world/bounds.ts'
import type { Part } from '../../world/drawn.ts'
import type { Hit } from '../../world/rays.ts'
import { apart, type Build } from '../route/grid.ts'
import type { Goal } from '../route/search.ts'
import { Outline } from './outline.ts'

/** How far above or below the body a target may be: beside it, within reach of its head or feet, or at any height. */
export type Height = 'beside' | 'in reach' | 'any'

/** In heights of the body. Beyond this reach, such as a gun's, no one expects the target to be on the same floor. */
const ARMS_LENGTH = 1.5
const FLAT = 0.1
const EYE = 0.92
/** A route can end this many radii from a solid thing, and no closer. */
const CLOSEST = 1.6
const DOWN = new Vector3(0, -1, 0)

/** What it takes to have arrived at a target. */
export class Destination {
  target: Located
  readonly reach: number
  height: Height
  outline: Outline
  readonly #run: Run
  readonly #build: Build
  /** Places from which it should have been in sight, and was not. */
  readonly #blind: Vector3[] = []
  #measured: { feet: Vector3; position: Vector3; gap: number } | undefined

  constructor(run: Run, target: Located, reach: number, build: Build) {
    this.#run = run
    this.target = target
    this.reach = reach
    this.#build = build
    this.outline = new Outline(target)
    this.height = reach > ARMS_LENGTH * build.height ? 'in reach' : 'beside'
  }

  /** A place, or a mark on the floor: something to stand on, not to bump into. */
  get isPlace(): boolean {
    const { box, hasFaces } = this.outline
    return !hasFaces || !this.target.object || box.max.y - box.min.y < FLAT * this.#build.height
  }

  /** Whether nothing holds it up, so that there is no floor of its own to go to. */
  get hangs(): boolean {
    const { box } = this.outline
    const slack = 2 * FLAT * this.#build.height
    const base = box.getCenter(new Vector3()).setY(box.min.y + slack / 2)
    const options = { far: slack, skip: (part: Part) => this.owns(part), bothSides: true }
    return !surroundings(this.#run).cast(base, DOWN, options)
  }

  owns({ object, instance }: Part): boolean {
    const { target } = this
    if (target.instance !== undefined) return object === target.object && instance === target.instance
    return isUnder(object, (each) => each === target.object)
  }

  /** The target has gone, so the walk is now to where it was. */
  remember(): void {
    const { label, face } = this.target
    this.target = {
      label,
      face,
      object: undefined,
      instance: undefined,
      position: this.outline.position,
      present: true,
    }
  }

  redraw(): void {
    if (!isGone(this.target)) this.outline = new Outline(this.target)
  }

  /** To the near side, along the ground plane. While it is far more than the reach, it is only a lower bound. */
  gap(feet: Vector3): number {
    const { position } = this.target
    const last = this.#measured
    const least = last && last.gap - apart(last.feet, feet) - apart(last.position, position)
    if (least !== undefined && least > 2 * this.reach + this.#build.radius) return least
    const shift = position.clone().sub(this.outline.position)
    const from = feet.clone().sub(shift)
    const gap = apart(from, this.outline.nearest(from))
    this.#measured = { feet: feet.clone(), position: position.clone(), gap }
    return gap
  }

  isLevel(feet: Vector3, height = this.height): boolean {
    if (height === 'any') return true
    const { box, position } = this.outline
    const body = this.#build.height
    const y = feet.y - (this.target.position.y - position.y)
    const [under, over] = height === 'beside' ? [0, body / 2] : [this.reach, Math.max(this.reach, body / 2)]
    return y >= box.min.y - body - under && y <= box.max.y + over
  }

  /** From where the body is. Whether the target is drawn there is checked afresh, since it may have turned. */
  holds(feet: Vector3, reach = this.reach): boolean {
    if (this.gap(feet) > reach || !this.isLevel(feet)) return false
    this.redraw()
    const gap = this.gap(feet)
    return gap <= reach && (this.isPlace ? this.#isOpenTo(feet) : gap === 0 || sightTest(this.#run)(this.target))
  }

  noteBlindAt(feet: Vector3): number {
    return this.#blind.push(feet.clone())
  }

  goal(height: Height): Goal {
    const { outline } = this
    const { radius, height: body } = this.#build
    const sees = sightTest(this.#run)
    const isOnTop = (feet: Vector3) =>
      !this.isPlace && feet.y > outline.box.max.y - FLAT * body && apart(feet, outline.nearest(feet)) === 0
    return {
      box: outline.box,
      reach: Math.max(0.95 * this.reach, CLOSEST * radius),
      nearest: (from) => outline.nearest(from),
      isLevel: (feet) => this.isLevel(feet, height) && !isOnTop(feet),
      sees: (feet) =>
        !this.#blind.some((spot) => spot.distanceTo(feet) < radius) &&
        (this.isPlace ? this.#isOpenTo(feet) : sees(this.target, feet.clone().setY(feet.y + EYE * body))),
    }
  }

  /** A place has no faces to see, and may be given on the floor, at eye height or inside a thing. No wall may be between. */
  #isOpenTo(feet: Vector3): boolean {
    const { box } = this.outline
    const { height } = this.#build
    const eye = feet.clone().setY(feet.y + EYE * height)
    const over = this.outline.nearest(feet).setY(this.height === 'any' ? eye.y : box.max.y + FLAT * height)
    const index = surroundings(this.#run)
    const far = eye.distanceTo(over)
    const passed: Hit[] = []
    const skip = (part: Part) => this.owns(part) || passed.some((hit) => hit.part === part)
    for (;;) {
      const hit = index.cast(over, eye.clone().sub(over), { far, skip, bothSides: true })
      if (!hit) return true
      // Met from behind, a face is the inside of what the place lies in.
      if (!hit.culled && !this.#marksPlace(hit.part, over)) return false
      passed.push(hit)
    }
  }

  /** A small thing right over a place, such as a coin, does not hide it. */
  #marksPlace(part: Part, place: Vector3): boolean {
    const box = boundsOfPart(part)
    const { x, z } = box.getSize(new Vector3())
    return Math.max(x, z) < this.#build.height && box.containsPoint(place.clone().setY(box.min.y))
  }
}
