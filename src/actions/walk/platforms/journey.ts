// Takes the crossings of an itinerary, one after another.

import { Vector3 } from 'three'
import { surroundings } from '../../../drivers/aim/body.ts'
import { Failure } from '../../../drivers/failure.ts'
import { place } from '../../../text/wording.ts'
import { boundsOfPart } from '../../../world/bounds.ts'
import { apart } from '../../route/grid.ts'
import type { Destination } from '../destination.ts'
import { takeClimb } from './climb.ts'
import type { Deck } from './decks.ts'
import type { Floor, Ground } from './floor.ts'
import { crossingBetween, type Crossing, type Itinerary, type Quest } from './itinerary.ts'
import { takeLeap } from './leap.ts'
import type { Means } from './means.ts'
import type { Mishap } from './mishaps.ts'
import { Upset, type Pilot } from './pilot.ts'
import { meansOf } from './quest.ts'
import type { Response } from './response.ts'

const LONGEST_RIDE = 45
const DOWN = new Vector3(0, -1, 0)

export type Ending = 'done' | 'outdated' | { crossing: Crossing; mishap: Mishap }

export async function travel(pilot: Pilot, quest: Quest, itinerary: Itinerary): Promise<Ending> {
  const { walker } = pilot
  const { decks, keys, inputs, build } = walker
  const meansNow = () => ({ ...quest.means, ...meansOf(pilot, quest.mesh, quest.means.isDesperate) })
  for (const [i, stage] of itinerary.entries()) {
    // What the last leap taught, and where it ended, may change this one.
    const crossing =
      i > 0 ? crossingBetween({ ...quest, means: meansNow() }, stage.from, stage.to, walker.feet) : stage.crossing
    if (!crossing || crossing.kind === 'miss') return 'outdated'
    const { skill } = crossing.kind === 'climb' ? quest.means.styles[0] : crossing
    pilot.takeOver(crossing.from)
    keys.hold('run', skill.runs ? inputs.run : undefined)
    const isAtStart = await goToStart(pilot, crossing, skill.ground)
    // What was taken for solid ground may have set off since.
    const isOnTheWay = ({ box }: Deck) =>
      [crossing.start, crossing.aim].some((at) => box.distanceToPoint(at) < build.height)
    if (decks.all.some((deck) => !quest.decks.includes(deck) && isOnTheWay(deck))) return 'outdated'
    const mishap = isAtStart
      ? await take(pilot, crossing, skill.ground, meansNow)
      : `the body did not get to ${place(crossing.start)}, to go on from there to ${place(crossing.aim)}`
    if (!mishap) continue
    if (isAtStart) doubtLanding(pilot, crossing)
    return { crossing, mishap }
  }
  return 'done'
}

/** A mesh that the body has come down through is no ground, whatever it looks like. */
function doubtLanding({ walker }: Pilot, { to, aim }: Crossing): void {
  const { run, feet, build, motion, terrain } = walker
  const over = feet.clone().setY(aim.y)
  if (motion.climb >= 0 || feet.y > aim.y - build.step || to.carrier || to.room(over) < build.radius) return
  const hit = surroundings(run).cast(over.setY(aim.y + build.step), DOWN, { far: 2 * build.step })
  // A mesh that is much more than that floor may hold elsewhere.
  if (
    hit &&
    hit.instance === undefined &&
    to.box.clone().expandByScalar(build.height).containsBox(boundsOfPart(hit.part))
  )
    terrain.notePassable(hit.object)
}

async function take(pilot: Pilot, crossing: Crossing, ground: Response, meansNow: () => Means) {
  try {
    return await (crossing.kind === 'climb' ? takeClimb(pilot, crossing, ground) : takeLeap(pilot, meansNow, crossing))
  } catch (thrown) {
    if (!(thrown instanceof Upset)) throw thrown
    const { feet, hazards, build } = pilot.walker
    const way = `on the way from ${place(crossing.start)} to ${place(crossing.aim)}`
    if (!thrown.teleport) return `the body slid off at ${place(feet)}, ${way}`
    const hazard = hazards.nameNear(thrown.teleport.from, 2 * build.radius)
    return `the game moved the body away from ${place(thrown.teleport.from)}${hazard ? `, beside ${hazard}` : ''}, ${way}`
  }
}

async function goToStart(pilot: Pilot, { from, start }: Crossing, ground: Response): Promise<boolean> {
  const { build, hazards, feet } = pilot.walker
  const step = () => pilot.stepTo(from, start, ground, build.radius / 4)
  // From a deck, the leap is planned afresh from wherever the body stands.
  if (from.carrier) {
    await step()
    return true
  }
  if (hazards.moving.length === 0 && isInLine(from, feet, start, build.radius) && (await step())) return true
  await pilot.walkTo(start, 1.5 * build.radius)
  pilot.takeOver(from)
  return step()
}

/** Whether the floor runs straight from one place to the other, to within `slack` of each. */
function isInLine(floor: Floor, from: Vector3, to: Vector3, slack: number): boolean {
  const far = apart(from, to)
  if (far < slack) return true
  return floor.spans(from, to.clone().sub(from).setY(0).normalize()).some((span) => {
    const off = Math.max(Math.abs(span.levelAt(0) - from.y), Math.abs(span.levelAt(far) - to.y))
    return span.from < slack && span.to > far - slack && off < floor.shape.storey
  })
}

/** Keeps as near to the target as a deck or a perch allows, until the body has arrived. */
export async function ride(
  pilot: Pilot,
  ground: Ground,
  destination: Destination,
  response: Response,
  hasArrived: () => boolean,
) {
  const { run, build } = pilot.walker
  const last = run.time + LONGEST_RIDE
  pilot.takeOver(ground.at(run.time))
  do {
    const floor = ground.at(run.time)
    if (run.time > last) {
      const what = `the body stood on ${floor.carrier?.label ?? place(pilot.walker.feet)} for ${LONGEST_RIDE} s`
      throw new Failure('unreachable', `it is unreachable: ${what}, and never came within reach.`)
    }
    const middle = floor.box.getCenter(new Vector3())
    const nearest = floor.nearest(destination.target.position)!
    const inset = Math.max(0, 1.5 * (build.radius - floor.room(nearest)))
    nearest.lerp(middle, Math.min(1, inset / (apart(nearest, middle) || 1)))
    await pilot.toward(nearest, response, build.radius / 4)
  } while (!hasArrived())
}
