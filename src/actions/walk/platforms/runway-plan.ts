// Plans a leap, or a step, on one runway.

import { Vector3 } from 'three'
import { pushToward } from '../footwork.ts'
import { attemptsOn, standsOn } from './attempts.ts'
import { rehearse, type Attempt, type Rehearsal, type Style } from './flight.ts'
import type { Floor } from './floor.ts'
import { COMFORT, OVERHANG, ROOM, type Leap, type Miss } from './leaps.ts'
import { pointOn, riseOf, type Runway } from './lines.ts'
import type { Means } from './means.ts'
import { Passage } from './passage.ts'

/** In radii of the body: the room that is comfortable to run up in, and the widest gap that a step bridges. */
const FOOTING = 0.7
const WIDEST_STEP = 1.6
/** The share of a jump's height that it is comfortable to have to spare. */
const SPARE = { still: 0.1, moving: 0.25 }
/** What is left of a push when two of the eight ways take turns. */
const ZIGZAG = 0.92
/** The comfort that a step loses by any gap or kerb at all. */
const FLAW = 0.15

/** The best leap on one runway. `fixedStart` is where the body stands, if it is to start from there. */
export function planOn(
  means: Means,
  style: Style,
  rough: Runway,
  from: Floor,
  to: Floor,
  fixedStart?: number,
): Leap | Miss {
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
    const footing =
      fixedStart === undefined ? footingFor(passage, from, attempt, flown, radius) / (FOOTING * radius) : 1
    if (footing <= 0) continue
    // It may not have the speed that it is guessed to.
    const doubt = (Math.max(0, skill.pace - skill.proven) * arc.timeDownTo(attempt.rise)) / 2
    const wished = Math.max(ROOM * radius, (landing - flown.takeOff) / 6)
    const room = Math.min(margin, landing - near - doubt) / wished
    const spare = arc.apex * SPARE[from.carrier || to.carrier ? 'moving' : 'still']
    const headroom = arc.kind === 'drop' ? 1 : (arc.apex - attempt.rise) / spare
    const isPastEdge = flown.takeOff > edge && arc.kind !== 'drop'
    const comfort = Math.min(1, room, headroom, footing) - (isPastEdge ? 1 : 0)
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

/** The least room that there is on the run-up: at its start, and near its end, which is next to nothing on a slanting edge. */
function footingFor(passage: Passage, from: Floor, { start }: Attempt, { takeOff }: Rehearsal, radius: number): number {
  const late = Math.max(start, Math.min(takeOff, passage.runway.edge) - 2 * radius)
  return Math.min(from.room(passage.onFirst(start)), from.room(passage.onFirst(late)))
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
