import { Box3, Vector3 } from 'three'
import { apart, shareAlong, type Build } from './grid.ts'
import type { Waypoint } from './line.ts'
import type { Mesh } from './mesh.ts'
import { Triangles } from './triangles.ts'

type Edge = [Vector3, Vector3]

/** A waypoint with fewer cells of room than this is measured against the triangles themselves. */
const TIGHT = 1.6
/** A gap may be this much narrower than the body and still be tried. */
const TOLERANCE = 0.98

/**
 * Voxels are too coarse for a doorway that the body only just fits. This moves the waypoints in each such place to its
 * true middle, and returns the two sides of the first one that is too narrow after all.
 */
export function squeezeThrough(mesh: Mesh, waypoints: Waypoint[], build: Build): Edge | undefined {
  const { grid } = mesh
  const radius = build.radius / grid.cell
  for (let i = 1; i < waypoints.length - 1; i++) {
    const waypoint = waypoints[i]
    if (waypoint.room > TIGHT * grid.cell || waypoint.way !== 'walk' || waypoints[i - 1].way !== 'walk') continue
    const edges = edgesAround(mesh, waypoint.at, build)
    const [before, at, after] = [i - 1, i, i + 1].map((each) => grid.toMesh(waypoints[each].at))
    const ahead = after.clone().sub(before)
    const sideOf = (point: Vector3) => (point.x - at.x) * ahead.z - (point.z - at.z) * ahead.x > 0
    const nearest = (side: boolean, to: Vector3) =>
      edges
        .map(([a, b]) => a.clone().lerp(b, shareAlong(a, b, to)))
        .filter((point) => sideOf(point) === side && apart(point, at) < 2 * radius)
        .toSorted((a, b) => apart(a, to) - apart(b, to))
        .at(0)
    const [left, right] = [nearest(true, at), nearest(false, at)]
    if (!left || !right) continue
    const across = nearest(true, nearest(false, left)!)!
    const neck: Edge = [across.setY(at.y), nearest(false, across)!.setY(at.y)]
    const isCrossed = Math.abs(shareAlong(...neck, at) - 0.5) < 0.4
    if (isCrossed && apart(...neck) < TOLERANCE * 2 * radius) return [grid.toWorld(neck[0]), grid.toWorld(neck[1])]
    const shift = (apart(left, at) - apart(right, at)) / 2
    waypoint.at.add(
      left
        .sub(right)
        .setY(0)
        .setLength(shift * grid.cell),
    )
  }
  return undefined
}

/** The outlines of the walls near a place, between the knee and the head, in the mesh's space. */
function edgesAround(mesh: Mesh, at: Vector3, { radius, height, step, slope }: Build): Edge[] {
  const { grid } = mesh
  const triangles = new Triangles(grid, new Box3(at.clone(), at.clone()).expandByScalar(2 * radius))
  mesh.gather(triangles)
  const { points } = triangles
  const level = grid.toMesh(at).y
  const [low, high] = [level + (step + radius) / grid.cell, level + (0.8 * height) / grid.cell]
  const edges: Edge[] = []
  for (let first = 0; first < points.length; first += 9) {
    const corners = [0, 3, 6].map((offset) => new Vector3().fromArray(points, first + offset))
    const normal = corners[1].clone().sub(corners[0]).cross(corners[2].clone().sub(corners[0])).normalize()
    if (Math.abs(normal.y) > Math.cos(slope)) continue
    const kept = clip(clip(corners, low, 1), high, -1)
    kept.forEach((corner, i) => edges.push([corner, kept[(i + 1) % kept.length]]))
  }
  return edges
}

/** The part of a polygon above a level (`side` 1) or below it (-1). */
function clip(corners: Vector3[], level: number, side: number): Vector3[] {
  return corners.flatMap((from, i) => {
    const to = corners[(i + 1) % corners.length]
    const [a, b] = [side * (from.y - level), side * (to.y - level)]
    return [...(a >= 0 ? [from] : []), ...(a * b < 0 ? [from.clone().lerp(to, a / (a - b))] : [])]
  })
}
