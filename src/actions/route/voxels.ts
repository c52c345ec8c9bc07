import type { Box3 } from 'three'
import type { RecastBuildContext, RecastHeightfield } from 'recast-navigation'
import { TILE, type Build, type Grid } from './grid.ts'
import type { Recast } from './recast.ts'
import type { Triangles } from './triangles.ts'

/** What every tile of one mesh is made with. */
export interface TileInputs {
  recast: Recast
  context: RecastBuildContext
  grid: Grid
  build: Build
  /** All that is solid over a tile and `margin` cells round it. A tile is kept by these, so it may know nothing else. */
  trianglesAt(x: number, z: number, margin: number): Triangles
}

/** Recast counts layers in 13 bits. */
const LAYERS = 8191
/** The bits of a span that hold its bottom and top. The rest are its area type, which is 0 if it is unwalkable. */
const HEIGHTS = 2 ** 26 - 1
/** Where `rcHeightfield` keeps its pointer to the columns: after two ints and eight floats. */
const SPANS_AT = 10

/** The height of layer 0. `level` is that of the body: a tile that is too tall for Recast is cut down to what is near it. */
export function floorOf({ points }: Triangles, { layer }: Grid, level: number): number {
  let lowest = points.length > 0 ? Infinity : 0
  for (let at = 1; at < points.length; at += 3) if (points[at] < lowest) lowest = points[at]
  const first = Math.max(Math.min(lowest / layer, level / layer + LAYERS / 4), level / layer - LAYERS / 2)
  // Whole layers, so that tiles agree on heights. Half a layer off, so that the floor is not on the edge of one.
  return (Math.floor(first) - 1.5) * layer
}

/** A tile and a margin around it, as columns of solid spans in WebAssembly memory. Call `free`. */
export class Voxels {
  readonly field: RecastHeightfield
  /** The height of layer 0, in cells. */
  readonly floor: number
  readonly empty: boolean
  readonly box: Box3
  readonly #recast: Recast
  readonly #left: number
  readonly #back: number
  readonly #side: number

  constructor(inputs: TileInputs, [x, z]: [number, number], margin: number, level: number) {
    const { recast, grid } = inputs
    const triangles = inputs.trianglesAt(x, z, margin)
    this.box = triangles.box
    this.#recast = recast
    this.#left = x * TILE - margin
    this.#back = z * TILE - margin
    this.#side = TILE + 2 * margin
    this.empty = triangles.count === 0

    this.floor = floorOf(triangles, grid, level)
    this.field = this.#rasterize(inputs, triangles, 0)
    if (triangles.hazards && !this.empty) this.#keepOff(inputs, triangles.hazards)
  }

  /** `more` is cells to add on every side. */
  #rasterize({ recast, context, grid, build }: TileInputs, { points, count }: Triangles, more: number) {
    const top = this.floor + (LAYERS - 1) * grid.layer
    const field = recast.allocHeightfield()
    const [side, left, back] = [this.#side + 2 * more, this.#left - more, this.#back - more]
    const far: [number, number, number] = [left + side, top, back + side]
    recast.createHeightfield(context, field, side, side, [left, this.floor, back], far, 1, grid.layer)
    if (count === 0) return field

    const [vertices, corners, areas] = [new recast.FloatArray(), new recast.IntArray(), new recast.UnsignedCharArray()]
    vertices.copy(points)
    corners.copy(new Int32Array(count * 3).map((_, i) => i))
    areas.copy(areasOf(points, build.slope, recast.Recast.RC_WALKABLE_AREA))
    recast.rasterizeTriangles(context, vertices, count * 3, corners, areas, count, field, grid.climb)
    for (const array of [vertices, corners, areas]) array.destroy()
    return field
  }

  /** Makes the ground unwalkable wherever a body on it would be within `berth` cells of a hazard. */
  #keepOff(inputs: TileInputs, { triangles, berth }: NonNullable<Triangles['hazards']>) {
    const hazards = this.#rasterize(inputs, triangles, berth)
    const heap = this.#recast.Raw.Module.HEAPU32
    const [side, wider] = [this.#side, this.#side + 2 * berth]
    const [ground, danger] = [this.#columnsOf(this.field), this.#columnsOf(hazards)]
    const mark = (column: number, low: number, high: number) => {
      for (let span = heap[ground + column] / 4; span !== 0; span = heap[span + 1] / 4) {
        const top = (heap[span] >>> 13) & LAYERS
        if (top >= low && top <= high) heap[span] &= HEIGHTS
      }
    }
    for (let column = 0; column < wider * wider; column++) {
      const [x, z] = [(column % wider) - berth, Math.floor(column / wider) - berth]
      for (let span = heap[danger + column] / 4; span !== 0; span = heap[span + 1] / 4) {
        const [low, high] = [(heap[span] & LAYERS) - inputs.grid.headroom, (heap[span] >>> 13) & LAYERS]
        for (let atZ = Math.max(0, z - berth); atZ <= Math.min(side - 1, z + berth); atZ++) {
          for (let atX = Math.max(0, x - berth); atX <= Math.min(side - 1, x + berth); atX++)
            mark(atX + atZ * side, low, high)
        }
      }
    }
    this.#recast.freeHeightfield(hazards)
  }

  #columnsOf(field: RecastHeightfield): number {
    const { Module } = this.#recast.Raw
    return Module.HEAPU32[Module.getPointer(field.raw) / 4 + SPANS_AT] / 4
  }

  covers(x: number, z: number): boolean {
    const [across, along] = [Math.floor(x) - this.#left, Math.floor(z) - this.#back]
    return across >= 0 && across < this.#side && along >= 0 && along < this.#side
  }

  /**
   * Visits the spans of a column from the bottom up, in layers. They are read from memory, since the library's accessors
   * make a wrapper for each span and never drop it.
   */
  forEachSpan(x: number, z: number, visit: (bottom: number, top: number, walkable: boolean) => void): void {
    if (!this.covers(x, z)) return
    const heap = this.#recast.Raw.Module.HEAPU32
    const columns = this.#columnsOf(this.field)
    const column = Math.floor(x) - this.#left + (Math.floor(z) - this.#back) * this.#side
    for (let span = heap[columns + column] / 4; span !== 0; span = heap[span + 1] / 4) {
      visit(heap[span] & LAYERS, (heap[span] >>> 13) & LAYERS, heap[span] >>> 26 !== 0)
    }
  }

  free(): void {
    this.#recast.freeHeightfield(this.field)
  }
}

/** Either face will do, since games mirror meshes and draw both sides. */
function areasOf(p: Float32Array, slope: number, walkable: number): Uint8Array {
  const areas = new Uint8Array(p.length / 9)
  const flatness = Math.cos(slope) ** 2
  for (let at = 0; at < p.length; at += 9) {
    const ax = p[at + 3] - p[at]
    const ay = p[at + 4] - p[at + 1]
    const az = p[at + 5] - p[at + 2]
    const bx = p[at + 6] - p[at]
    const by = p[at + 7] - p[at + 1]
    const bz = p[at + 8] - p[at + 2]
    const up = (az * bx - ax * bz) ** 2
    if (up > flatness * (up + (ay * bz - az * by) ** 2 + (ax * by - ay * bx) ** 2)) areas[at / 9] = walkable
  }
  return areas
}
