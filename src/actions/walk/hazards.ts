import { Box3, Vector3, type Matrix4, type Object3D } from 'three'
import { matchesOf, nameOf, outermost } from '../../drivers/find.ts'
import { inverseOf } from '../../world/affine.ts'
import { boundsOf } from '../../world/bounds.ts'
import { drawsTriangles, forEachVisible, isDrawn } from '../../world/drawn.ts'
import { asRendered } from '../../world/reading.ts'
import { Piece, toBox } from '../route/piece.ts'
import { changesBetween } from '../route/scenery.ts'
import type { Dangers } from '../route/terrain.ts'
import type { Triangles } from '../route/triangles.ts'
import type { Timetable } from './timetable.ts'
import type { Walker } from './walker.ts'

/** In radii of the body: a twitch, a move that is worth a new tile, and the travel of one that counts as moving. */
const JITTER = 0.005
const SHIFT = 0.25
const TRAVEL = 1
/** Seconds for which one that has stirred may yet turn out to travel. */
const PROBATION = 0.6
/** Radii between the poses that stand for the ground that one sweeps. */
const SPACING = 1.5
/** What is kept from one that moves: in radii beyond the body's own, and in seconds early or late. */
const MARGIN = 0.8
const TIMING = [-0.08, 0, 0.08, 0.16]
/** Seconds for which one is watched to learn its way, before it is guessed at. */
const ACQUAINTANCE = 10

interface Hazard {
  seen: Piece
  /** As routes have it, less the instances that travel. */
  still: Piece
  /** By instance. */
  moving: Map<number, { timetable: Timetable; poses: Matrix4[] }>
}

/** What the definition's `hazards` picks, where it is, and where it goes. */
export class Hazards implements Dangers {
  readonly #walker: Walker
  #all = new Map<Object3D, Hazard>()
  /** Those that have no faces, such as a sprite or particles. */
  #clouds = new Map<Object3D, Box3>()

  constructor(walker: Walker) {
    this.#walker = walker
  }

  get isEmpty(): boolean {
    return this.#all.size + this.#clouds.size === 0
  }

  get moving(): Timetable[] {
    const { build, run } = this.#walker
    return [...this.#all.values()]
      .flatMap(({ moving }) => [...moving.values()].map(({ timetable }) => timetable))
      .filter(({ travel, since }) => travel.corner > TRAVEL * build.radius || run.time - since < PROBATION)
  }

  get haveSweeps(): boolean {
    return [...this.#all.values()].some(({ moving }) => [...moving.values()].some(({ poses }) => poses.length > 0))
  }

  has(object: Object3D): boolean {
    return this.#all.has(object)
  }

  /** Returns the places that have changed. */
  look(): Box3[] {
    const { run, timetables, build } = this.#walker
    if (run.definition.hazards === undefined) return []
    const [before, cloudsBefore] = [this.#all, this.#clouds]
    const changes: Box3[] = []
    this.#all = new Map()
    this.#clouds = new Map()
    for (const root of outermost(matchesOf(run, run.definition.hazards)).filter(isDrawn)) {
      const { size } = this.#all
      forEachVisible(root, (object) => {
        if (drawsTriangles(object, asRendered)) this.#all.set(object, this.#update(object, before.get(object), changes))
      })
      if (this.#all.size > size) continue
      const [old, box] = [cloudsBefore.get(root), boundsOf(root)]
      const isSame = old
        ?.clone()
        .expandByScalar(SHIFT * build.radius)
        .containsBox(box)
      this.#clouds.set(root, isSame ? old! : box)
      if (!isSame) changes.push(box, old ?? box)
    }
    for (const [root, box] of cloudsBefore) if (!this.#clouds.has(root)) changes.push(box)
    for (const [object, { still, moving }] of before) {
      if (this.#all.has(object)) continue
      changes.push(toBox(still.extent))
      for (const { timetable } of moving.values()) {
        changes.push(timetable.swept)
        timetables.drop(timetable)
      }
    }
    return changes
  }

  #update(object: Object3D, known: Hazard | undefined, changes: Box3[]): Hazard {
    const { timetables, build } = this.#walker
    if (known?.seen.isCurrent()) return known
    const seen = new Piece(object, known?.seen)
    const moving: Hazard['moving'] = known?.moving ?? new Map()
    const boxes = seen.boxes.slice()
    for (let i = 0; known && i < boxes.length / 6; i++) {
      const hasStirred = seen.differs(known.seen, i, JITTER * build.radius) && Number.isFinite(boxes[6 * i])
      const timetable = moving.get(i)?.timetable ?? (hasStirred ? timetables.watch(object, i) : undefined)
      if (!timetable) continue
      const travels = timetable.travel.corner > TRAVEL * build.radius
      const poses = travels ? timetable.poses(SPACING * build.radius) : []
      const earlier = moving.get(i)?.poses ?? []
      if (poses.length > earlier.length) changes.push(timetable.swept)
      moving.set(i, { timetable, poses: poses.length > earlier.length ? poses : earlier })
      if (travels) boxes.fill(NaN, 6 * i, 6 * i + 6)
    }
    const still = new Piece(object, seen, boxes)
    const changed = changesBetween(known?.still, still, SHIFT * build.radius, true)
    changes.push(...changed)
    return { seen, still: known && changed.length === 0 ? known.still : still, moving }
  }

  gather(triangles: Triangles, withSweeps: boolean): void {
    for (const { still, moving } of this.#all.values()) {
      triangles.addPiece(still)
      for (const { timetable, poses } of withSweeps ? moving.values() : []) {
        if (!timetable.swept.intersectsBox(triangles.box)) continue
        for (const matrix of poses) triangles.addPart({ ...timetable.part, matrix })
      }
    }
    for (const box of this.#clouds.values()) if (box.intersectsBox(triangles.box)) triangles.addBox(box)
  }

  /** Whether one that moves has been, or may soon be, where a body with its feet here would meet it. */
  sweeps(feet: Vector3): boolean {
    const { build, run } = this.#walker
    const body = this.#boxAt(feet, (1 + MARGIN) * build.radius)
    return this.moving.some((timetable) => {
      const soon = timetable.period ? [] : [0.5, 1].map((seconds) => timetable.poseAt(run.time + seconds))
      const past = timetable.swept.intersectsBox(body) ? this.#posesOf(timetable) : []
      return [...soon, ...past].some((pose) => this.#touches(timetable, pose, feet))
    })
  }

  /**
   * The name of one that moves, if it may meet a body that sets off now. Each place has the seconds until it is there.
   * Unless it `mayGuess`, one whose way is not yet known is a threat wherever it has been.
   */
  threatTo(path: { at: Vector3; time: number }[], mayGuess = false): string | undefined {
    const { run, build } = this.#walker
    const threat = this.moving.find((timetable) => {
      const isStranger = !mayGuess && run.time - timetable.since < ACQUAINTANCE
      return path.some(({ at, time }) => {
        const isOnItsWay = timetable.swept.intersectsBox(this.#boxAt(at, (1 + MARGIN) * build.radius))
        if (isStranger && isOnItsWay && !timetable.knows(run.time + time)) return true
        return TIMING.some((late) => this.#touches(timetable, timetable.poseAt(run.time + time + late), at))
      })
    })
    return threat && `the hazard ${nameOf(run, threat.part.object)}`
  }

  #posesOf({ part }: Timetable): Matrix4[] {
    return this.#all.get(part.object)!.moving.get(part.instance ?? 0)!.poses
  }

  #touches({ extent }: Timetable, pose: Matrix4, feet: Vector3): boolean {
    const { height, radius } = this.#walker.build
    const range = (1 + MARGIN) * radius
    if (!extent.clone().applyMatrix4(pose).intersectsBox(this.#boxAt(feet, range))) return false
    // A bar that is turned off the axes fills little of its box.
    const toOwn = inverseOf(pose)
    if (!toOwn) return false
    return [0, 0.25, 0.5, 0.75, 1].some((share) => {
      const point = feet.clone().setY(feet.y + share * height)
      const nearest = point.clone().applyMatrix4(toOwn).clamp(extent.min, extent.max)
      return nearest.applyMatrix4(pose).distanceTo(point) < range
    })
  }

  /** The name of the nearest that is within `range` of a body with its feet here. */
  nameNear(feet: Vector3, range: number): string | undefined {
    const body = this.#boxAt(feet, range)
    const boxes = [...this.#all].flatMap(([object, { seen, moving }]) =>
      Array.from({ length: seen.boxes.length / 6 }, (_, i) => {
        return [object, moving.get(i)?.timetable.swept ?? toBox(seen.boxes, 6 * i)] as const
      }),
    )
    const [nearest] = [...boxes, ...this.#clouds]
      .filter(([, box]) => box.intersectsBox(body))
      .toSorted(([, a], [, b]) => a.distanceToPoint(feet) - b.distanceToPoint(feet))
    return nearest && `the hazard ${nameOf(this.#walker.run, nearest[0])}`
  }

  #boxAt(feet: Vector3, aside: number): Box3 {
    const { height } = this.#walker.build
    return new Box3(new Vector3(-aside, -height / 12, -aside), new Vector3(aside, height, aside)).translate(feet)
  }
}
