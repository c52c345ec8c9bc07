import { Vector3 } from 'three'
import TinyQueue from 'tinyqueue'
import type { Lane } from './lane.ts'

interface Node {
  at: Vector3
  room: number
  /** The nearest point of any obstacle. */
  wall: Vector3
  cost: number
  estimate: number
  parent: Node | undefined
}

/** Over 1, it gives up the shortest route for a quick answer. */
const GREED = 1.6
const DIRECTIONS = [-1, 1]
  .flatMap((a) => [[a, 0, 0], [0, a, 0], [0, 0, a], ...[-1, 1].flatMap((b) => [-1, 1].map((c) => [a, b, c]))])
  .map(([x, y, z]) => new Vector3(x, y, z).normalize())
const PATCHES = [-2, -1, 0, 1, 2].flatMap((x) => [-2, -1, 0, 1, 2].map((y) => [x, y]))
/** More room than this share over what a flat wall would leave shows an opening. */
const OPENING = 0.02
/** A straight line to the goal is tried from one in so many places. */
const SHOOT_EVERY = 3

/** A* through open space, whose steps are as long as there is room: few in the open, and short only beside walls. */
export class Search {
  /** The place nearest to the goal that it has come to. */
  closest: Vector3
  /** From the start to the goal, once it is found. */
  route: Vector3[] | undefined
  readonly #lane: Lane
  readonly #goal: Vector3
  readonly #finest: number
  readonly #open = new TinyQueue<Node>([], (a, b) => a.estimate - b.estimate)
  readonly #cells = new Set<number>()
  readonly #patches = new Set<number>()
  #steps = 0

  /** `finest` is its shortest step. */
  constructor(lane: Lane, from: Vector3, goal: Vector3, finest: number) {
    this.#lane = lane
    this.#goal = goal
    this.#finest = finest
    this.closest = from
    const room = lane.airspace.roomAt(from)
    this.#open.push({ at: from, room, wall: lane.airspace.nearest.clone(), cost: 0, estimate: 0, parent: undefined })
  }

  /** It has been everywhere that it can go. */
  get isShutIn(): boolean {
    return this.#open.length === 0 && !this.route
  }

  step(): void {
    const node = this.#open.pop()
    if (!node) return
    const left = node.at.distanceTo(this.#goal)
    if (left < this.closest.distanceTo(this.#goal)) this.closest = node.at
    const { margin } = this.#lane
    // The start may be in a tight place, however coarse the search.
    const finest = Math.max(2 * margin, Math.min(this.#finest, node.cost / 3))
    const stride = margin * 2 ** Math.floor(Math.log2(Math.max(finest, Math.min(node.room, left)) / margin) + 1e-9)
    const shoots = this.#steps++ % SHOOT_EVERY === 0 || left < 2 * stride
    if (shoots && this.#lane.isClear(node.at, this.#goal)) {
      this.route = [this.#goal]
      for (let each: Node | undefined = node; each; each = each.parent) this.route.unshift(each.at)
      return
    }
    for (const direction of DIRECTIONS) {
      const at = node.at.clone().addScaledVector(direction, stride)
      const next = !this.#cells.has(cellOf(at, stride)) && this.#nodeAt(node, at)
      if (next) this.#add(next, stride)
    }
    if (node.room < 2 * finest) this.#feelAlong(node, Math.min(stride, this.#finest))
  }

  /** Tries each patch of the wall beside a place. One that has more room than a flat wall would leave is an opening. */
  #feelAlong(node: Node, stride: number) {
    const { airspace, margin } = this.#lane
    const inward = node.wall.clone().sub(node.at).normalize()
    const across = new Vector3(inward.y, inward.z, -inward.x).cross(inward).normalize()
    const up = across.clone().cross(inward)
    const depth = Math.min(node.room, 1.2 * margin)
    const spacing = stride / 2.5
    const at = new Vector3()
    for (const [x, y] of PATCHES) {
      at.copy(node.wall).addScaledVector(inward, -depth)
      at.addScaledVector(across, x * spacing).addScaledVector(up, y * spacing)
      const patch = cellOf(at, spacing)
      if (this.#patches.has(patch)) continue
      this.#patches.add(patch)
      if (airspace.roomAt(at, 2 * depth) < (1 + OPENING) * depth) continue
      const before = this.#nodeAt(node, at.clone())
      if (before && this.#joins(before)) this.#rollIn(before, inward, depth)
    }
  }

  /** Pushes the body at an opening like a ball, which finds its way into a gap that is smaller than a step. */
  #rollIn(from: Node, inward: Vector3, depth: number) {
    const { margin } = this.#lane
    let node = from
    for (let gone = 0; gone < depth + 3 * margin;) {
      const push = Math.max(Math.min(node.room - margin, 2 * margin), 0.6 * margin)
      const next = this.#nodeAt(node, node.at.clone().addScaledVector(inward, push))
      const gain = next ? next.at.clone().sub(node.at).dot(inward) : 0
      if (!next || gain < push / 10 || !this.#joins(next)) break
      gone += gain
      node = next
    }
    if (node.at.clone().sub(from.at).dot(inward) > depth) this.#add(node, this.#finest / 2)
  }

  #nodeAt(parent: Node, at: Vector3): Node | undefined {
    const lane = this.#lane
    const room = easeOut(lane, at)
    if (room < lane.marginAt(at)) return undefined
    const cost = parent.cost + at.distanceTo(parent.at)
    const estimate = cost + GREED * at.distanceTo(this.#goal)
    return { at, room, wall: lane.airspace.nearest.clone(), cost, estimate, parent }
  }

  #joins({ at, room, parent }: Node): boolean {
    const spare = room + parent!.room - at.distanceTo(parent!.at)
    return spare >= 2 * this.#lane.margin || this.#lane.isClear(parent!.at, at)
  }

  /** There is one place to a cell. Cells of different sizes are apart. */
  #add(node: Node, cellSize: number) {
    const cell = cellOf(node.at, cellSize)
    if (this.#cells.has(cell) || !this.#joins(node)) return
    this.#cells.add(cell)
    this.#open.push(node)
  }
}

/** A hash, which is far quicker to make than a string. Two cells that share one only cost the search a place. */
function cellOf({ x, y, z }: Vector3, size: number): number {
  let hash = Math.round(16 * Math.log2(size))
  for (const part of [x, y, z]) hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + Math.round(part / size)
  return hash & 0x3fffffff
}

/** Moves a point away from what it is too near, which slips it into a gap that it would miss. Returns its room. */
function easeOut(lane: Lane, point: Vector3): number {
  const { airspace } = lane
  const margin = lane.marginAt(point)
  let room = airspace.roomAt(point)
  for (const share of [1.3, 1.15, 1.05]) {
    if (room >= margin || room === 0) break
    point.add(
      point
        .clone()
        .sub(airspace.nearest)
        .setLength(share * margin - room),
    )
    room = airspace.roomAt(point)
  }
  return room
}
