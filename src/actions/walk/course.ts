import { apart } from '../route/grid.ts'
import type { Course, Steering } from './steering.ts'
import type { Track } from './track.ts'
import type { Walker } from './walker.ts'

/** Radii of room that count as open ground. */
const OPEN = 1.6

/** Steers for a point a little further along the track. `short` is how far short of its end to stop, if at all. */
export function courseOn(walker: Walker, { circle, turnRate }: Steering, track: Track, short?: number): Course {
  const { motion, build, feet, run } = walker
  const { speed, grip, lag } = motion
  const lookahead = Math.max(build.radius + speed * (1 / run.fps + lag / 3 + 0.3 / turnRate), 0.7 * circle)
  // In the open it looks further, and so sweeps back onto its route.
  const far = track.ahead(lookahead + 2 * apart(feet, track.abreast) + speed * lag + circle)
  // A vehicle must know early whether the end is inside its turning circle.
  const last = track.left < 2.2 * circle && track.runsStraight() && track.ahead(Infinity)
  const { at, room, ends } = last || (far.room > OPEN * build.radius ? far : track.ahead(lookahead))
  const hold = track.holdFor(feet)
  const direction = (hold ?? at).clone().sub(feet).setY(0)
  const distance = direction.length()
  const limit = track.linkWithin(build.height) ? Infinity : track.speedLimit({ grip, turnRate, speed }, short)
  return {
    direction: distance > 0 ? direction.divideScalar(distance) : direction.set(0, 0, -1),
    distance,
    speed: hold ? Math.sqrt(2 * grip * distance) || 0 : limit,
    room: Math.max(room - build.radius / 4, build.radius / 8),
    ends,
  }
}
