import { Vector3 } from 'three'
import type { Object3D } from 'three'
import { show } from '../text/wording.ts'
import { indexScene } from '../world/rays.ts'
import { asItStands } from '../world/reading.ts'
import { requireScene } from './arguments.ts'

type Point = { x: number; y: number; z: number } | readonly [number, number, number]

/** A ray that got out. `direction` is of unit length. */
export interface Gap {
  from: Vector3
  direction: Vector3
}

export interface GapOptions {
  /** Places inside the level, such as eye height over each square that can be walked on. */
  from: Iterable<Point>
  /** How far a ray may go before it must have met something. `null` says that the level is open that way. Default: no limit. */
  limit?: number | ((from: Vector3, direction: Vector3) => number | null)
  /** What is drawn but closes no gap, with all that is under it: a sky box, a highlight. */
  ignore?: (object: Object3D) => unknown
}

const DEGREE = Math.PI / 180

/** From the middle of a square, an exact diagonal would run down the corner where two walls meet. */
const TURN = 3 * DEGREE

const directions = [
  new Vector3(0, 1, 0),
  new Vector3(0, -1, 0),
  ...[-35 * DEGREE, 0, 35 * DEGREE].flatMap((pitch) =>
    Array.from({ length: 8 }, (_, point) => {
      const bearing = point * 45 * DEGREE + TURN
      return new Vector3(Math.sin(bearing) * Math.cos(pitch), Math.sin(pitch), -Math.cos(bearing) * Math.cos(pitch))
    }),
  ),
]

/**
 * Casts 26 rays from each point against what is drawn, and returns those that meet nothing before their limit. A face
 * that is culled from the ray's side stops nothing.
 */
export function findGaps(scene: Object3D, options: GapOptions): Gap[] {
  requireScene('findGaps', scene)
  const { from: points, limit = Infinity, ignore } = options ?? {}
  if (typeof points?.[Symbol.iterator] !== 'function')
    throw new TypeError(`findGaps needs a list of points as \`from\`, not ${show(points)}`)
  const origins = Array.from(points, toVector)
  if (origins.length === 0) throw new Error('findGaps was given no points in `from`, so it would check nothing')

  const index = indexScene(scene, { skip: ignore, reading: asItStands() })
  const gaps: Gap[] = []
  for (const from of origins) {
    for (const direction of directions) {
      const far = typeof limit === 'function' ? limit(from.clone(), direction.clone()) : limit
      if (far === null && limit !== null) continue
      if (typeof far !== 'number' || !(far > 0)) {
        throw new RangeError(
          `findGaps needs a \`limit\` above zero, or a function that gives one or null, not ${show(far)} (from ${from.toArray().join(', ')})`,
        )
      }
      if (!index.cast(from, direction, { far })) gaps.push({ from: from.clone(), direction: direction.clone() })
    }
  }
  return gaps
}

function toVector(point: Point, index: number): Vector3 {
  const { x, y, z } = (point ?? {}) as Vector3
  const values: number[] = Array.isArray(point) ? point : [x, y, z]
  if (values.length !== 3 || !values.every(Number.isFinite)) {
    throw new TypeError(`findGaps needs points of three finite numbers, but \`from[${index}]\` is ${show(point)}`)
  }
  return new Vector3().fromArray(values)
}
