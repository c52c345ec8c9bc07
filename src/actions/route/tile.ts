import { Vector3 } from 'three'
import type { RecastContourSet, RecastPolyMesh, RecastPolyMeshDetail } from 'recast-navigation'
import { findLinks, linkRange, WAYS, type Link, type Wall } from './links.ts'
import { Voxels, type TileInputs } from './voxels.ts'

export interface Polygon {
  corners: Vector3[]
  /** Where it leaves its tile, and for which tile. */
  exits: { at: Vector3; tile: [number, number] }[]
}

/** One square of the mesh, in the mesh's space. Detour numbers its polygons first, and then its links. */
export interface Tile {
  x: number
  z: number
  polygons: Polygon[]
  walls: Wall[]
  links: Link[]
}

/** Each way has a flag of its own, for filters. */
export const flagOf = (way: Link['way']): number => 1 << WAYS.indexOf(way)

/** Detour gives a tile this many bits of a reference for its polygons and links. */
export const POLYGON_BITS = 11
const CORNERS = 6
/** Recast's mark on an edge that lies on the border of its tile, and the neighbour for each of the two bits under it. */
const PORTAL = 0x8000
const NO_INDEX = 0xffff
const NEIGHBOURS = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
]

/** Builds a tile. `data` is for Detour, and is absent if there is nowhere to stand. */
export function bakeTile(inputs: TileInputs, x: number, z: number, level: number): [Tile, Uint8Array?] {
  const { recast, context, grid } = inputs
  const tile: Tile = { x, z, polygons: [], walls: [], links: [] }
  const { border } = grid
  const voxels = new Voxels(inputs, [x, z], border, level)
  let wider: Voxels | undefined
  const compact = recast.allocCompactHeightfield()
  const contours = recast.allocContourSet()
  const mesh = recast.allocPolyMesh()
  const detail = recast.allocPolyMeshDetail()
  try {
    if (voxels.empty) return [tile]
    recast.filterLowHangingWalkableObstacles(context, grid.climb, voxels.field)
    recast.filterWalkableLowHeightSpans(context, grid.headroom, voxels.field)
    const built =
      recast.buildCompactHeightfield(context, grid.headroom, grid.climb, voxels.field, compact) &&
      recast.erodeWalkableArea(context, grid.erosion, compact) &&
      recast.buildDistanceField(context, compact) &&
      recast.buildRegions(context, compact, border, 0, 400) &&
      recast.buildContours(context, compact, 0.9, 0, contours) &&
      recast.buildPolyMesh(context, contours, CORNERS, mesh) &&
      recast.buildPolyMeshDetail(context, mesh, compact, 12, grid.height / 10, detail)
    if (!built) throw new Error(`Recast could not build the navigation mesh near ${describe(voxels)}`)
    if (mesh.npolys() === 0) return [tile]

    const place = (cellX: number, layer: number, cellZ: number) => {
      const corner = mesh.bmin()
      return new Vector3(corner.x + cellX, voxels.floor + layer * grid.layer, corner.z + cellZ)
    }
    tile.polygons = polygonsOf(mesh, tile, place)
    tile.walls = wallsOf(contours, place)
    tile.links = findLinks(grid, tile.walls, (atX, atZ) =>
      voxels.covers(atX, atZ) ? voxels : (wider ??= new Voxels(inputs, [x, z], linkRange(grid), level)),
    ).slice(0, Math.max(0, 2 ** POLYGON_BITS - tile.polygons.length))
    return [tile, pack(inputs, tile, mesh, detail)]
  } finally {
    voxels.free()
    wider?.free()
    recast.freeCompactHeightfield(compact)
    recast.freeContourSet(contours)
    recast.freePolyMesh(mesh)
    recast.freePolyMeshDetail(detail)
  }
}

const describe = ({ box }: Voxels) => `x = ${box.min.x.toPrecision(4)}, z = ${box.min.z.toPrecision(4)}`

type Place = (x: number, layer: number, z: number) => Vector3

function polygonsOf(mesh: RecastPolyMesh, tile: Tile, place: Place): Polygon[] {
  const vertices = Array.from({ length: mesh.nverts() }, (_, i) =>
    place(mesh.verts(i * 3), mesh.verts(i * 3 + 1), mesh.verts(i * 3 + 2)),
  )
  return Array.from({ length: mesh.npolys() }, (_, polygon) => {
    const at = polygon * 2 * CORNERS
    const corners: Vector3[] = []
    for (let i = 0; i < CORNERS && mesh.polys(at + i) !== NO_INDEX; i++) corners.push(vertices[mesh.polys(at + i)])
    const exits = corners.flatMap((corner, i): Polygon['exits'] => {
      const beyond = mesh.polys(at + CORNERS + i)
      if (beyond === NO_INDEX || !(beyond & PORTAL)) return []
      const [x, z] = NEIGHBOURS[beyond & 3]
      return [{ at: corner.clone().lerp(corners[(i + 1) % corners.length], 0.5), tile: [tile.x + x, tile.z + z] }]
    })
    return { corners, exits }
  })
}

/** From the contours, since the polygons cannot tell a wall on the tile's border from a way through it. */
function wallsOf(contours: RecastContourSet, place: Place): Wall[] {
  const walls: Wall[] = []
  for (let i = 0; i < contours.nconts(); i++) {
    const contour = contours.conts(i)
    const count = contour.nverts()
    const corner = (at: number) => place(contour.verts(at * 4), contour.verts(at * 4 + 1), contour.verts(at * 4 + 2))
    for (let at = 0; at < count; at++) {
      const regionBeyond = contour.verts(at * 4 + 3) & 0xffff
      if (regionBeyond !== 0) continue
      const [from, to] = [corner(at), corner((at + 1) % count)]
      const inward = new Vector3(to.z - from.z, 0, from.x - to.x)
      if (inward.lengthSq() > 0) walls.push({ from, to, inward: inward.normalize() })
    }
  }
  return walls
}

function pack({ recast, grid }: TileInputs, tile: Tile, mesh: RecastPolyMesh, detail: RecastPolyMeshDetail) {
  for (let i = 0; i < mesh.npolys(); i++) {
    mesh.setAreas(i, WAYS.indexOf('walk'))
    mesh.setFlags(i, flagOf('walk'))
  }
  const params = new recast.NavMeshCreateParams()
  params.setPolyMeshCreateParams(mesh)
  params.setPolyMeshDetailCreateParams(detail)
  params.setWalkableHeight(grid.height)
  params.setWalkableRadius(grid.erosion)
  // Only the tolerance with which tiles and links are joined. Two floors are further apart than this.
  params.setWalkableClimb(0.6 * grid.height)
  params.setCellSize(1)
  params.setCellHeight(grid.layer)
  params.setBuildBvTree(false)
  params.setOffMeshConnections(
    tile.links.map(({ way, from, to, backward }) => ({
      startPosition: from,
      endPosition: to,
      radius: grid.erosion,
      bidirectional: backward === true,
      area: WAYS.indexOf(way),
      flags: flagOf(way),
    })),
  )
  params.setTileX(tile.x)
  params.setTileY(tile.z)
  const { success, navMeshData } = recast.createNavMeshData(params)
  params.destroy()
  const bytes = success ? navMeshData.toTypedArray() : undefined
  navMeshData.destroy()
  return bytes
}
