import { Vector3 } from 'three'
import { easeOffWalls } from './ease.ts'
import { apart } from './grid.ts'
import type { Way } from './links.ts'
import type { Footing, Mesh } from './mesh.ts'

/** A place for the feet, in world units. */
export interface Waypoint {
  at: Vector3
  /** How the body gets to the next one. */
  way: Way
  /** How far to either side the body may stray here. */
  room: number
}

export interface Route {
  /** About a radius apart. */
  waypoints: Waypoint[]
  /** The few places where it turns, with both ends. */
  corners: Vector3[]
}

/** Cells between waypoints. */
const STRIDE = 4
const MOST_POLYGONS = 4096
/** How many corners ahead a short cut is looked for. */
const LOOKAHEAD = 24

/** Detour's path between two places, pulled straight, then eased `berth` world units off the walls where there is room. */
export function lineOf(mesh: Mesh, start: Footing, end: Footing, berth: number): Route {
  const { grid } = mesh
  const route: Route = { waypoints: [], corners: [] }
  for (const { corners, way } of stretchesOf(mesh, start, end)) {
    const pulled = pull(mesh, corners)
    route.corners.push(...pulled.corners.map((at) => grid.toWorld(at)))
    const rooms = easeOffWalls(mesh, pulled.points, berth / grid.cell)
    pulled.points.forEach((at, i) => {
      const last = i === pulled.points.length - 1
      route.waypoints.push({ at: grid.toWorld(at), way: last ? way : 'walk', room: rooms[i] * grid.cell })
    })
  }
  return route
}

/** The path, cut at each link: every place where it crosses from one polygon to the next, and the way that it goes on. */
function stretchesOf(mesh: Mesh, start: Footing, end: Footing) {
  const { polys } = mesh.query.findPath(start.ref, end.ref, start.at, end.at, { maxPathPolys: MOST_POLYGONS })
  const refs = [...polys.getHeapView()]
  polys.destroy()
  const stretches: { corners: Footing[]; way: Way }[] = []
  let [from, first] = [start.at, 0]
  for (let i = 0; i <= refs.length; i++) {
    const link = i < refs.length ? mesh.read(refs[i]).link : undefined
    if (!link && i < refs.length) continue
    const offBy = (at: Vector3) => mesh.onto(refs[i - 1], at).distanceTo(at)
    const [near, far] = link
      ? [link.from, link.to].toSorted((a, b) => (link.backward ? offBy(a) - offBy(b) : 0))
      : [end.at]
    const to = mesh.onto(refs[i - 1], near)
    stretches.push({ corners: crossings(mesh, from, to, refs.slice(first, i)), way: link?.way ?? 'walk' })
    if (link) [from, first] = [mesh.onto(refs[i + 1], far), i + 1]
  }
  return stretches
}

function crossings(mesh: Mesh, from: Vector3, to: Vector3, refs: number[]): Footing[] {
  const allCrossings = 2
  const options = { maxStraightPathPoints: 2 * refs.length + 2, straightPathOptions: allCrossings }
  const found = mesh.query.findStraightPath(from, to, refs, options)
  const [points, entered] = [found.straightPath.toTypedArray(), found.straightPathRefs.toTypedArray()]
  for (const array of [found.straightPath, found.straightPathFlags, found.straightPathRefs]) array.destroy()
  return Array.from({ length: found.straightPathCount }, (_, i) => ({
    ref: entered[i] || refs.at(-1)!,
    at: new Vector3().fromArray(points, i * 3),
  }))
}

/** Detour picks its polygons by the middles of their edges, so its path bends where nothing is in the way. */
function pull(mesh: Mesh, places: Footing[]): { corners: Vector3[]; points: Vector3[] } {
  const corners = [places[0].at]
  const points = [places[0].at.clone()]
  for (let from = 0; from < places.length - 1;) {
    let to = Math.min(places.length - 1, from + LOOKAHEAD)
    let line: Vector3[] | undefined
    while (to > from + 1 && !(line = trace(mesh, places[from], places[to].at))) to--
    const [a, b] = [places[from], places[to].at]
    points.push(...(line ?? stridesOf(a.at, b).map((at) => at.setY(mesh.onto(a.ref, at).y))))
    if (corners.length > 1 && isStraight(corners.at(-2)!, corners.at(-1)!, b)) corners.pop()
    corners.push(b)
    from = to
  }
  return { corners, points }
}

const isStraight = (a: Vector3, b: Vector3, c: Vector3) => apart(a, b) + apart(b, c) - apart(a, c) < 0.05

function stridesOf(from: Vector3, to: Vector3): Vector3[] {
  const count = Math.ceil(apart(from, to) / STRIDE)
  return Array.from({ length: count }, (_, i) => from.clone().lerp(to, (i + 1) / count))
}

/** The ground along a straight line, if that is open and ends on the same floor as `to`. */
function trace(mesh: Mesh, from: Footing, to: Vector3): Vector3[] | undefined {
  const { query } = mesh
  if (query.raycast(from.ref, from.at, to).t < 0.999) return undefined
  const points = stridesOf(from.at, to)
  let { ref, at } = from
  for (const point of points) {
    ref = query.moveAlongSurface(ref, at, point, { maxVisitedSize: 16 }).visited.findLast(Boolean) ?? ref
    at = mesh.onto(ref, point)
    point.y = at.y
  }
  return Math.abs(at.y - to.y) < mesh.grid.height / 2 && apart(at, to) < 1 ? points : undefined
}
