import { Vector3 } from 'three'
import type { Lane } from './lane.ts'

const MOST_POINTS = 150
/** A short cut keeps this share of the room that the long way had. */
const KEPT_ROOM = 0.85

/** Makes a route that the body only just fits into one of few corners, which keeps to the middle of each gap. */
export function tidy(route: Vector3[], lane: Lane, comfort: Lane): Vector3[] {
  const taut = cutCorners(route, (from, to) => lane.isClear(route[from], route[to]))
  const points = subdivide(taut, lane.margin)
  const rooms = points.map((point, i) =>
    i === 0 || i === points.length - 1 ? 0 : centre(point, points[i + 1].clone().sub(point), comfort),
  )
  const point = new Vector3()
  const roomy = cutCorners(points, (from, to) => {
    for (let i = from + 1; i < to; i++) {
      point.lerpVectors(points[from], points[to], (i - from) / (to - from))
      if (lane.airspace.roomAt(point, rooms[i]) < KEPT_ROOM * rooms[i]) return false
    }
    return lane.isClear(points[from], points[to])
  })
  return roomy.slice(1).every((corner, i) => lane.isClear(roomy[i], corner)) ? roomy : taut
}

function cutCorners(points: Vector3[], mayJoin: (from: number, to: number) => boolean): Vector3[] {
  const kept = [points[0]]
  for (let from = 0; from < points.length - 1;) {
    let to = from + 1
    for (let leap = points.length - 1 - to; leap > 0; leap >>= 1) {
      while (to + leap < points.length && mayJoin(from, to + leap)) to += leap
    }
    kept.push(points[to])
    from = to
  }
  return kept
}

function subdivide(route: Vector3[], spacing: number): Vector3[] {
  const lengths = route.slice(1).map((corner, i) => corner.distanceTo(route[i]))
  const step = Math.max(spacing, lengths.reduce((sum, length) => sum + length) / MOST_POINTS)
  const points = lengths.flatMap((length, i) => {
    const count = Math.ceil(length / step)
    return Array.from({ length: count }, (_, each) => route[i].clone().lerp(route[i + 1], each / count))
  })
  return [...points, route.at(-1)!]
}

/** Moves a point across its route for as long as that gives it more room, up to comfort. Returns the room. */
function centre(point: Vector3, along: Vector3, comfort: Lane): number {
  const { airspace } = comfort
  const enough = comfort.marginAt(point)
  let room = airspace.roomAt(point, enough)
  if (room >= enough) return room
  const away = point.clone().sub(airspace.nearest).projectOnPlane(along).normalize()
  const aside = away.clone().cross(along).normalize()
  const ways = [
    away,
    aside,
    aside.clone().negate(),
    away.clone().add(aside).normalize(),
    away.clone().sub(aside).normalize(),
  ]
  const trial = new Vector3()
  for (let step = room / 2, tries = 0; tries < 10 && room < enough; tries++) {
    const before = room
    for (const way of ways) {
      const there = airspace.roomAt(trial.copy(point).addScaledVector(way, step), enough)
      if (there <= room + step / 10) continue
      room = there
      point.copy(trial)
    }
    if (room === before) step /= 2
  }
  return room
}
