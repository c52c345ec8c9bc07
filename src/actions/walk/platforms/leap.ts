import { place, seconds } from '../../../text/wording.ts'
import { remark } from '../../action.ts'
import { pushToward, type Push } from '../footwork.ts'
import { fly } from './airborne.ts'
import { isDue } from './flight.ts'
import { planAgain } from './leap-plan.ts'
import { COMFORT, nameOf, type Leap } from './leaps.ts'
import type { Means } from './means.ts'
import type { Mishap } from './mishaps.ts'
import type { Pilot } from './pilot.ts'
import { advance, bestPush } from './response.ts'

/** How much less comfort than was hoped for will do: at once, and when it has stopped growing. */
const SETTLE = { atOnce: 0.12, atPeak: 0.45 }
/** The rounds for which a deck is waited for. */
const ROUNDS = 2.2
/** Seconds to wait for decks of no known period. */
const LONGEST_WAIT = 40

const depthOf = ({ takeOff, aim }: Leap) => takeOff.y - aim.y

/** Takes a leap, from its start. */
export async function takeLeap(pilot: Pilot, meansNow: () => Means, planned: Leap): Promise<Mishap | undefined> {
  const { walker } = pilot
  await pilot.face(planned.direction)
  const leap = await awaitMoment(pilot, meansNow, planned)
  if (typeof leap === 'string') return leap
  remark(walker.run, `takes ${nameOf(leap)}`)
  walker.isCommitted = true
  try {
    return await (leap.kind === 'step' ? step(pilot, leap) : jump(pilot, leap))
  } finally {
    walker.isCommitted = false
    walker.keys.hold('jump', undefined)
    pilot.trace = undefined
  }
}

/** Stands at the start until the decks are where the leap needs them, and no hazard is. */
async function awaitMoment(pilot: Pilot, meansNow: () => Means, planned: Leap): Promise<Leap | Mishap> {
  const { run, build, hazards } = pilot.walker
  const { from, to, skill } = planned
  const decks = [to.carrier, from.carrier].filter((carrier) => carrier !== undefined)
  const began = run.time
  // Two decks may take many rounds to meet.
  const periodOf = () => (decks.length === 1 && hazards.moving.length === 0 ? decks[0].timetable.period : undefined)
  let runUp = planned.runUp
  const comforts = { last: -Infinity, best: -Infinity }

  /** The leap that could begin now, if no better moment is to be expected. */
  function offer(): Leap | undefined {
    const takeOff = run.time + runUp
    const origin = from.at(run.time).follow(pilot.walker.feet, takeOff)
    const leap = planAgain(meansNow(), planned, from.at(takeOff), (later) => to.at(takeOff + later), origin)
    const { last } = comforts
    comforts.last = -Infinity
    if (!leap) return undefined
    runUp = leap.runUp
    const isKnown = to.carrier?.timetable.knows(run.time + leap.path.at(-1)!.time) ?? true
    if (!isKnown || depthOf(leap) > Math.max(0, depthOf(planned)) + build.height / 2) return undefined
    comforts.last = leap.comfort
    comforts.best = Math.max(comforts.best, leap.comfort)
    const hasSeenAll = run.time - began > (periodOf() ?? LONGEST_WAIT / 3)
    const hoped = hasSeenAll ? Math.min(planned.comfort, comforts.best) : planned.comfort
    const isPeak = leap.comfort <= last && leap.comfort >= COMFORT.least
    return leap.comfort >= hoped - SETTLE[isPeak ? 'atPeak' : 'atOnce'] ? leap : undefined
  }

  let wanted = decks[0]?.label
  for (let move = 0; run.time - began < (ROUNDS * (periodOf() ?? 0) || LONGEST_WAIT); move++) {
    const leap = decks.length === 0 ? planned : move % pilot.sample === 0 ? offer() : undefined
    const threat = leap && hazards.threatTo(leap.path)
    if (leap && !threat) return leap
    wanted = threat ? `${threat} to get out of the way` : wanted
    if (move === 0) remark(run, `waits for ${wanted}`)
    await pilot.toward(from.follow(planned.start, run.time), skill.ground, build.radius / 3)
  }
  return `the body waited ${seconds(run.time - began)} in vain for ${wanted}, to take ${nameOf(planned)}`
}

async function step(pilot: Pilot, leap: Leap): Promise<Mishap | undefined> {
  const { run, build } = pilot.walker
  const { to, aim, skill } = leap
  const last = run.time + 3 * leap.path.at(-1)!.time + 1
  const isAcross = () => to.at(run.time).room(pilot.walker.feet) > 0
  while (!isAcross() && run.time < last) await pilot.toward(to.follow(aim, run.time), skill.ground, build.radius / 3)
  if (!isAcross()) return `${nameOf(leap)} was stopped at ${place(pilot.walker.feet)}`
  pilot.floor = to
  await pilot.stepTo(to, aim, skill.ground, build.radius / 2)
  return undefined
}

async function jump(pilot: Pilot, leap: Leap): Promise<Mishap | undefined> {
  const { walker } = pilot
  const { run, build } = walker
  const { skill, to, aim } = leap
  const push = await runUp(pilot, leap)
  pilot.trace = undefined
  if (push === 'stopped') return `the run-up to ${nameOf(leap)} was stopped at ${place(walker.feet)}`
  const mishap = await fly(pilot, leap, push)
  if (mishap) return mishap
  pilot.floor = to
  const spot = to.at(run.time)
  const isSafe = spot.room(walker.feet) > 1.5 * build.radius
  await (isSafe
    ? pilot.stepTo(spot, walker.feet, skill.ground, build.radius)
    : pilot.stepTo(to, aim, skill.ground, build.radius / 2))
  return undefined
}

/** Runs until it is time to press the key, or until the ground ends. Returns the last push. */
async function runUp(pilot: Pilot, leap: Leap): Promise<Push | undefined | 'stopped'> {
  const { walker, footwork, dt } = pilot
  const { run, build } = walker
  const { from, to, skill, arc, direction } = leap
  const isDrop = arc.kind === 'drop'
  if (leap.runUp === 0 && !isDrop) return undefined
  const isNimble = skill.isNimble(arc.timeDownTo(0) || 1)
  const due = run.time + leap.runUp + 0.1
  const last = due + leap.runUp + 1
  const dash = pilot.record()
  for (let push: Push | undefined; run.time < last; await pilot.move(push, skill.ground)) {
    // The trials may have had no room to show the top speed.
    const isChecked = dash.moves.length % (2 * pilot.sample) === 0 && run.time < due && !from.carrier
    if (isChecked && pilot.velocity.length() > skill.pace / 2) skill.note('ground', dash, skill.stride / 2)
    const { feet } = walker
    const takeOff = from.follow(leap.takeOff, run.time).sub(feet)
    const speed = pilot.velocity.dot(direction)
    const ahead = takeOff.dot(direction) - speed * arc.delay
    // A head that bobs is not falling.
    const isFalling = pilot.climb < -build.height / 3 && takeOff.y > build.height / 16 && ahead < 1.5 * build.radius
    const flight = arc.timeDownTo(leap.aim.y - leap.takeOff.y)
    const distance = to
      .follow(leap.aim, run.time + flight)
      .sub(feet)
      .dot(direction)
    const next = advance(skill.ground, pilot.velocity.clone(), push, dt).dot(direction)
    const isTime = !isDrop && push && (ahead < (speed * dt) / 2 || isDue(skill, speed, next, distance, flight, dt))
    // The body may be wider than it is taken to be, and so be up against the ledge already.
    const isBlocked = !isDrop && run.time > due && speed < skill.pace / 10 && ahead < 2 * build.radius
    if (isTime || isFalling || isBlocked) return push
    const lookahead = 2 * Math.max(build.radius, skill.stride)
    const offset = takeOff.addScaledVector(direction, skill.pace * LONGEST_WAIT)
    const aim = { offset, seconds: Infinity, line: { direction, lookahead } }
    const pushes = footwork.pushes()
    const straight = pushToward(pushes, direction)
    if (straight.direction.dot(direction) > 0.998) push = straight
    else if (isNimble) push = bestPush(skill.ground, pushes, pilot.velocity, aim, dt) ?? straight
    else push = zigzag(pilot, leap, flight)
  }
  return 'stopped'
}

/** Of the pushes to either side of the line, the one after which an unsteered flight would end nearer to it. */
function zigzag(
  { footwork, velocity, walker, dt }: Pilot,
  { direction, skill, from, takeOff }: Leap,
  flight: number,
): Push {
  const aside = walker.feet.sub(from.follow(takeOff, walker.run.time)).setY(0)
  const missBy = (push: Push) =>
    advance(skill.ground, velocity.clone(), push, dt)
      .multiplyScalar(flight)
      .add(aside)
      .projectOnPlane(direction)
      .length()
  const [best] = footwork
    .pushes()
    .filter((push) => push.direction.dot(direction) > Math.SQRT1_2)
    .toSorted((a, b) => missBy(a) - missBy(b))
  return best ?? pushToward(footwork.pushes(), direction)
}
