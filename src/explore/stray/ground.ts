// Finds the ground that the body might reach from where it stands, and the walls and edges round it.

import { Vector3, type Box3 } from 'three'
import { surroundings } from '../../drivers/aim/body.ts'
import type { Run } from '../../drivers/run.ts'
import type { Part } from '../../world/drawn.ts'
import type { Hit, SceneIndex } from '../../world/rays.ts'
import type { Study } from '../protocol.ts'
import { DOWN, isSky, isWispy, levelBounds } from './things.ts'

/** In heights of the body. */
const WAIST = 0.5
const STEP = 0.3
const JUMP = 0.7
const SHOULDER = 0.09
const ELBOW = 0.2
const DEEPEST = 8
/** A face is ground if its normal is at least this upright. */
const LEVEL = 0.55
/** Keeps the rays off the seams of a level that is built on a grid. */
const OFF_GRID = 0.437
const MOST_CELLS = 6000
const WAYS = [new Vector3(1, 0, 0), new Vector3(-1, 0, 0), new Vector3(0, 0, 1), new Vector3(0, 0, -1)]

export interface Cell {
  at: Vector3
  /** Undefined in a game that draws no ground. */
  part?: Part
  /** It takes a jump to get there. */
  isRaised: boolean
  /** It is too near a wall for the body to stand on. */
  isCramped?: boolean
}

export interface Ground {
  cells: Cell[]
  walls: { from: Cell; hit: Hit }[]
  /** Where the ground ends, or drops by more than a step. */
  edges: { from: Cell; way: Vector3; below?: Part }[]
  /** There was more than could be looked at. */
  isCut: boolean
}

/** Spreads over the ground from the feet, in squares of this side. */
export function groundAround(run: Run, body: NonNullable<Study['body']>, feet: Vector3, side: number): Ground {
  const { height } = body
  const index = surroundings(run)
  const probe = new Probe(index, height, side, body.isGrounded ? undefined : undrawnFloor(run, height, feet))
  const jump = body.jumps ? (run.definition.controls?.walk?.jump ?? JUMP * height) : 0
  // A game that walks the body itself takes it down no drop, so what lies below, such as a sea, is only scenery.
  const isLed = run.definition.controls?.move === 'click'
  const ground: Ground = { cells: [], walls: [], edges: [], isCut: false }
  const levels = new Map<string, number[]>()
  const keyOf = ({ x, z }: Vector3) => `${Math.round(x / side - OFF_GRID)} ${Math.round(z / side - OFF_GRID)}`
  const isKnown = (at: Vector3) => levels.get(keyOf(at))?.some((y) => Math.abs(y - at.y) < STEP * height)
  function add(cell: Cell) {
    if (isKnown(cell.at)) return
    if (ground.cells.length >= MOST_CELLS) return void (ground.isCut = true)
    levels.set(keyOf(cell.at), [...(levels.get(keyOf(cell.at)) ?? []), cell.at.y])
    ground.cells.push(cell)
  }

  const snap = (value: number) => (Math.round(value / side - OFF_GRID) + OFF_GRID) * side
  const first = new Vector3(snap(feet.x), feet.y, snap(feet.z))
  for (const at of [first, ...WAYS.map((way) => first.clone().addScaledVector(way, side))]) {
    const floor = !probe.wall(feet, at.clone().sub(feet)) && probe.floor(at)
    if (floor && floor.at.y < feet.y + STEP * height) add({ ...floor, isRaised: false })
  }

  for (const from of ground.cells) {
    for (const way of WAYS) {
      const stride = way.clone().multiplyScalar(side)
      const next = from.at.clone().add(stride)
      const hit = probe.wall(from.at, stride)
      if (hit) {
        if (!hit.culled) ground.walls.push({ from, hit })
        from.isCramped ||= hit.distance < ELBOW * height
        const lift = new Vector3(0, jump - (WAIST - SHOULDER) * height, 0)
        const top = lift.y > 0 && !probe.wall(from.at.clone().add(lift), stride) && probe.floor(next.add(lift))
        if (top) add({ ...top, isRaised: true })
        continue
      }
      if (isKnown(next)) continue
      const floor = probe.floor(next)
      const rise = floor ? floor.at.y - from.at.y : -Infinity
      const slack = Math.max(STEP * height, side)
      if (rise < -slack) ground.edges.push({ from, way, below: floor?.part })
      if (rise < -slack && isLed) continue
      if (floor && rise <= Math.max(slack, jump)) add({ ...floor, isRaised: from.isRaised || rise > slack })
    }
  }
  return ground
}

/** Where a game draws no ground, it is taken to be level, and to reach a little past all that is drawn. */
function undrawnFloor(run: Run, height: number, feet: Vector3): Box3 {
  const floor = levelBounds(run, height)
    .expandByPoint(feet)
    .expandByScalar(2 * height)
  floor.min.y = floor.max.y = feet.y
  return floor
}

class Probe {
  readonly #index: SceneIndex
  readonly #height: number
  readonly #side: number
  readonly #undrawn: Box3 | undefined
  readonly #isAir = new Map<Part, boolean>()

  constructor(index: SceneIndex, height: number, side: number, undrawn: Box3 | undefined) {
    this.#index = index
    this.#height = height
    this.#side = side
    this.#undrawn = undrawn
  }

  readonly #skip = (part: Part) => {
    if (!this.#isAir.has(part)) this.#isAir.set(part, isWispy(part) || isSky(part, this.#height))
    return this.#isAir.get(part)!
  }

  /** What stands in the way of a stride, at either hip. */
  wall(feet: Vector3, stride: Vector3): Hit | undefined {
    const far = stride.length()
    const aside = new Vector3(stride.z, 0, -stride.x).setLength(SHOULDER * this.#height)
    for (const sign of [1, -1]) {
      const hip = feet.clone().addScaledVector(aside, sign)
      hip.y += WAIST * this.#height
      const hit = this.#index.cast(hip, stride, { far, skip: this.#skip, bothSides: true })
      if (hit && hit.normal.y < LEVEL) return hit
    }
    return undefined
  }

  floor(near: Vector3): Pick<Cell, 'at' | 'part'> | undefined {
    const over = Math.max(WAIST * this.#height, 0.6 * this.#side)
    const from = near.clone().setY(near.y + over)
    const hit = this.#index.cast(from, DOWN, { far: over + DEEPEST * this.#height, skip: this.#skip })
    if (hit) return hit.normal.y >= LEVEL ? { at: hit.point, part: hit.part } : undefined
    const at = this.#undrawn && near.clone().setY(this.#undrawn.min.y)
    return at && this.#undrawn!.containsPoint(at) ? { at } : undefined
  }
}
