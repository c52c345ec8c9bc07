import { Box3, Vector3, type Matrix4 } from 'three'
import { inverseOf } from '../../../world/affine.ts'
import { apart, shareAlong } from '../../route/grid.ts'
import type { Wall } from '../../route/links.ts'
import type { Timetable } from '../timetable.ts'

/** Somewhere to stand that can be walked all over: a floor that stays put, or a deck that moves. */
export interface Ground {
  /** Round all the places where it has been. */
  readonly box: Box3
  readonly timetable?: Timetable
  at(time: number): Floor
}

/** A stretch of a line that lies over a floor. Each place is a distance along the line, and the floor's height there. */
export class Span {
  readonly places: [number, number][]

  constructor(places: [number, number][]) {
    this.places = places
  }

  get from(): number {
    return this.places[0][0]
  }

  get to(): number {
    return this.places.at(-1)![0]
  }

  levelAt(distance: number): number {
    const next = this.places.findIndex(([at]) => at > distance)
    if (next <= 0) return this.places.at(next)![1]
    const [[from, low], [to, high]] = this.places.slice(next - 1)
    return low + ((high - low) * (distance - from)) / (to - from)
  }
}

/** A deck, at one moment. */
export interface Carrier {
  label: string
  timetable: Timetable
  time: number
  pose: Matrix4
  velocity(): Vector3
  at(time: number): Floor
}

export interface FloorShape {
  /** Each is convex. */
  polygons: Vector3[][]
  walls: Wall[]
  /** How far the true edge is likely to be beyond the walls. */
  lip: number
  /** Places further apart in height than this are on different storeys. */
  storey: number
}

/** From a box to another, along the ground plane. */
export function gapBetween(a: Box3, b: Box3): number {
  const gap = (axis: 'x' | 'z') => Math.max(0, a.min[axis] - b.max[axis], b.min[axis] - a.max[axis])
  return Math.hypot(gap('x'), gap('z'))
}

/** Ground as it lies at one moment, in world units. */
export class Floor implements Ground {
  readonly shape: FloorShape
  readonly box = new Box3()
  /** The deck that this is the top of. */
  readonly carrier: Carrier | undefined
  readonly #boxes: Box3[]

  constructor(shape: FloorShape, carrier?: Carrier) {
    this.shape = shape
    this.carrier = carrier
    this.#boxes = shape.polygons.map((corners) => new Box3().setFromPoints(corners))
    for (const box of this.#boxes) this.box.union(box)
  }

  at(time: number): Floor {
    return this.carrier?.at(time) ?? this
  }

  /** Where a point of it is at another time. */
  follow(point: Vector3, time: number): Vector3 {
    if (!this.carrier) return point.clone()
    const { timetable, pose } = this.carrier
    const toOwn = inverseOf(pose)
    return toOwn ? point.clone().applyMatrix4(toOwn).applyMatrix4(timetable.poseAt(time)) : point.clone()
  }

  /** The part of it that is within `range` of a box. */
  within(box: Box3, range: number): Floor {
    const polygons = this.shape.polygons.filter((_, i) => gapBetween(this.#boxes[i], box) <= range)
    if (polygons.length === this.#boxes.length) return this
    const own = new Box3()
    const walls = this.shape.walls.filter(({ from, to }) => gapBetween(own.setFromPoints([from, to]), box) <= range)
    return new Floor({ ...this.shape, polygons, walls }, this.carrier)
  }

  /** Its nearest point along the ground plane, of those between two heights. Of two storeys, the nearer counts. */
  nearest(point: Vector3, low = -Infinity, high = Infinity): Vector3 | undefined {
    let [best, least]: [Vector3 | undefined, number] = [undefined, Infinity]
    const own = new Box3(point, point)
    for (const [i, corners] of this.shape.polygons.entries()) {
      const box = this.#boxes[i]
      if (box.max.y < low || box.min.y > high || gapBetween(box, own) >= least) continue
      const found = nearestOn(corners, point)
      const distance = apart(found, point) + Math.abs(found.y - point.y) / 100
      if (distance < least && found.y >= low && found.y <= high) [best, least] = [found, distance]
    }
    return best
  }

  /** From a point over it to its nearest true edge. Negative for a point that is off it. */
  room(point: Vector3): number {
    const { walls, lip, storey } = this.shape
    const nearest = this.nearest(point, point.y - storey, point.y + storey)
    if (!nearest) return -Infinity
    if (apart(nearest, point) > 0) return lip - apart(nearest, point)
    const foot = new Vector3()
    let least = Infinity
    for (const { from, to } of walls) {
      foot.copy(from).lerp(to, shareAlong(from, to, point))
      if (Math.abs(foot.y - point.y) < storey) least = Math.min(least, apart(foot, point))
    }
    return lip + least
  }

  spans(origin: Vector3, direction: Vector3): Span[] {
    const { polygons, storey } = this.shape
    const cuts = polygons.map((corners) => cut(corners, origin, direction)).filter((places) => places.length > 1)
    const spans: Span[] = []
    for (const places of cuts.toSorted((a, b) => a[0][0] - b[0][0])) {
      const [from, level] = places[0]
      const before = spans.find((span) => from - span.to < storey / 50 && Math.abs(span.levelAt(from) - level) < storey)
      if (!before) spans.push(new Span([places[0], places.at(-1)!]))
      else if (places.at(-1)![0] > before.to) before.places.push(places.at(-1)!)
    }
    return spans
  }
}

/** Where a line crosses the edges of a polygon, in order. */
function cut(corners: Vector3[], origin: Vector3, { x, z }: Vector3): [number, number][] {
  const sideOf = (point: Vector3) => (point.x - origin.x) * z - (point.z - origin.z) * x
  const places: [number, number][] = []
  for (const [i, from] of corners.entries()) {
    const to = corners[(i + 1) % corners.length]
    const [a, b] = [sideOf(from), sideOf(to)]
    if (a > 0 === b > 0) continue
    const at = from.clone().lerp(to, a / (a - b))
    places.push([(at.x - origin.x) * x + (at.z - origin.z) * z, at.y])
  }
  return places.sort((a, b) => a[0] - b[0])
}

const EAST = new Vector3(1, 0, 0)

export function nearestOn(corners: Vector3[], point: Vector3): Vector3 {
  const across = cut(corners, point, EAST)
  if (across.length > 1 && across[0][0] <= 0 && across.at(-1)![0] >= 0)
    return point.clone().setY(new Span(across).levelAt(0))
  return corners
    .map((from, i) => {
      const to = corners[(i + 1) % corners.length]
      return from.clone().lerp(to, shareAlong(from, to, point))
    })
    .reduce((best, each) => (apart(each, point) < apart(best, point) ? each : best))
}
