import type { Track } from './track.ts'
import type { Walker } from './walker.ts'

/** Radii between the places ahead that are checked, and the most of them. */
const SPACING = 1
const MOST_PLACES = 60

/**
 * The moving hazard that the body should stop for, if it should. It stops short of the ground that one sweeps, until it
 * can get all the way across. Once on that ground it goes on.
 */
export function hazardAhead(walker: Walker, track: Track): string | undefined {
  const { hazards, motion, build, feet } = walker
  if (hazards.moving.length === 0 || hazards.sweeps(feet)) return undefined
  const pace = motion.top || 2 * build.height
  const stopping = 2 * build.radius + motion.speed * (2 * motion.lag + 0.05)
  const path: { at: typeof feet; time: number }[] = []
  for (let i = 1; i <= MOST_PLACES; i++) {
    const distance = i * SPACING * build.radius
    const { at, ends } = track.ahead(distance)
    const isSwept = hazards.sweeps(at)
    if (isSwept) path.push({ at, time: distance / pace + 2 * motion.lag * (1 - motion.speed / pace) })
    if (ends || (!isSwept && (path.length > 0 || distance > stopping))) break
  }
  return hazards.threatTo(path)
}
