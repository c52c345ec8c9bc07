// Picks the runway for a leap from one floor to another.

import { Vector3 } from 'three'
import { clamp } from '../../../drivers/aim/angles.ts'
import { apart } from '../../route/grid.ts'
import type { Style } from './flight.ts'
import type { Floor } from './floor.ts'
import { COMFORT, isBetter, ROOM, type Leap, type Miss } from './leaps.ts'
import { linesBetween, pointOn, riseOf, runwaysOn, type Runway } from './lines.ts'
import type { Means } from './means.ts'
import { planOn } from './runway-plan.ts'
import { planThrough } from './through.ts'

/** The runways that are tried in earnest. One that is merely blocked is quick to rule out, and counts for less. */
const EFFORT = { most: 16, tried: 3, blocked: 1 }

/** `toAt` gives the second floor as it lies so many seconds after the take-off. `body` is where the body comes from. */
export function planLeap(means: Means, from: Floor, toAt: (seconds: number) => Floor, body: Vector3, range: number) {
  let best: Leap | Miss | undefined
  for (const style of means.styles) {
    const whole = landingFloor(style, from, toAt)
    const [near, far] = [from.within(whole.box, range + style.skill.runUp), whole.within(from.box, range)]
    const isHeld = isHeldToKeys(means, style)
    const directions = isHeld || means.lane ? means.pushes.map(({ direction }) => direction) : undefined
    const runways = linesBetween({ ...means, styles: [style] }, near, far, body, directions)
      .flatMap((line) => runwaysOn(means, line, near, far))
      .map((runway) => ({ runway, promise: promiseOf(means, style, runway, near, far, body) }))
      .filter(({ promise }) => promise > -Infinity)
      .toSorted((a, b) => b.promise - a.promise)
    const barred: Runway[] = []
    let effort = 0
    for (const { runway } of runways) {
      if (barred.some((other) => isAlike(runway, other, means.build.radius))) continue
      const found = planOn(means, style, runway, near, far)
      if (isBetter(found, best)) best = found.kind === 'miss' ? found : { ...found, from, to: whole }
      if (best!.kind !== 'miss' && best!.comfort >= COMFORT.enough) return best
      if ('at' in found) barred.push(runway)
      effort += 'at' in found ? EFFORT.blocked : EFFORT.tried
      if (effort >= EFFORT.most) break
    }
  }
  return best && best.kind !== 'miss' ? best : (planThrough(means, from, toAt(0), body) ?? best)
}

/** Whether the body can leap only the ways that its keys point. */
function isHeldToKeys({ turns, isDesperate }: Means, { skill, arc }: Style): boolean {
  const seconds = arc.timeDownTo(0) || 1
  if (turns || skill.isNimble(seconds)) return false
  // With inertia, keys that take turns give any direction, though not a sure one.
  const mayZigzag = skill.runUp > 4 * skill.stride
  return skill.steers(seconds) ? !mayZigzag && !isDesperate : !(mayZigzag && isDesperate)
}

/** The same leap from where the body stands, with the floors as they will then lie. */
export function planAgain(means: Means, leap: Leap, from: Floor, toAt: (seconds: number) => Floor, origin: Vector3) {
  const to = landingFloor(leap, from, toAt)
  return runwaysOn(means, { origin, direction: leap.direction }, from, to)
    .filter(
      (runway) => runway.first <= 0 && runway.edge > 0 && promiseOf(means, leap, runway, from, to, origin) > -Infinity,
    )
    .map((runway) => planOn(means, leap, runway, from, to, 0))
    .find((found) => found.kind !== 'miss')
}

function landingFloor({ arc }: Style, from: Floor, toAt: (seconds: number) => Floor): Floor {
  let to = toAt(0)
  for (let round = 0; to.carrier && round < 3; round++) {
    const middle = to.box.getCenter(new Vector3())
    to = toAt(arc.timeDownTo(middle.y - from.nearest(middle)!.y))
  }
  return to
}

function isAlike(a: Runway, b: Runway, radius: number): boolean {
  return a.direction.dot(b.direction) > 0.95 && apart(pointOn(a, a.edge), pointOn(b, b.edge)) < 2 * radius
}

/** How good a runway looks, at a glance. */
function promiseOf(means: Means, { skill, arc }: Style, runway: Runway, from: Floor, to: Floor, body: Vector3): number {
  const { radius, height, step } = means.build
  const { first, edge, near, far } = runway
  const rise = riseOf(runway)
  const seconds = arc.timeDownTo(rise)
  const reach = skill.pace * seconds + radius
  const gap = near - edge
  const highest = arc.kind === 'drop' ? step : Math.min(arc.apex, means.highest) + height / 20
  if (rise > highest || gap > 1.5 * reach + radius) return -Infinity
  const landing = Math.min(near + Math.min((far - near) / 2, 3 * radius), edge + Math.max(reach, 3 * radius))
  const roomAt = (floor: Floor, distance: number, level: number) =>
    clamp(floor.room(pointOn(runway, distance, level)) / (ROOM * radius), -3, 1.3)
  const behind = Math.max(edge - 2 * radius, (first + edge) / 2)
  // A body that has one speed, and keeps it, needs ground to take off early from.
  const needed = skill.steers(seconds || 1) ? skill.runUp : Math.max(skill.runUp, reach - (landing - edge))
  return (
    roomAt(to, landing, runway.to.levelAt(landing)) +
    roomAt(from, behind, runway.from.levelAt(behind)) / 2 +
    Math.min(1, (edge - first) / (needed + radius)) -
    Math.max(0, gap) / reach -
    apart(body, pointOn(runway, edge)) / (40 * height)
  )
}
