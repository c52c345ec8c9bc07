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
    const { recast, context, grid, build } = inputs
    const triangles = inputs.trianglesAt(x, z, margin)
    this.box = triangles.box
    const { points, count } = triangles
    this.#recast = recast
    this.#left = x * TILE - margin
    this.#back = z * TILE - margin
    this.#side = TILE + 2 * margin
    this.empty = count === 0

    this.floor = floorOf(triangles, grid, level)
    const top = this.floor + (LAYERS - 1) * grid.layer
    this.field = recast.allocHeightfield()
    const [side, left, back] = [this.#side, this.#left, this.#back]
    const far: [number, number, number] = [left + side, top, back + side]
    recast.createHeightfield(context, this.field, side, side, [left, this.floor, back], far, 1, grid.layer)
    if (this.empty) return

    const [vertices, corners, areas] = [new recast.FloatArray(), new recast.IntArray(), new recast.UnsignedCharArray()]
    vertices.copy(points)
    corners.copy(new Int32Array(count * 3).map((_, i) => i))
    areas.copy(areasOf(points, build.slope, recast.Recast.RC_WALKABLE_AREA))
    recast.rasterizeTriangles(context, vertices, count * 3, corners, areas, count, this.field, grid.climb)
    for (const array of [vertices, corners, areas]) array.destroy()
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
    const { Module } = this.#recast.Raw
    const heap = Module.HEAPU32
    const columns = heap[Module.getPointer(this.field.raw) / 4 + SPANS_AT] / 4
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
