// Watches one push, for what stops the body and what it passes through.

import { Vector3 } from 'three'
import { surroundings } from '../../drivers/aim/body.ts'
import type { Run } from '../../drivers/run.ts'
import type { Part } from '../../world/drawn.ts'
import type { Hit, SceneIndex } from '../../world/rays.ts'
import type { Contact } from '../protocol.ts'
import { placeOf } from '../steps.ts'
import { isSky, isWispy, thingOf, UP } from './things.ts'

/** In heights of the body. */
const WAIST = 0.5
const HEAD = 0.9
const HIP = 0.15
const WALL_HALF_WIDTH = 0.55
const TOUCH = 0.45
const BEHIND = 0.6
const JUST_AHEAD = 1
/** How far past the face the body must get: out of a thin thing, or into a thick one. */
const DEPTH = { out: 0.25, in: 0.8 }
/** A longer stride is a teleport. A body that goes further aside or up than the rest has gone round or over. */
const LONGEST_STRIDE = 1.5
const MOST_ASIDE = 0.35
const MOST_RISE = 0.3
/** A face is upright, and is met head on, within these sines and cosines. */
const UPRIGHT = 0.35
const HEAD_ON = 0.7

const isSame = (a: Part, b: Part) => a.object === b.object && a.instance === b.instance

export class Push {
  readonly #run: Run
  readonly #height: number
  readonly #goal: Vector3
  /** As the push began. It is too dear to index the scene on each tick, so this only says when to look. */
  readonly #before: SceneIndex
  /** Where the game walks the body itself, what lies just ahead. To go round it, or not to go, is to be stopped by it. */
  #avoided: Contact | undefined
  #waist: Vector3
  #entry: { hit: Hit; way: Vector3; isWall: boolean } | undefined
  #passed: Contact | undefined

  constructor(run: Run, height: number, feet: Vector3, goal: Vector3) {
    this.#run = run
    this.#height = height
    this.#goal = goal
    this.#before = surroundings(run)
    this.#waist = this.#waistOf(feet)
    if (run.definition.controls?.move === 'click') this.#avoided = this.#stopWithin(this.#before, JUST_AHEAD)
  }

  afterTick(feet: Vector3): void {
    const [from, to] = [this.#waist, (this.#waist = this.#waistOf(feet))]
    const stride = to.clone().sub(from)
    if (this.#passed || stride.lengthSq() === 0) return
    if (stride.length() > LONGEST_STRIDE * this.#height) return void (this.#entry = undefined)
    if (!this.#entry && this.#cast(this.#before, from, stride, stride.length())) this.#enter(from, stride)
    if (this.#entry) this.#goOn(to)
  }

  /** What the push showed, if anything. */
  end(): Contact | undefined {
    if (this.#passed || this.#entry) return this.#passed
    return this.#avoided ?? this.#stopWithin(surroundings(this.#run), TOUCH)
  }

  #stopWithin(index: SceneIndex, reach: number): Contact | undefined {
    const height = this.#height
    const way = this.#goal.clone().sub(this.#waist).setY(0)
    const hit = way.length() > reach * height ? this.#cast(index, this.#waist, way, reach * height) : undefined
    if (!hit || !this.#faces(hit, way)) return undefined
    // A curtain that hangs before a wall has stopped nobody.
    const contact = this.#contact(hit, false, this.#isWall(index, hit))
    const behind = this.#cast(index, this.#waist, way, hit.distance + BEHIND * height, hit.part)
    const isAlike = (part: Part) =>
      thingOf(this.#run, part, height).kinds.some((kind) => contact.thing.kinds.includes(kind))
    return behind && !isAlike(behind.part) ? undefined : contact
  }

  #enter(from: Vector3, stride: Vector3) {
    this.#avoided = undefined
    const index = surroundings(this.#run)
    const hit = this.#cast(index, from, stride, stride.length())
    const earlier = this.#cast(this.#before, from, stride, stride.length())!
    const way = this.#goal.clone().sub(from).setY(0).normalize()
    const isStill = hit && isSame(hit.part, earlier.part) && hit.part.matrix.equals(earlier.part.matrix)
    // One that clips a corner has a hip in the open.
    if (isStill && this.#faces(hit, way) && this.#spans(index, hit, [-HIP, HIP], [0]))
      this.#entry = { hit, way, isWall: this.#isWall(index, hit) }
  }

  #goOn(waist: Vector3) {
    const { hit, way, isWall } = this.#entry!
    const offset = waist.clone().sub(hit.point).divideScalar(this.#height)
    const depth = -offset.dot(hit.normal)
    const aside = offset.clone().setY(0).projectOnPlane(way).length()
    if (depth < 0 || aside > MOST_ASIDE || offset.y > MOST_RISE) return void (this.#entry = undefined)
    if (depth < DEPTH.out) return
    const index = surroundings(this.#run)
    const skip = (part: Part) => !isSame(part, hit.part)
    const back = hit.point.clone().sub(waist)
    const last = index.cast(waist, back, { far: 1.05 * back.length(), skip, bothSides: true })
    // A door may have opened, or a pickup gone, as the body came to it.
    if (!last?.part.matrix.equals(hit.part.matrix)) return void (this.#entry = undefined)
    const isOut = !last.culled && back.length() - last.distance < back.length() - HIP * this.#height
    if (isOut || depth >= DEPTH.in) this.#passed = this.#contact(hit, true, isWall)
  }

  #faces({ normal }: Hit, way: Vector3): boolean {
    return Math.abs(normal.y) < UPRIGHT && -normal.dot(way) > HEAD_ON * way.length()
  }

  #isWall(index: SceneIndex, hit: Hit): boolean {
    return this.#spans(index, hit, [-WALL_HALF_WIDTH, WALL_HALF_WIDTH], [-0.3, HEAD - WAIST], 0.05)
  }

  /** Whether the face goes on to each of these offsets, across and up, within `slack` of its plane. */
  #spans(index: SceneIndex, { point, normal }: Hit, across: number[], up: number[], slack = 0.25): boolean {
    const height = this.#height
    const side = normal.clone().cross(UP).normalize()
    const inward = normal.clone().negate()
    return across.every((x) =>
      up.every((y) => {
        const offset = side.clone().multiplyScalar(x).addScaledVector(UP, y).addScaledVector(normal, slack)
        return this.#cast(index, point.clone().addScaledVector(offset, height), inward, 2 * slack * height)
      }),
    )
  }

  #cast(index: SceneIndex, from: Vector3, way: Vector3, far: number, except?: Part): Hit | undefined {
    const skip = (part: Part) => (except && isSame(part, except)) || isWispy(part) || isSky(part, this.#height)
    return index.cast(from, way, { far, skip })
  }

  #contact({ part, point }: Hit, isPassed: boolean, isWall: boolean): Contact {
    return { thing: thingOf(this.#run, part, this.#height), at: placeOf(point, this.#height), isPassed, isWall }
  }

  #waistOf(feet: Vector3): Vector3 {
    return feet.clone().addScaledVector(UP, WAIST * this.#height)
  }
}
