import type { Box3, Vector3 } from 'three'
import type { Build } from '../../route/grid.ts'
import type { Push } from '../footwork.ts'
import type { Style } from './flight.ts'
import type { Floor } from './floor.ts'
import type { Ladder } from './ladders.ts'
import type { Solids } from './solids.ts'

/** All that a plan may count on. */
export interface Means {
  build: Build
  /** In the order in which they are to be preferred. */
  styles: Style[]
  ladders: Ladder[]
  /** The highest ledge that may be jumped onto. */
  highest: number
  pushes: Push[]
  /** Whether one of those can be made to go any way. */
  turns: boolean
  /** The one line along which the body moves, if it is kept to one. */
  lane: Vector3 | undefined
  /** There is no safe way, so it may count on the body's rim holding it up on an edge. */
  isDesperate: boolean
  /** The run's time, and the seconds of one step of a rehearsal. */
  now: number
  dt: number
  /** Whether the ground at a place looks like scenery, such as a cloud or a treetop, which may not hold. */
  looksFlimsy(floor: Floor, at: Vector3): boolean
  solidsIn(box: Box3): { solids: Solids; hazards: Solids }
}

/** In heights of the body: the deepest drop that is taken, and the depth up to which a leap is expected to get further. */
export const DEEPEST = 12
const DEPTH = 4

/** The furthest that any style gets, from edge to edge, to ground that is so much higher. -1 if none gets so high. */
export function reachOf({ styles, build, highest }: Means, rise: number): number {
  const reaches = styles.map(({ skill, arc }) => {
    if (rise > Math.max(build.step, Math.min(highest, arc.apex))) return -1
    const seconds = arc.timeDownTo(Math.max(rise, -DEPTH * build.height))
    return (
      skill.ground.diagonal * Math.max(skill.pace, Math.min(skill.air.top, skill.air.cap)) * seconds + 3 * build.radius
    )
  })
  return Math.max(-1, ...reaches)
}
