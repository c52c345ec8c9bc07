import { Box3, Vector3 } from 'three'

/** What a route must allow for, in world units. */
export interface Build {
  height: number
  radius: number
  step: number
  /** The highest ledge that a jump gains. Zero for a body that cannot jump. */
  jump: number
  /** The widest gap that a jump clears. */
  leap: number
  /** The steepest ground, in radians. */
  slope: number
}

export interface XYZ {
  x: number
  y: number
  z: number
}

/** Cells along the side of a tile. */
export const TILE = 64
const CELLS_IN_RADIUS = 4
const LAYERS_IN_HEIGHT = 48

/**
 * The voxels of a navigation mesh. Detour's tolerances are absolute and its numbers are float32, so the mesh has a space
 * of its own, whose unit is one cell and whose origin is where the body first stood.
 */
export class Grid {
  readonly origin: Vector3
  /** In world units. */
  readonly cell: number
  /** The height of a voxel, in cells. */
  readonly layer: number
  /**
   * Cells kept from each wall. It is one short of the radius, since a wall fills every cell that it touches: a doorway
   * that the body just fits through must stay open.
   */
  readonly erosion: number
  /** These three are in layers. */
  readonly headroom: number
  readonly climb: number
  readonly jump: number
  /** In cells. */
  readonly leap: number

  /** A `tight` grid loses no gap even on the diagonal, at the price of keeping many that are too narrow. */
  constructor(build: Build, origin: Vector3, tight: boolean) {
    this.origin = origin.clone()
    this.cell = Math.max(build.radius / CELLS_IN_RADIUS, build.height / LAYERS_IN_HEIGHT)
    const layer = build.height / LAYERS_IN_HEIGHT
    this.layer = layer / this.cell
    this.erosion = Math.max(1, Math.round(build.radius / this.cell) - (tight ? 2 : 1))
    this.headroom = LAYERS_IN_HEIGHT - 2
    this.climb = Math.ceil(Math.max(build.step, this.cell * Math.tan(build.slope)) / layer + 0.01)
    this.jump = build.jump > 0 ? Math.ceil(build.jump / layer + 0.01) : 0
    this.leap = Math.min(TILE - 16, Math.ceil(build.leap / this.cell))
  }

  /** The body's height, in cells. */
  get height(): number {
    return LAYERS_IN_HEIGHT * this.layer
  }

  /** The cells round a tile that Recast needs, to join it to its neighbours. */
  get border(): number {
    return this.erosion + 3
  }

  toMesh(point: XYZ): Vector3 {
    return new Vector3(point.x, point.y, point.z).sub(this.origin).divideScalar(this.cell)
  }

  toWorld(point: XYZ): Vector3 {
    return new Vector3(point.x, point.y, point.z).multiplyScalar(this.cell).add(this.origin)
  }

  /** The world's share of a tile and `margin` cells around it, from top to bottom. */
  boxOf(x: number, z: number, margin: number): Box3 {
    const corner = (side: number, out: number) =>
      this.toWorld({ x: (x + side) * TILE + out * margin, y: out * 1e9, z: (z + side) * TILE + out * margin })
    return new Box3(corner(0, -1), corner(1, 1))
  }

  /** The tiles that a box in the world touches: least x and z, then greatest. */
  tilesOver({ min, max }: Box3): [number, number, number, number] {
    const [from, to] = [this.toMesh(min), this.toMesh(max)]
    return [tileOf(from.x), tileOf(from.z), tileOf(to.x), tileOf(to.z)]
  }
}

export const tileOf = (cells: number): number => Math.floor(cells / TILE)

/** Along the ground plane. */
export const apart = (a: XYZ, b: XYZ): number => Math.sqrt((a.x - b.x) ** 2 + (a.z - b.z) ** 2)

/** How far from `a` to `b`, as a share, is the place nearest to `point` along the ground plane. */
export function shareAlong(a: XYZ, b: XYZ, point: XYZ): number {
  const [x, z] = [b.x - a.x, b.z - a.z]
  const share = ((point.x - a.x) * x + (point.z - a.z) * z) / (x * x + z * z)
  return share > 0 ? Math.min(1, share) : 0
}
