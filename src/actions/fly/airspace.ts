import { Vector3, type Box3, type Object3D } from 'three'
import { isUnder, skipTest } from '../../drivers/aim/body.ts'
import { isSeeThrough } from '../../drivers/aim/sight.ts'
import { matchesOf, nameOf } from '../../drivers/find.ts'
import type { Run } from '../../drivers/run.ts'
import { BoxTree } from '../../world/box-tree.ts'
import { drawsTriangles, forEachVisible, instancePart, ownParts } from '../../world/drawn.ts'
import { instancesOf } from '../../world/instances.ts'
import { asRendered } from '../../world/reading.ts'
import { Piece, toBox } from '../route/piece.ts'
import { Surface } from './surface.ts'

/** One mesh or instance, as it stood at the latest look. */
interface Obstacle {
  object: Object3D
  instance: number | undefined
  surface: Surface
  isHazard: boolean
  isSeeThrough: boolean
}

interface Mover {
  obstacle: Obstacle
  box: Box3
  velocity: Vector3
}

/** The body, as the airspace needs it to tell what goes along with it. */
export interface Presence {
  position: Vector3
  velocity: Vector3
  radius: number
}

/** A hazard counts as this share of its distance away, so it gets a wider berth. */
const HAZARD = 0.6
/** In seconds: how far ahead a moving thing is taken to keep its course. */
const FORESIGHT = 4
/** Of what has changed, so many of the nearest are asked their velocity, and so many are followed. */
const MOST_ASKED = 500
const MOST_MOVERS = 48
/** In radii of the body. A moving thing that is longer than this is also routed round, like one at rest. */
const LARGE = 20
/** What is within so many radii, and matches the body's velocity to this share, is a part of it: a rotor, a shield. */
const ESCORT = { radii: 4, share: 0.03 }

const shifted = new Vector3()

/** How much room there is at any point, among all that is drawn. */
export class Airspace {
  /** Places that the body could not pass, whatever is drawn there. */
  barriers: Box3[] = []
  /** Picks what is no obstacle to this flight: its target. */
  isExempt: (object: Object3D, instance: number | undefined) => boolean = () => false
  /** Whether glass, water and smoke count. They do until no way is found round them. */
  avoidsSeeThrough = true
  /** Whether anything of that kind has been in the way. */
  hasMetSeeThrough = false
  /** The point that the latest `roomAt` found, if it found one. */
  readonly nearest = new Vector3()
  readonly #run: Run
  readonly #escorts = new WeakSet<Object3D>()
  readonly #restless = new WeakSet<Object3D>()
  readonly #obstacles = new WeakMap<Piece, Obstacle[]>()
  #pieces = new Map<Object3D, Piece>()
  #standing: Piece[] = []
  #tree = new BoxTree(new Float32Array(), 1)
  #movers: Mover[] = []
  #hazards = new Set<Object3D>()
  #lookedAt = 0
  #met: Obstacle | undefined

  constructor(run: Run) {
    this.#run = run
  }

  get hasMovers(): boolean {
    return this.#movers.length > 0
  }

  /** What the latest `roomAt` found, for a message. */
  get nearestName(): string {
    return this.#met ? nameOf(this.#run, this.#met.object) : 'something that is not drawn'
  }

  /** Whether what the latest `roomAt` found has ever been seen to move. */
  get isNearestRestless(): boolean {
    return this.#met !== undefined && this.#restless.has(this.#met.object)
  }

  look(body: Presence): void {
    const run = this.#run
    const { hazards } = run.definition
    if (hazards !== undefined) this.#hazards = new Set(matchesOf(run, hazards))
    const pieces = new Map<Object3D, Piece>()
    const standing: Piece[] = []
    const changed: Piece[] = []
    const note = (object: Object3D) => {
      if (!drawsTriangles(object, asRendered) || this.#escorts.has(object)) return
      const known = this.#pieces.get(object)
      const piece = known?.isCurrent() ? known : new Piece(object, known)
      pieces.set(object, piece)
      if (piece === known) standing.push(piece)
      else changed.push(piece)
    }
    forEachVisible(run.view.scene, note, skipTest(run))
    this.#pieces = pieces
    this.#lookedAt = run.time
    standing.push(...this.#sortOut(changed, body))

    if (standing.length === this.#standing.length && standing.every((piece, i) => piece === this.#standing[i])) return
    const boxes = new Float32Array(6 * standing.length)
    standing.forEach((piece, i) => boxes.set(piece.extent, 6 * i))
    this.#standing = standing
    this.#tree = new BoxTree(boxes, 1)
  }

  /** The distance to the nearest obstacle, up to `far`. What moves counts only if `seconds` from now are given. */
  roomAt(point: Vector3, far = Infinity, seconds?: number): number {
    this.#met = undefined
    let room = far
    for (const barrier of this.barriers) {
      if (barrier.distanceToPoint(point) >= room) continue
      room = barrier.clampPoint(point, this.nearest).distanceTo(point)
    }
    // A hazard that is further off than the room may yet count as nearer.
    const widen = this.#hazards.size === 0 ? 1 : 1 / HAZARD
    this.#tree.around(point, room * widen, (index) => {
      const piece = this.#standing[index]
      const measure = (box: number) => widen * (room = this.#roomBeside(this.#obstacleOf(piece, box), point, room))
      return piece.boxes.length === 6 ? measure(0) : piece.tree.around(point, room * widen, measure)
    })
    if (seconds === undefined || seconds > FORESIGHT) return room
    const elapsed = seconds + this.#run.time - this.#lookedAt
    for (const { obstacle, box, velocity } of this.#movers) {
      shifted.copy(point).addScaledVector(velocity, -elapsed)
      if (box.distanceToPoint(shifted) < room * widen) room = this.#roomBeside(obstacle, shifted, room)
    }
    return room
  }

  #roomBeside(obstacle: Obstacle, point: Vector3, room: number): number {
    const isPassable = obstacle.isSeeThrough && !obstacle.isHazard
    if (isPassable && !this.avoidsSeeThrough) return room
    if (this.isExempt(obstacle.object, obstacle.instance)) return room
    const share = obstacle.isHazard ? HAZARD : 1
    const far = room / share
    const distance = obstacle.surface.distanceTo(point, far, this.nearest)
    if (distance >= far) return room
    this.#met = obstacle
    this.hasMetSeeThrough ||= isPassable
    return distance * share
  }

  /** Triangles are read only for what the body comes near. */
  #obstacleOf(piece: Piece, box: number): Obstacle {
    let known = this.#obstacles.get(piece)
    if (!known) this.#obstacles.set(piece, (known = []))
    if (known[box]) return known[box]
    const { object } = piece
    const instances = instancesOf(object)
    const parts = instances ? [instancePart(object, instances, box, asRendered)] : ownParts(object)
    return (known[box] = {
      object,
      instance: instances && box,
      surface: new Surface(parts),
      isHazard: isUnder(object, (each) => this.#hazards.has(each)),
      isSeeThrough: isSeeThrough(object),
    })
  }

  /** Takes the movers out of what is new or has changed, and returns the rest. */
  #sortOut(changed: Piece[], body: Presence): Piece[] {
    const { motions } = this.#run
    const boxes = changed.flatMap((piece) =>
      Array.from({ length: piece.boxes.length / 6 }, (_, index) => {
        const box = toBox(piece.boxes, 6 * index)
        return { piece, index, box, distance: box.distanceToPoint(body.position) }
      }),
    )
    const nearest = boxes.filter(({ box }) => !box.isEmpty()).sort((a, b) => a.distance - b.distance)
    const moving = new Map<Piece, number[]>()
    this.#movers = []
    for (const { piece, index, box, distance } of nearest.slice(0, MOST_ASKED)) {
      const isInstance = instancesOf(piece.object) !== undefined
      if (this.#movers.length === MOST_MOVERS) break
      const velocity = motions.ofObject(piece.object, isInstance ? index : undefined)
      if (velocity.lengthSq() === 0) continue
      const isLarge = box.min.distanceTo(box.max) > LARGE * body.radius
      // A sea that is kept under the body goes along with it too, but never up or down.
      const mayEscort = !isLarge || velocity.y !== 0
      const isEscort =
        mayEscort &&
        distance <= ESCORT.radii * body.radius &&
        velocity.distanceTo(body.velocity) < ESCORT.share * velocity.length()
      if (isEscort && !isInstance) this.#escorts.add(piece.object)
      if (isEscort || !isLarge) moving.set(piece, [...(moving.get(piece) ?? []), index])
      this.#restless.add(piece.object)
      if (!isEscort) this.#movers.push({ obstacle: this.#obstacleOf(piece, index), box, velocity })
    }
    return changed.map((piece) => {
      if (!moving.has(piece)) return piece
      const still = piece.boxes.slice()
      for (const index of moving.get(piece)!) still.fill(NaN, 6 * index, 6 * index + 6)
      return new Piece(piece.object, piece, still)
    })
  }
}
