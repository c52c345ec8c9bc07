import { Box3, Matrix4, Vector3, type Object3D } from 'three'
import { surroundings } from '../../../drivers/aim/body.ts'
import { nameOf } from '../../../drivers/find.ts'
import { inverseOf } from '../../../world/affine.ts'
import { boundsOfPart } from '../../../world/bounds.ts'
import type { Part } from '../../../world/drawn.ts'
import { materialsOf } from '../../../world/materials.ts'
import type { Build } from '../../route/grid.ts'
import type { Piece } from '../../route/piece.ts'
import type { Timetable } from '../timetable.ts'
import type { Walker } from '../walker.ts'
import { Floor, type Ground } from './floor.ts'
import { shapeOfTop, topOf } from './top.ts'

/** In heights of the body. Between the first two, a thing may be the ground, and must go some way or fast to be a deck. */
const SIZE = { wide: 2, vast: 14 }
const STIR = { jitter: 0.001, travel: 0.25, speed: 0.3 }
const DECAL = { thickness: 0.03, width: 1.5 }
/** In radii of the body. */
const NARROWEST = 2.2
/** Seconds after its last move for which a deck may only be pausing. */
const LONGEST_PAUSE = 10
/** Seconds over which a speed is taken. */
const MOMENT = 0.15
const MOST_TRIANGLES = 20_000
const DOWN = new Vector3(0, -1, 0)

/** A blob shadow or a ring follows the body about at its feet, just as a deck does. */
function isDecal(object: Object3D, size: Vector3, { height }: Build): boolean {
  const materials = materialsOf(object)
  if (!materials.some((material) => material?.depthWrite)) return true
  const isSheer = materials.every((material) => material?.transparent)
  return size.y < DECAL.thickness * height && (isSheer || Math.max(size.x, size.z) < DECAL.width * height)
}

/** A platform or a lift that moves. */
export class Deck implements Ground {
  readonly timetable: Timetable
  readonly label: string
  /** Whether it is too big or too flat to be taken for a crate or a creature. */
  readonly isSlab: boolean
  readonly #build: Build
  readonly #isWide: boolean
  readonly #isFast: boolean
  /** The outline of its top, in its own space. */
  readonly #top: Vector3[]

  constructor({ run, build }: Walker, timetable: Timetable, top: Vector3[], speed: number) {
    const toOwn = inverseOf(timetable.part.matrix)!
    const { x, y, z } = timetable.swept.getSize(new Vector3())
    this.timetable = timetable
    this.label = nameOf(run, timetable.part.object)
    this.#build = build
    this.#top = top.map((corner) => corner.clone().applyMatrix4(toOwn))
    this.#isWide = Math.min(x, z) > SIZE.wide * build.height
    this.#isFast = speed > STIR.speed * build.height
    this.isSlab = this.#isWide || y <= Math.min(x, z) / 2
  }

  get box(): Box3 {
    return this.timetable.swept
  }

  /** A wide thing that only sways, or turns on the spot, stays part of the ground. */
  get travels(): boolean {
    return !this.#isWide || this.#isFast || this.timetable.travel.middle > STIR.travel * this.#build.height
  }

  at(time: number): Floor {
    return this.floorIn(this.timetable.poseAt(time), time)
  }

  floorIn(pose: Matrix4, time: number): Floor {
    const { label, timetable } = this
    const corners = this.#top.map((corner) => corner.clone().applyMatrix4(pose))
    const cornerAt = (later: number) => this.#top[0].clone().applyMatrix4(timetable.poseAt(time + later))
    // Where it turns back, it is no slower.
    const velocity = () => {
      const [before, after] = [-MOMENT, 0].map((from) => cornerAt(from + MOMENT).sub(cornerAt(from)))
      return (before.length() > after.length() ? before : after).divideScalar(MOMENT)
    }
    const at = (other: number) => this.at(other)
    return new Floor(shapeOfTop(corners, this.#build.height), { label, timetable, time, pose, velocity, at })
  }
}

/** Finds the decks among what moves in a scene, and keeps them out of the navigation mesh. */
export class Decks {
  /** Until the player has need of decks, one that may be a crate is left to the routes as an obstacle. */
  areNeeded = false
  readonly #walker: Walker
  /** By instance. Undefined for one that has moved, and is no deck. */
  readonly #known = new Map<Object3D, Map<number, Deck | undefined>>()

  constructor(walker: Walker) {
    this.#walker = walker
  }

  /** Those that are under way, or have lately been. */
  get all(): Deck[] {
    const { time } = this.#walker.run
    return [...this.#known.values()]
      .flatMap((decks) => [...decks.values()])
      .filter((deck) => deck !== undefined)
      .filter(({ travels, timetable }) => travels && time - timetable.movedAt < LONGEST_PAUSE && timetable.isDrawn)
  }

  /** The one that the body stands on, if no other ground holds it up. */
  get underfoot(): Deck | undefined {
    if (this.#known.size === 0) return undefined
    const { feet, build, run, terrain } = this.#walker
    const slack = build.height / 6
    const deck = this.all.find((each) => {
      const floor = each.at(run.time)
      return floor.nearest(feet, feet.y - slack, feet.y + slack) && floor.room(feet) > -1.5 * build.radius
    })
    if (!deck) return undefined
    const isNoGround = (part: Part) =>
      !terrain.scenery.standing.has(part.object) ||
      this.#known.get(part.object)?.get(part.instance ?? 0)?.travels ||
      isDecal(part.object, boundsOfPart(part).getSize(new Vector3()), build)
    const ground = surroundings(run).cast(feet.clone().setY(feet.y + slack), DOWN, {
      far: 1.3 * slack,
      skip: isNoGround,
    })
    return ground ? undefined : deck
  }

  /** Call after each look at the scene, with the seconds since the one before. */
  look(seconds: number): void {
    const { terrain, timetables } = this.#walker
    const { scenery } = terrain
    for (const [piece, earlier] of scenery.stirred) this.#examine(piece, earlier, seconds)
    for (const [object, decks] of this.#known) {
      if (scenery.seen.has(object)) continue
      for (const deck of decks.values()) if (deck) timetables.drop(deck.timetable)
      this.#known.delete(object)
    }
  }

  /** Says whether that changed the mesh. */
  leaveOutOfMesh(): boolean {
    const { run, terrain, bumped } = this.#walker
    const isLeftOut = ({ isSlab, timetable }: Deck) => {
      if (this.areNeeded) return true
      const isBumped = (bumped.get(timetable.part.object) ?? 0) > run.frame
      return isSlab && !isBumped && (run.time - timetable.movedAt < 0.1 || timetable.period !== undefined)
    }
    return terrain.leaveOut(this.all.filter(isLeftOut).map(({ timetable }) => timetable.part))
  }

  #examine(piece: Piece, earlier: Piece, seconds: number) {
    const { build, timetables, hazards } = this.#walker
    const { object, boxes } = piece
    if ('isSkinnedMesh' in object || hazards.has(object) || piece.shape.corners.length > 3 * MOST_TRIANGLES) return
    for (let i = 0; i < boxes.length / 6; i++) {
      const [x, y, z] = [0, 1, 2].map((axis) => boxes[6 * i + 3 + axis] - boxes[6 * i + axis])
      const width = Math.min(x, z)
      const fits = width > NARROWEST * build.radius && width < SIZE.vast * build.height
      const isSquat = y <= 1.05 * width || width > 0.7 * build.height
      if (!fits || !isSquat || this.#known.get(object)?.has(i)) continue
      if (isDecal(object, new Vector3(x, y, z), build)) continue
      const middleOf = ({ boxes: of }: Piece) =>
        new Vector3().fromArray(of, 6 * i).lerp(new Vector3().fromArray(of, 6 * i + 3), 0.5)
      if (!piece.differs(earlier, i, STIR.jitter * build.height)) continue
      const timetable = timetables.watch(object, i)
      const top =
        timetable && inverseOf(timetable.part.matrix) && topOf(timetable.part, build.height, 3 * build.radius ** 2)
      if (timetable && !top) timetables.drop(timetable)
      const speed = middleOf(piece).distanceTo(middleOf(earlier)) / seconds
      if (!this.#known.has(object)) this.#known.set(object, new Map())
      this.#known.get(object)!.set(i, top && new Deck(this.#walker, timetable, top, speed))
    }
  }
}
