import { Vector3 } from 'three'
import { clamp } from '../../drivers/aim/angles.ts'
import { apart, shareAlong } from './grid.ts'
import type { Wall } from './links.ts'
import type { Mesh } from './mesh.ts'

const ROUNDS = 10
/** Two walls face each other when their pushes are this opposed. */
const OPPOSED = -0.3

/**
 * Moves the points of a path `berth` cells off the walls, or to the middle where it is narrower, and rounds its corners.
 * The ends stay. Returns each point's distance from the nearest wall, up to twice the berth.
 */
export function easeOffWalls(mesh: Mesh, points: Vector3[], berth: number): number[] {
  const range = 2 * berth
  const near = points.map((point) =>
    mesh.around(point, berth).flatMap(({ tile }) =>
      tile.walls.filter((wall) => {
        const foot = footOn(wall, point)
        return apart(foot, point) < range + berth && Math.abs(foot.y - point.y) < 0.6 * mesh.grid.height
      }),
    ),
  )
  const middle = new Vector3()
  for (let round = 0; round < ROUNDS; round++) {
    let travelled = 0
    for (let i = 1; i < points.length - 1; i++) {
      const point = points[i]
      travelled += apart(points[i - 1], point)
      const [first, facing] = pushesOn(point, near[i])
      const room = first?.distance ?? range
      const wanted = Math.min(berth, 1 + Math.min(travelled, apart(point, points.at(-1)!)))
      const push = Math.min(wanted - room, ((facing?.distance ?? Infinity) - room) / 2)
      middle
        .copy(points[i - 1])
        .lerp(points[i + 1], 0.5)
        .sub(point)
        .setY(0)
      // Rounding may not pull a point back toward the wall that holds it off.
      if (first && room < wanted + 0.5) middle.addScaledVector(first.away, -Math.min(0, middle.dot(first.away)))
      const slack = facing ? clamp(facing.distance - wanted, 0, room) : room
      point.add(middle.multiplyScalar(0.5).clampLength(0, slack / 2))
      if (first && push > 0) point.addScaledVector(first.away, push)
    }
  }
  return points.map((point, i) => Math.min(range, pushesOn(point, near[i])[0]?.distance ?? range))
}

const foot = new Vector3()
const footOn = ({ from, to }: Wall, point: Vector3) => foot.copy(from).lerp(to, shareAlong(from, to, point))

/** From the nearest wall, and from the nearest that faces it. */
function pushesOn(point: Vector3, walls: Wall[]) {
  const pushes: { away: Vector3; distance: number }[] = []
  for (const wall of walls) {
    const away = point.clone().sub(footOn(wall, point)).setY(0)
    const distance = away.length()
    const inFront = away.dot(wall.inward) > 0.01
    if (inFront) pushes.push({ away: away.divideScalar(distance), distance })
    else if (distance < 0.5) pushes.push({ away: wall.inward, distance: 0 })
  }
  pushes.sort((a, b) => a.distance - b.distance)
  return [pushes.at(0), pushes.find(({ away }) => away.dot(pushes[0].away) < OPPOSED)]
}
