import { Box3, Triangle, Vector3 } from 'three'
import { normalOf } from '../../../world/normal.ts'
import type { Grid } from '../../route/grid.ts'
import { Triangles } from '../../route/triangles.ts'
import { nearestOn } from './floor.ts'

/** The least upward part of the normal of ground. */
const LEVEL = 0.6

/** The triangles within a box, for questions that the navigation mesh is too coarse for. */
export class Solids {
  readonly #faces: { triangle: Triangle; box: Box3; isGround: boolean }[] = []

  constructor(grid: Grid, within: Box3, gather: (triangles: Triangles) => void) {
    const triangles = new Triangles(grid, within)
    gather(triangles)
    const { points } = triangles
    const normal = new Vector3()
    for (let at = 0; at < points.length; at += 9) {
      const [a, b, c] = [0, 3, 6].map((corner) => grid.toWorld(new Vector3().fromArray(points, at + corner)))
      const box = new Box3().setFromPoints([a, b, c])
      if (!box.intersectsBox(within)) continue
      const isGround = Math.abs(normalOf(a, b, c, normal).y) > LEVEL
      this.#faces.push({ triangle: new Triangle(a, b, c), box, isGround })
    }
  }

  /** The height of the highest ground over or under a point, within `tolerance` of it. */
  levelAt(point: Vector3, tolerance: number): number | undefined {
    let level: number | undefined
    for (const { triangle, box, isGround } of this.#faces) {
      if (!isGround || point.x < box.min.x || point.x > box.max.x || point.z < box.min.z || point.z > box.max.z)
        continue
      const { x, y, z } = nearestOn([triangle.a, triangle.b, triangle.c], point)
      const isOver = Math.hypot(x - point.x, z - point.z) < tolerance / 1000
      if (isOver && Math.abs(y - point.y) <= tolerance) level = Math.max(level ?? y, y)
    }
    return level
  }

  /** A point at which the box meets something. */
  meets(body: Box3, sparesGround = false): Vector3 | undefined {
    const face = this.#faces.find(
      ({ triangle, box, isGround }) =>
        !(sparesGround && isGround) && box.intersectsBox(body) && body.intersectsTriangle(triangle),
    )
    return face?.triangle.closestPointToPoint(body.getCenter(new Vector3()), new Vector3())
  }
}
