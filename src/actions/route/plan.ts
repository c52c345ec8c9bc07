import type { Vector3 } from 'three'
import { BOLD, CAREFUL, HOPEFUL, type Boldness } from './doubt.ts'
import { apart } from './grid.ts'
import { lineOf, type Route } from './line.ts'
import type { Way } from './links.ts'
import type { Mesh } from './mesh.ts'
import { search, type Goal } from './search.ts'
import { squeezeThrough } from './squeeze.ts'
import type { Terrain } from './terrain.ts'

export interface Request {
  feet: Vector3
  goal: Goal
  /** The most that the route may dare, if a careful one will not do. */
  boldness: Boldness
  prices: Record<Way, number>
  /** The distance to keep from walls where there is room, beyond the body's radius. */
  berth: number
  /** Awaited between pieces of a long search. */
  pause: () => Promise<void>
}

export type Plan = Routed | Dead
interface Routed {
  route: Route
  boldness: Boldness
  cost: number
}
export interface Dead {
  route?: undefined
  /** The closest that the body can get. Undefined if it stands nowhere on the mesh. */
  nearest: Vector3 | undefined
  /** The search gave up before it had seen everything. */
  exhausted: boolean
}

/** A way through flimsy things is tried if the careful way is this many times as long, and some heights more. */
const DETOUR = { times: 1.4, heights: 2 }

/** Gaps that one search may find too narrow, as along a picket fence. */
const MOST_SEALS = 60

/** Finds the most careful route that is not much longer than it need be. */
export async function plan(terrain: Terrain, request: Request): Promise<Plan> {
  const { feet, goal, boldness } = request
  const careful = await attempt(terrain, request, CAREFUL)
  const isDetour = (length: number) =>
    !careful.route || careful.cost > DETOUR.times * length + DETOUR.heights * terrain.build.height
  if (boldness >= HOPEFUL && isDetour(apart(feet, goal.nearest(feet))) && terrain.hasFlimsy) {
    const hopeful = await attempt(terrain, request, HOPEFUL)
    if (hopeful.route && isDetour(hopeful.cost)) return hopeful
  }
  if (careful.route || careful.exhausted || boldness < BOLD) return careful
  const bold = await attempt(terrain, request, BOLD)
  return bold.route ? bold : careful
}

async function attempt(
  terrain: Terrain,
  { feet, goal, prices, berth, pause }: Request,
  boldness: Boldness,
): Promise<Plan> {
  const mesh = terrain.meshFor(boldness, feet)
  mesh.price(prices)
  for (let seals = 0; ; seals++) {
    const start = footingOf(mesh, feet)
    if (!start) return { nearest: undefined, exhausted: false }
    const found = await search(mesh, start, goal, pause)
    if (!('end' in found)) return found
    const { build, grid } = mesh
    const route = lineOf(mesh, start, found.end, berth + build.radius - grid.erosion * grid.cell)
    const gap = squeezeThrough(mesh, route.waypoints, build)
    if (!gap) return { route, boldness, cost: costOf(route, prices) }
    if (seals >= MOST_SEALS) return { nearest: gap[0].lerp(gap[1], 0.5), exhausted: false }
    mesh.seal(gap)
  }
}

function costOf({ waypoints }: Route, prices: Request['prices']): number {
  return waypoints.slice(1).reduce((sum, { at }, i) => sum + apart(waypoints[i].at, at) * prices[waypoints[i].way], 0)
}

/** The body may be pressed against a wall, on the lip of a ledge, or in the air. */
export function footingOf(mesh: Mesh, feet: Vector3) {
  const { grid } = mesh
  const at = grid.toMesh(feet)
  const below = at.clone().setY(at.y - 2 * grid.height)
  return (
    mesh.snap(at, grid.erosion + 2, 0.3 * grid.height) ??
    mesh.snap(at, 3 * grid.erosion, 0.7 * grid.height) ??
    mesh.snap(below, grid.erosion + 2, 2.5 * grid.height)
  )
}
