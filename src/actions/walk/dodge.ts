import type { Vector3 } from 'three'
import type { Track } from './track.ts'
import type { Walker } from './walker.ts'

/** In radii of the body: between the places ahead that are checked, and how far short of danger it stops. */
const SPACING = 1
const SHORT = { walking: 2, waiting: 6 }
const MOST_PLACES = 60
/** Seconds from now at which the place where it stands is checked. */
const STAY = [0.1, 0.3, 0.5, 0.7]

/**
 * The moving hazard that the body should stop for, if it should. It stops short of the ground that one sweeps, until it
 * can get all the way across. It does not stop where one is about to pass.
 */
export function hazardAhead(walker: Walker, track: Track, isWaiting: boolean): string | undefined {
  const { hazards, motion, build, feet } = walker
  if (hazards.moving.length === 0) return undefined
  const pace = motion.top || 2 * build.height
  const stopping = SHORT[isWaiting ? 'waiting' : 'walking'] * build.radius + motion.speed * (2 * motion.lag + 0.1)
  const path: { at: Vector3; time: number }[] = []
  for (let i = 1; i <= MOST_PLACES; i++) {
    const distance = i * SPACING * build.radius
    const { at, ends } = track.ahead(distance)
    const isSwept = hazards.sweeps(at)
    if (isSwept) path.push({ at, time: distance / pace + 2 * motion.lag * (1 - motion.speed / pace) })
    if (ends || (!isSwept && (path.length > 0 || distance > stopping))) break
  }
  const threat = hazards.threatTo(path)
  const isExposed =
    hazards.sweeps(feet) &&
    (!isWaiting ||
      hazards.threatTo(
        STAY.map((time) => ({ at: feet, time })),
        true,
      ))
  return isExposed ? undefined : threat
}
