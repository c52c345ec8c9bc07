import { Box3, Vector3 } from 'three'
import { clamp } from '../../../drivers/aim/angles.ts'
import { apart } from '../../route/grid.ts'
import { pushToward } from '../footwork.ts'
import { rehearse, type Attempt, type Rehearsal, type Style } from './flight.ts'
import type { Floor } from './floor.ts'
import { linesBetween, pointOn, runwaysOn, type Runway } from './lines.ts'
import type { Means } from './means.ts'
import { Passage } from './passage.ts'

/** A way from one floor to another by a jump, a drop or a step. The floors lie as they will at take-off and at landing. */
export interface Leap extends Style {
  kind: 'leap' | 'step'
  from: Floor
  to: Floor
  direction: Vector3
  start: Vector3
  /** It takes off here at the latest. */
  takeOff: Vector3
  aim: Vector3
  /** Where the body is held back, short of `aim`, and until what time on the arc. */
  gate?: { short: number; time: number }
  /** Seconds from the start to the take-off, and from the start to each place on the way. */
  runUp: number
  path: { at: Vector3; time: number }[]
  /** 1 if there is all the room for error that could be wished, and 0 if there is none. */
  comfort: number
}

/** Why a leap cannot be made. */
export type Miss = { kind: 'miss'; from: Vector3; to: Vector3 } & (
  | { why: 'short' | 'long'; by: number }
  | { why: 'blocked' | 'hazard'; at: Vector3 }
)

/** A leap with this much comfort is not improved on. One with less than the second is a last resort. */
export const COMFORT = { enough: 0.9, least: 0.25 }
/** In radii of the body: the room that is comfortable to land and to stand in, the overhang that a last resort counts on, and the widest step. */
const ROOM = 1.4
const FOOTING = 0.7
const OVERHANG = 0.75
const WIDEST_STEP = 1.6
/** The share of a jump's height that it is comfortable to have to spare. */
const SPARE = { still: 0.1, moving: 0.25 }
/** What is left of a push when two of the eight ways take turns. */
const ZIGZAG = 0.92
/** The comfort that a step loses by any gap or kerb at all. */
const FLAW = 0.15
const MOST_RUNWAYS = 16

export const isBetter = (a: Leap | Miss, b: Leap | Miss | undefined): boolean =>
  !b || (a.kind !== 'miss' && (b.kind === 'miss' || a.comfort > b.comfort + 0.05))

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
    let tries = 0
    for (const { runway } of runways) {
      if (barred.some((other) => isAlike(runway, other, means.build.radius))) continue
      const found = planOn(means, style, runway, near, far)
      if (isBetter(found, best)) best = found.kind === 'miss' ? found : { ...found, from, to: whole }
      if (best!.kind !== 'miss' && best!.comfort >= COMFORT.enough) return best
      if (found.kind === 'miss' && 'at' in found) barred.push(runway)
      if ((tries += found.kind === 'miss' && 'at' in found ? 1 : 3) >= MOST_RUNWAYS) break
    }
  }
  return best?.kind === 'leap' || best?.kind === 'step' ? best : (planThrough(means, from, toAt(0), body) ?? best)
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

/** Straight up onto a floor that is overhead. In many a game, that holds only from above. */
function planThrough(means: Means, from: Floor, to: Floor, body: Vector3): Leap | undefined {
  const { build, styles, highest, isDesperate } = means
  if (!isDesperate || from.carrier || to.carrier) return undefined
  for (const { skill, arc } of styles) {
    const most = Math.min(highest, arc.apex - build.height / 40)
    const over = to.nearest(from.nearest(body)!)
    const middle = to.box.getCenter(new Vector3())
    const inward = over && middle.sub(over).setY(0).clampLength(0, build.radius).add(over)
    const aim =
      inward && to.nearest(means.lane ? body.clone().add(inward.sub(body).projectOnVector(means.lane)) : inward)
    const start = aim && from.nearest(aim, aim.y - most, aim.y - build.height)
    if (!start || apart(start, aim) > 0) continue
    const column = new Box3(start, aim).expandByVector(new Vector3(build.radius, 0, build.radius))
    column.max.y += build.height
    if (means.solidsIn(column).hazards.meets(column)) continue
    const path = [{ at: aim, time: arc.timeDownTo(aim.y - start.y) }]
    const direction = means.pushes[0].direction
    return { kind: 'leap', skill, arc, from, to, direction, start, takeOff: start, aim, runUp: 0, path, comfort: 0 }
  }
  return undefined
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

const riseOf = ({ from, to, edge, near }: Runway) => to.levelAt(near) - from.levelAt(edge)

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

/** The best leap on one runway. `fixedStart` is where the body stands, if it is to start from there. */
function planOn(means: Means, style: Style, rough: Runway, from: Floor, to: Floor, fixedStart?: number): Leap | Miss {
  const { build, dt } = means
  const { radius } = build
  const { skill, arc } = style
  const passage = new Passage(means, style, rough, from, to)
  const { runway } = passage
  const { edge, near, far, direction } = runway
  if (arc.kind === 'drop' && riseOf(runway) >= -build.step) return planStep(means, style, passage, from, to, fixedStart)

  const aligned = pushToward(means.pushes, direction)
  const isAligned = aligned.direction.dot(direction) > 0.999
  const strength = means.turns ? 1 : isAligned ? (aligned.isDiagonal ? skill.ground.diagonal : 1) : ZIGZAG
  const ends = { kind: 'miss', from: passage.onFirst(edge), to: passage.onSecond(near) } as const
  let best: Leap | Miss | undefined
  const drift = driftOf(style, from, runway)
  function marginAt(landing: number, skid: number): number {
    const isBeside = landing > runway.to.from + radius && landing < runway.to.to - radius
    return Math.min(landing - near, far - landing - skid, isBeside ? to.room(passage.onSecond(landing)) : Infinity)
  }
  for (const attempt of attemptsOn(means, style, passage, drift.along, fixedStart)) {
    const flown = rehearse(style, attempt, strength, radius, dt)
    const { landing, skid } = flown
    const margin =
      Math.min(marginAt(landing, skid), marginAt(landing + drift.along, skid) - drift.aside) - flown.scatter
    const runsBy = [attempt.start, Math.max(attempt.start, Math.min(flown.takeOff, edge) - 2 * radius)]
    const footing = Math.min(...runsBy.map((distance) => from.room(passage.onFirst(distance)))) / (FOOTING * radius)
    if (footing <= 0 && fixedStart === undefined) continue
    const wished = Math.max(ROOM * radius, (landing - flown.takeOff) / 6)
    const headroom =
      arc.kind === 'drop'
        ? 1
        : (arc.apex - attempt.rise) / (arc.apex * SPARE[from.carrier || to.carrier ? 'moving' : 'still'])
    const comfort =
      Math.min(1, margin / wished, headroom, fixedStart === undefined ? footing : 1) -
      (flown.takeOff > edge && arc.kind !== 'drop' ? 1 : 0)
    if (best && best.kind !== 'miss' && comfort <= best.comfort + 0.05) continue
    if (margin < (means.isDesperate ? -OVERHANG * radius : 0)) {
      const miss: Miss = { ...ends, why: landing < near ? 'short' : 'long', by: -margin }
      if (!best || ('by' in best && miss.by < best.by)) best = miss
      continue
    }
    const met = passage.meets(attempt, flown)
    if (met) best = best && best.kind !== 'miss' ? best : { ...ends, ...met }
    else best = { ...leapOf(style, passage, attempt, flown), from, to, comfort }
    if (best.kind !== 'miss' && best.comfort >= COMFORT.enough) break
  }
  return best ?? { ...ends, why: 'short', by: near - edge }
}

/** How far off a body would land that keeps its deck's speed, as it does in some games, and cannot steer that away. */
function driftOf({ skill, arc }: Style, from: Floor, runway: Runway): { along: number; aside: number } {
  const seconds = arc.timeDownTo(riseOf(runway))
  const drift = from.carrier?.velocity().setY(0).multiplyScalar(seconds) ?? new Vector3()
  drift.setLength(Math.max(0, drift.length() - skill.carry(seconds, 0) / 2))
  const along = drift.dot(runway.direction)
  return { along, aside: drift.projectOnPlane(runway.direction).length() }
}

function leapOf({ skill, arc }: Style, passage: Passage, attempt: Attempt, flown: Rehearsal) {
  const { gate, aim } = attempt
  const level = passage.onFirst(flown.takeOff).y
  const path = flown.path.map(({ distance, height, time }) => ({
    at: pointOn(passage.runway, distance, level + height),
    time: flown.runUp + time,
  }))
  return {
    kind: 'leap' as const,
    skill,
    arc,
    direction: passage.runway.direction,
    start: passage.onFirst(attempt.start),
    takeOff: passage.onFirst(attempt.takeOff),
    aim: passage.onSecond(aim),
    gate: gate && { short: aim - gate.distance, time: gate.time },
    runUp: flown.runUp,
    path,
  }
}

/** Where the body may stand and wait. On a deck, it keeps clear of whatever that passes. */
function standsOn({ build: { radius } }: Means, { first, edge }: Runway): [number, number] {
  const inset = Math.min(1.2 * radius, (edge - first) / 2)
  return [first + Math.min(inset, 0.8 * radius), edge - inset]
}

/** The likeliest first. */
function* attemptsOn(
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

/** Onto ground that is level with this, over a gap that the body bridges. */
function planStep(
  means: Means,
  style: Style,
  passage: Passage,
  from: Floor,
  to: Floor,
  fixedStart?: number,
): Leap | Miss {
  const { radius, step, height } = means.build
  const { runway } = passage
  const { edge, near, far, direction } = runway
  const ends = { kind: 'miss', from: passage.onFirst(edge), to: passage.onSecond(near) } as const
  const [gap, rise] = [near - edge, ends.to.y - ends.from.y]
  if (gap > WIDEST_STEP * radius) return { ...ends, why: 'short', by: gap - WIDEST_STEP * radius }
  const start = fixedStart ?? standsOn(means, runway)[1]
  const aim = near + Math.min((far - near) / 2, 3 * radius)
  const met = passage.meetsOnFoot(start, aim)
  if (met) return { ...ends, ...met }
  const { runUp } = rehearse(style, { start, takeOff: (edge + near) / 2, aim, rise: 0 }, 1, radius, means.dt)
  const room = Math.min(1, to.room(passage.onSecond(aim)) / (ROOM * radius))
  // In some games the least crack is a hole, and the least kerb a wall. So a jump is better, if there is one.
  const flaws = [
    (gap > radius / 20 ? FLAW : 0) + (0.6 * Math.max(0, gap)) / (WIDEST_STEP * radius),
    rise > 0 ? Math.min(2 * FLAW, (100 * FLAW * rise) / height) + (0.4 * rise) / step : (-0.1 * rise) / step,
  ]
  const comfort = room - flaws[0] - flaws[1]
  const places = { start: passage.onFirst(start), takeOff: ends.from, aim: passage.onSecond(aim) }
  const path = [
    { at: ends.from, time: runUp },
    { at: places.aim, time: runUp + (aim - edge) / style.skill.pace },
  ]
  return { kind: 'step', skill: style.skill, arc: style.arc, from, to, direction, ...places, runUp, path, comfort }
}
