import { Box3, Vector3 } from 'three'
import type { NavMesh, NavMeshQuery, UnsignedCharArray } from 'recast-navigation'
import { bakedTile } from './baked.ts'
import { TILE, tileOf, type Build, type Grid, type XYZ } from './grid.ts'
import { linkRange, WAYS, type Way } from './links.ts'
import type { Recast } from './recast.ts'
import { flagOf, POLYGON_BITS, type Tile } from './tile.ts'
import { Triangles } from './triangles.ts'
import type { TileInputs } from './voxels.ts'

/** A place on the mesh, in its space, with Detour's reference to the polygon under it. */
export interface Footing {
  ref: number
  at: Vector3
}

/** What Detour's 32-bit references leave room for. */
export const MOST_TILES = 2 ** (22 - POLYGON_BITS)
/** Adds all that is solid over the triangles' box. */
type Gather = (triangles: Triangles) => void

const MOST_NODES = 65_535

const keyOf = (x: number, z: number) => `${x} ${z}`
const toVector = ({ x, y, z }: XYZ) => new Vector3(x, y, z)

/** A Detour mesh whose tiles are built when they are first asked for. Call `free`. */
export class Mesh {
  readonly grid: Grid
  readonly build: Build
  #seals: [Vector3, Vector3][] = []
  readonly query: NavMeshQuery
  readonly gather: Gather
  /** The height of the body's feet. */
  level = 0
  /** Triangles voxelised so far. */
  work = 0
  readonly #inputs: TileInputs
  readonly #detour: NavMesh
  readonly #tiles = new Map<string, { tile: Tile; ref: number; data?: UnsignedCharArray }>()
  readonly #byRef = new Map<number, Tile>()

  constructor(
    recast: Recast,
    build: Build,
    grid: Grid,
    gather: Gather,
    hazardsOver: (box: Box3) => Triangles['hazards'],
  ) {
    this.grid = grid
    this.build = build
    const trianglesAt = (x: number, z: number, margin: number) => {
      const triangles = new Triangles(grid, grid.boxOf(x, z, margin))
      gather(triangles)
      triangles.hazards = hazardsOver(triangles.box)
      this.work += triangles.count
      for (const [from, to] of this.#seals) triangles.addWall(from, to, build.height)
      return triangles
    }
    this.gather = gather
    this.#inputs = { recast, context: new recast.RecastBuildContext(false), grid, build, trianglesAt }
    const sizes = { tileWidth: TILE, tileHeight: TILE, maxTiles: MOST_TILES, maxPolys: 2 ** POLYGON_BITS }
    const params = recast.NavMeshParams.create({ orig: { x: 0, y: 0, z: 0 }, ...sizes })
    this.#detour = new recast.NavMesh()
    this.#detour.initTiled(params)
    recast.Raw.destroy(params.raw)
    this.query = new recast.NavMeshQuery(this.#detour, { maxNodes: MOST_NODES })
  }

  get size(): number {
    return this.#tiles.size
  }

  has(x: number, z: number): boolean {
    return this.#tiles.has(keyOf(x, z))
  }

  /** The tile, and the reference of its first polygon. */
  need(x: number, z: number): { tile: Tile; ref: number } {
    let entry = this.#tiles.get(keyOf(x, z))
    if (entry) return entry
    const [tile, bytes] = bakedTile(this.#inputs, x, z, this.level)
    const data = bytes && new this.#inputs.recast.UnsignedCharArray()
    data?.copy(bytes!)
    const ref = data ? this.#detour.addTile(data, 0, 0).tileRef >>> 0 : 0
    entry = { tile: ref ? tile : { x, z, polygons: [], walls: [], links: [] }, ref, data }
    this.#tiles.set(keyOf(x, z), entry)
    if (ref) this.#byRef.set(ref >>> POLYGON_BITS, tile)
    return entry
  }

  /** The tiles within `range` cells of a place. */
  around({ x, z }: XYZ, range: number): { tile: Tile; ref: number }[] {
    return this.over([tileOf(x - range), tileOf(z - range), tileOf(x + range), tileOf(z + range)])
  }

  over([left, back, right, front]: number[]): { tile: Tile; ref: number }[] {
    const tiles = []
    for (let x = left; x <= right; x++) for (let z = back; z <= front; z++) tiles.push(this.need(x, z))
    return tiles
  }

  /** Closes a gap that the voxels left open, until something changes near it. */
  seal(gap: [Vector3, Vector3]): void {
    this.#drop([new Box3().setFromPoints(gap)])
    this.#seals.push(gap)
  }

  /** Drops the tiles that a change in the world touches, and says whether there were any. */
  forget(changes: Box3[]): boolean {
    const isNear = (point: Vector3) => changes.some((box) => box.distanceToPoint(point) < this.build.height)
    const broken = this.#seals.filter((gap) => gap.some(isNear))
    this.#seals = this.#seals.filter((gap) => !broken.includes(gap))
    return this.#drop([...changes, ...broken.map((gap) => new Box3().setFromPoints(gap))])
  }

  #drop(changes: Box3[]): boolean {
    const size = this.size
    const margin = linkRange(this.grid) * this.grid.cell
    for (const change of changes) {
      if (change.isEmpty()) continue
      const [left, back, right, front] = this.grid.tilesOver(change.clone().expandByScalar(margin))
      for (const [key, { tile, ref, data }] of this.#tiles) {
        if (tile.x < left || tile.x > right || tile.z < back || tile.z > front) continue
        if (ref) this.#detour.removeTile(ref)
        data?.destroy()
        this.#tiles.delete(key)
        this.#byRef.delete(ref >>> POLYGON_BITS)
      }
    }
    return this.size < size
  }

  /** What a reference stands for: a polygon, or else a link. */
  read(ref: number) {
    const tile = this.#byRef.get(ref >>> POLYGON_BITS)!
    const index = ref & (2 ** POLYGON_BITS - 1)
    return { tile, polygon: tile.polygons.at(index), link: tile.links[index - tile.polygons.length] }
  }

  /** Sets what a way costs for its length. `Infinity` rules it out. */
  price(prices: Record<Way, number>): void {
    const filter = this.query.defaultFilter
    const open = WAYS.filter((way) => prices[way] < Infinity)
    filter.includeFlags = open.reduce((flags, way) => flags | flagOf(way), 0)
    for (const way of open) filter.setAreaCost(WAYS.indexOf(way), prices[way])
  }

  /** The nearest place on the mesh, within so many cells sideways and up or down. */
  snap(at: Vector3, aside: number, upright: number): Footing | undefined {
    this.around(at, aside)
    const { nearestRef, nearestPoint } = this.query.findNearestPoly(at, {
      halfExtents: { x: aside, y: upright, z: aside },
    })
    const found = nearestRef !== 0 && Math.abs(nearestPoint.y - at.y) <= upright
    return found ? { ref: nearestRef >>> 0, at: toVector(nearestPoint) } : undefined
  }

  /** The place on one polygon that is nearest to a point. */
  onto(ref: number, point: XYZ): Vector3 {
    return toVector(this.query.closestPointOnPoly(ref, point).closestPoint)
  }

  /** All that can be reached from a place on the tiles built so far, cheapest first. */
  flood({ ref, at }: Footing): { ref: number; parent: number; cost: number }[] {
    let maxPolys = 0
    for (const { polygons, links } of this.#byRef.values()) maxPolys += polygons.length + links.length
    const found = this.query.findPolysAroundCircle(ref, at, 1e9, { maxPolys })
    return Array.from({ length: found.resultCount }, (_, i) => ({
      ref: found.resultRefs[i],
      parent: found.resultParents[i],
      cost: found.resultCost[i],
    }))
  }

  free(): void {
    const { recast, context } = this.#inputs
    recast.Raw.destroy(this.query.defaultFilter.raw)
    this.query.destroy()
    this.#detour.destroy()
    for (const { data } of this.#tiles.values()) data?.destroy()
    context.destroy()
  }
}
