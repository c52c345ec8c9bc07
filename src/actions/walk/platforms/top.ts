import { Vector3 } from 'three'
import { forEachTriangle, type Part } from '../../../world/drawn.ts'
import { normalOf } from '../../../world/normal.ts'
import type { FloorShape } from './floor.ts'

/** An outline from `topOf` as a floor, for a body of that height. Its walls are its true edges. */
export function shapeOfTop(corners: Vector3[], height: number): FloorShape {
  const walls = corners.map((from, i) => {
    const to = corners[(i + 1) % corners.length]
    return { from, to, inward: new Vector3(from.z - to.z, 0, to.x - from.x).normalize() }
  })
  return { polygons: [corners], walls, lip: 0, storey: 0.6 * height }
}

/** The outline of what a body would stand on, if there is room for that. In a cabin, it is the floor and not the roof. */
export function topOf(part: Part, height: number, leastArea: number): Vector3[] | undefined {
  const levels: { y: number; area: number; points: Vector3[] }[] = []
  const normal = new Vector3()
  forEachTriangle(part, (a, b, c, isTwoSided) => {
    const up = normalOf(a, b, c, normal).y
    if (!((isTwoSided ? Math.abs(up) : up) > 0.9)) return
    const y = (a.y + b.y + c.y) / 3
    let level = levels.find((each) => Math.abs(each.y - y) < height / 12)
    if (!level) levels.push((level = { y, area: 0, points: [] }))
    level.area += Math.abs(turnOf(a, b, c)) / 2
    level.points.push(a.clone(), b.clone(), c.clone())
  })
  const most = Math.max(...levels.map(({ area }) => area))
  if (!(most > leastArea)) return undefined
  const broad = levels.filter(({ area }) => area > most / 2).toSorted((a, b) => a.y - b.y)
  return hullOf(broad.find(({ y }, i) => (broad[i + 1]?.y ?? Infinity) - y > 1.2 * height)!.points)
}

const turnOf = (a: Vector3, b: Vector3, c: Vector3) => (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x)

/** The convex hull as seen from above, by Andrew's monotone chain. */
function hullOf(points: Vector3[]): Vector3[] {
  const sorted = points.toSorted((a, b) => a.x - b.x || a.z - b.z)
  return [sorted, sorted.toReversed()].flatMap((side) => {
    const chain: Vector3[] = []
    for (const point of side) {
      while (chain.length > 1 && turnOf(chain.at(-2)!, chain.at(-1)!, point) <= 0) chain.pop()
      chain.push(point)
    }
    return chain.slice(0, -1)
  })
}
