import { Box3, Vector3 } from 'three'
import { apart, tileOf } from './grid.ts'
import { MOST_TILES, type Footing, type Mesh } from './mesh.ts'

/** Where a route may end. All in world units. */
export interface Goal {
  box: Box3
  reach: number
  /** The point of the target that is nearest along the ground plane. */
  nearest(from: Vector3): Vector3
  /** Whether feet at this place are on a level from which the target counts as reached. */
  isLevel(feet: Vector3): boolean
  /** Whether the target is in sight from there. It casts rays, so it is asked last. */
  sees(feet: Vector3): boolean
}

export type Found = { end: Footing; cost: number } | { nearest: Vector3; exhausted: boolean }

/** Tiles are built as by A*, with the distance left counted this many times over, so that few are built off the way. */
const GREED = 1.4
/** What it costs to end a cell further from the target than half of the reach. */
const ALOOFNESS = 3
/** With this many tiles built for one search, and each time four times as many, it looks whether the goal is shut in. */
const FIRST_DOUBT = 24

/** Triangles that one search may have voxelised, so that a hopeless one over a dense level ends in seconds. */
const MOST_WORK = 2_500_000

function isOutOfReach({ grid }: Mesh, { box, reach }: Goal, corners: Vector3[]): boolean {
  const { min, max } = new Box3()
    .setFromPoints(corners.map((corner) => grid.toWorld(corner)))
    .expandByScalar(1.01 * reach)
  return min.x > box.max.x || max.x < box.min.x || min.z > box.max.z || max.z < box.min.z
}

/** The places on one polygon from which the goal is within reach, whether or not it is in sight. */
function standsOn(mesh: Mesh, goal: Goal, ref: number, from?: Vector3): { at: Vector3; gap: number }[] {
  const { grid } = mesh
  const { corners } = mesh.read(ref).polygon!
  if (isOutOfReach(mesh, goal, corners)) return []
  const middle = corners.reduce((sum, corner) => sum.add(corner), new Vector3()).divideScalar(corners.length)
  const toward = (at: Vector3) => grid.toMesh(goal.nearest(grid.toWorld(at))).setY(at.y)
  const stand = (at: Vector3) => ({ at, gap: apart(at, toward(at)) })
  const reach = goal.reach / grid.cell
  const best = stand(mesh.onto(ref, toward(mesh.onto(ref, toward(from ?? middle)))))
  if (best.gap > reach) return []
  const others = [middle, ...corners].map((corner) => {
    const share = Math.min(0.9, (0.9 * (reach - best.gap)) / (apart(best.at, corner) || 1))
    return stand(mesh.onto(ref, best.at.clone().lerp(corner, share)))
  })
  return [best, ...others].filter(({ at, gap }) => gap <= reach && goal.isLevel(grid.toWorld(at)))
}

/** Every place near the goal from which it is within reach, one at a time. Undefined if that would take too many tiles. */
export function standsNear(mesh: Mesh, goal: Goal, mostTiles: number): Generator<Footing> | undefined {
  const range = mesh.grid.tilesOver(goal.box.clone().expandByScalar(goal.reach))
  if ((range[2] - range[0] + 1) * (range[3] - range[1] + 1) > mostTiles) return undefined
  return standsOver(mesh, goal, mesh.over(range))
}

function* standsOver(mesh: Mesh, goal: Goal, tiles: ReturnType<Mesh['over']>): Generator<Footing> {
  for (const { tile, ref: first } of tiles) {
    for (let ref = first; ref < first + tile.polygons.length; ref++) {
      for (const { at } of standsOn(mesh, goal, ref)) yield { ref, at }
    }
  }
}

/** Builds tiles outward from the start until no new one could give a much better end, or none is left to build. */
export async function search(mesh: Mesh, start: Footing, goal: Goal, pause: () => Promise<void>): Promise<Found> {
  const budget = mesh.work + MOST_WORK
  const { grid } = mesh
  const reach = goal.reach / grid.cell
  const box = goal.box.clone().set(grid.toMesh(goal.box.min), grid.toMesh(goal.box.max))
  const scratch = new Vector3()
  const left = (at: Vector3) => Math.max(0, apart(at, box.clampPoint(at, scratch)) - reach)
  const [west, north, east, south] = grid.tilesOver(goal.box.clone().expandByScalar(goal.reach))
  const ends = new Map<number, { at: Vector3; extra: number } | undefined>()

  function endOn(ref: number, parent: number) {
    const before = parent ? mesh.read(parent) : undefined
    const entry = before ? mesh.onto(ref, before.link?.to ?? before.polygon!.corners[0]) : start.at
    return standsOn(mesh, goal, ref, entry)
      .map(({ at, gap }) => ({ at, gap, extra: apart(entry, at) + ALOOFNESS * Math.max(0, gap - reach / 2) }))
      .toSorted((a, b) => a.gap - b.gap)
      .find(({ at }) => goal.sees(grid.toWorld(at)))
  }

  for (let built = 0, doubt = FIRST_DOUBT; ;) {
    const reached = mesh.flood(start)
    const frontier = new Map<string, { tile: [number, number]; promise: number }>()
    let best: { end: Footing; cost: number } | undefined
    for (const { ref, parent, cost } of reached) {
      if (best && cost >= best.cost) break
      const { tile, polygon } = mesh.read(ref)
      for (const { at, tile: next } of exitsOf(mesh, ref)) {
        const promise = cost + GREED * left(at)
        if (promise < (frontier.get(String(next))?.promise ?? Infinity))
          frontier.set(String(next), { tile: next, promise })
      }
      if (!polygon || tile.x < west || tile.x > east || tile.z < north || tile.z > south) continue
      if (!ends.has(ref)) ends.set(ref, endOn(ref, parent))
      const end = ends.get(ref)
      if (end && (!best || cost + end.extra < best.cost)) best = { end: { ref, at: end.at }, cost: cost + end.extra }
    }

    const wanted = [...frontier.values()]
      .filter(({ promise }) => promise < (best?.cost ?? Infinity))
      .toSorted((a, b) => a.promise - b.promise)
    const exhausted = mesh.size >= MOST_TILES - 64 || mesh.work > budget
    if (best && (wanted.length === 0 || exhausted)) return best
    const shut = !best && built >= doubt && isShutIn(mesh, goal, start, (doubt *= 4) / 4)
    if (wanted.length === 0 || exhausted || shut) {
      return { nearest: grid.toWorld(nearestTo(mesh, box.getCenter(scratch), reached)), exhausted }
    }
    // Each round floods all that is built, so the rounds grow with it.
    for (const { tile } of wanted.slice(0, Math.min(32, 1 + (built >> 4)))) {
      mesh.need(...tile)
      built++
      await pause()
    }
  }
}

/** Where a polygon or a link leads onto a tile that is not built. */
function exitsOf(mesh: Mesh, ref: number) {
  const { polygon, link } = mesh.read(ref)
  const exits = polygon?.exits ?? [{ at: link.to, tile: [tileOf(link.to.x), tileOf(link.to.z)] as [number, number] }]
  return exits.filter(({ tile }) => !mesh.has(...tile))
}

function nearestTo(mesh: Mesh, point: Vector3, reached: { ref: number }[]): Vector3 {
  return reached
    .filter(({ ref }) => mesh.read(ref).polygon)
    .map(({ ref }) => mesh.onto(ref, point))
    .reduce((best, at) => (at.distanceToSquared(point) < best.distanceToSquared(point) ? at : best))
}

/**
 * Whether all the ground that leads to the goal is within so many new tiles, and the start is not on it. On open ground
 * a search from the start would never run out.
 */
function isShutIn(mesh: Mesh, goal: Goal, start: Footing, mostTiles: number): boolean {
  const limit = Math.min(MOST_TILES - 64, mesh.size + mostTiles)
  const stands = standsNear(mesh, goal, mostTiles)
  if (!stands) return false
  const seeds = [...stands].filter(({ at }) => goal.sees(mesh.grid.toWorld(at)))
  const filter = mesh.query.defaultFilter
  const flags = filter.includeFlags
  filter.includeFlags = 1
  try {
    for (let known = -1; mesh.size <= limit;) {
      const inside = new Set<number>()
      for (const seed of seeds) if (!inside.has(seed.ref)) for (const { ref } of mesh.flood(seed)) inside.add(ref)
      if (inside.has(start.ref)) return false
      if (inside.size === known) return true
      known = inside.size
      const tiles = new Set([...inside].map((ref) => mesh.read(ref).tile))
      const around = new Set([...tiles].flatMap(({ x, z }) => mesh.over([x - 1, z - 1, x + 1, z + 1])))
      for (const link of [...around].flatMap(({ tile }) => tile.links)) {
        const [from, to] = link.backward ? [link.to, link.from] : [link.from, link.to]
        const land = (at: Vector3) => mesh.snap(at, mesh.grid.erosion, 0.6 * mesh.grid.height)
        const source = inside.has(land(to)?.ref ?? 0) && land(from)
        if (source && !inside.has(source.ref)) seeds.push(source)
      }
    }
    return false
  } finally {
    filter.includeFlags = flags
  }
}
