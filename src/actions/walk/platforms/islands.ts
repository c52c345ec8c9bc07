import { Box3, type Vector3 } from 'three'
import { apart } from '../../route/grid.ts'
import { ON_FOOT, type Wall } from '../../route/links.ts'
import type { Footing, Mesh } from '../../route/mesh.ts'
import type { Tile } from '../../route/tile.ts'
import { Floor, nearestOn, type Ground } from './floor.ts'

type TileAt = [number, number]

/** The parts of a mesh that can each be walked all over, as far as its tiles are built. It does not outlast a new tile. */
export class Islands {
  readonly #mesh: Mesh
  readonly #byRef = new Map<number, Floor>()
  readonly #exits = new Map<Ground, TileAt[]>()
  /** For each wall of a tile, the index of the polygon that it bounds. */
  readonly #owners: Map<Tile, number[]>

  /** `earlier` is of the same mesh, with fewer tiles. */
  constructor(mesh: Mesh, earlier?: Islands) {
    this.#mesh = mesh
    this.#owners = earlier ? earlier.#owners : new Map()
  }

  at({ ref, at }: Footing): Floor {
    const known = this.#byRef.get(ref)
    if (known) return known
    const mesh = this.#mesh
    const { grid } = mesh
    mesh.price(ON_FOOT)
    const refs = mesh.flood({ ref, at }).map((each) => each.ref)
    const parts = refs.map((each) => mesh.read(each))
    const polygons = parts.map(({ polygon }) => polygon!.corners.map((corner) => grid.toWorld(corner)))
    const walls = parts
      .flatMap(({ tile, polygon }) => tile.walls.filter((_, i) => tile.polygons[this.#ownersIn(tile)[i]] === polygon))
      .map(({ from, to, inward }) => ({ from: grid.toWorld(from), to: grid.toWorld(to), inward }))
    const lip = (grid.erosion - 0.5) * grid.cell
    const floor = new Floor({ polygons, walls, lip, storey: 0.6 * mesh.build.height })
    for (const each of refs) this.#byRef.set(each, floor)
    this.#exits.set(
      floor,
      parts.flatMap(({ polygon }) => polygon!.exits.map(({ tile }) => tile)),
    )
    return floor
  }

  /** Those on the built tiles within `range` of a box. */
  near(box: Box3, range: number): Floor[] {
    const floors = this.#tilesNear(box, range)
      .filter((tile) => this.#mesh.has(...tile))
      .map((tile) => this.#mesh.need(...tile))
      .flatMap(({ tile, ref }) => tile.polygons.map(({ corners }, i) => this.at({ ref: ref + i, at: corners[0] })))
    return [...new Set(floors)]
  }

  /** The tiles yet to be built that these grounds run on into, or that are within `range` of their edges. */
  unbuiltNear(grounds: Set<Ground>, range: number): TileAt[] {
    const tiles = [...grounds].flatMap((ground) => {
      const exits = this.#exits.get(ground)
      if (!exits || !(ground instanceof Floor)) return this.#tilesNear(ground.box, range)
      const rim = ground.shape.walls.map(({ from, to }) => new Box3().setFromPoints([from, to]))
      return [...exits, ...rim.flatMap((box) => this.#tilesNear(box, range))]
    })
    return [...new Map(tiles.map((tile) => [String(tile), tile])).values()].filter((tile) => !this.#mesh.has(...tile))
  }

  #tilesNear(box: Box3, range: number): TileAt[] {
    const [left, back, right, front] = this.#mesh.grid.tilesOver(box.clone().expandByScalar(range))
    const tiles: TileAt[] = []
    for (let x = left; x <= right; x++) for (let z = back; z <= front; z++) tiles.push([x, z])
    return tiles
  }

  #ownersIn(tile: Tile): number[] {
    if (!this.#owners.has(tile))
      this.#owners.set(
        tile,
        tile.walls.map((wall) => ownerOf(wall, tile)),
      )
    return this.#owners.get(tile)!
  }
}

function ownerOf({ from, to, inward }: Wall, { polygons }: Tile): number {
  const point = from.clone().lerp(to, 0.5).addScaledVector(inward, 0.1)
  const offBy = (nearest: Vector3) => apart(nearest, point) + Math.abs(nearest.y - point.y) / 4
  const distances = polygons.map(({ corners }) => offBy(nearestOn(corners, point)))
  return distances.indexOf(Math.min(...distances))
}
