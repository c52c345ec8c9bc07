// The starts, take-offs and aims that are worth rehearsing on a runway.

import { clamp } from '../../../drivers/aim/angles.ts'
import type { Attempt, Style } from './flight.ts'
import { OVERHANG } from './leaps.ts'
import { riseOf, type Runway } from './lines.ts'
import type { Means } from './means.ts'
import type { Passage } from './passage.ts'

/** Where the body may stand and wait. On a deck, it keeps clear of whatever that passes. */
export function standsOn({ build: { radius } }: Means, { first, edge }: Runway): [number, number] {
  const inset = Math.min(1.2 * radius, (edge - first) / 2)
  return [first + Math.min(inset, 0.8 * radius), edge - inset]
}

/** The likeliest first. `drift` is how far along the line a deck's speed may carry the body. */
export function* attemptsOn(
  means: Means,
  { skill, arc }: Style,
  passage: Passage,
  drift: number,
  fixedStart?: number,
): Generator<Attempt> {
  const { radius, height, step } = means.build
  const { runway } = passage
  const { edge, near, far } = runway
  const [earliest, latest] = standsOn(means, runway)
  const isDrop = arc.kind === 'drop'
  const brink = isDrop ? edge + radius / 2 : edge - radius / 4 - skill.stride / 2
  const last = riseOf(runway) > step ? Math.min(brink, Math.max(earliest, near - 2 * radius)) : brink
  const range = skill.pace * (arc.timeDownTo(riseOf(runway)) - arc.delay)
  const depth = Math.max(3 * radius, range / 5)
  const width = far - near
  const aims = [
    Math.min(width / 2, depth),
    Math.min(width / 3, depth / 2),
    Math.min(0.6 * width, Math.max(2 * depth, range / 2)),
  ]
  const steers = skill.steers(arc.timeDownTo(0) || 1)
  const runUp = skill.runUp + 2 * skill.stride

  if (drift !== 0) aims.unshift(clamp(Math.min(width / 2, depth + Math.abs(drift) / 2) - drift / 2, 0, width))
  for (const aim of aims.map((inside) => near + inside)) {
    const earlier = [aim - range, (edge + near - range) / 2, ...[0.15, 0.3, 0.5].map((share) => last - share * range)]
    const takeOffs = [last, ...(steers && !isDrop ? earlier.filter((at) => at < last && at > earliest) : [])]
    if (means.isDesperate && !isDrop && last === brink) takeOffs.push(last + OVERHANG * radius)
    for (const takeOff of takeOffs) {
      const rise = passage.onSecond(aim).y - passage.onFirst(takeOff).y
      if (!isDrop && rise > Math.min(means.highest, arc.apex - (means.isDesperate ? 0 : height / 40))) continue
      const gate = rise > step / 4 ? { distance: passage.gate, time: arc.timeUpTo(rise + height / 20) } : undefined
      const starts = [1, 0.5, 0.25, 0.1, 0].map((share) => takeOff - share * runUp)
      if (!steers && !isDrop)
        starts.unshift(...[1, 0.5].map((share) => Math.min(takeOff, aim - share * range) - share * runUp))
      const places = fixedStart === undefined ? starts.map((start) => clamp(start, earliest, latest)) : [fixedStart]
      for (const start of new Set(places)) yield { start, takeOff: Math.max(start, takeOff), aim, rise, gate }
    }
  }
}
