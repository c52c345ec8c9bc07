import type { Vector3 } from 'three'
import { degrees } from '../../../drivers/aim/crosshair.ts'
import { Failure } from '../../../drivers/failure.ts'
import { yieldToEventLoop } from '../../../drivers/waits.ts'
import { figure, place } from '../../../text/wording.ts'
import type { Flier } from '../flier.ts'
import type { Goal } from '../goal.ts'
import { Lane } from '../lane.ts'
import { findRoute, noRoute } from '../route.ts'
import { axisHeading, homeIn } from './approach.ts'
import type { Instruments } from './instruments.ts'
import { circleOf, type Heading } from './model.ts'
import { Planner, type Guide } from './planner.ts'
import { Rehearsal, type FlightPlan, type Leg, type Standards } from './rehearsal.ts'

/** From a roomy flight to one that only just does. The margin is so many radii of the body, and seconds of flight. */
const GRADES = [
  { radii: 1.5, seconds: 0.2, reachShare: 0.25, slant: 0.4, needsWayOn: true, places: 150 },
  { radii: 1.2, seconds: 0.06, reachShare: 0.35, slant: 0.6, needsWayOn: true, places: 500 },
  { radii: 0.6, seconds: 0, reachShare: 0.55, slant: 1.05, needsWayOn: false, places: 700 },
  { radii: 0.3, seconds: 0, reachShare: 0.9, slant: 1.05, needsWayOn: false, places: 20 },
]
/** A plan is kept while it has this share of the margin that it was made with, and misses by no more than this. */
const KEPT = { marginShare: 0.7, reachShare: 0.7, slant: 0.25 }
/** Each new plan may miss by this much more, so that one is flown to the end, however poor the model. */
const LENIENCE = 0.1

/** Makes the plan of one flight, and keeps checking it against how the aircraft really flies. */
export class Navigator {
  readonly #flier: Flier
  readonly #instruments: Instruments
  readonly #goal: Goal
  /** Its legs end at game times. */
  #plan: (FlightPlan & { standards: Standards }) | undefined
  #plans = 0
  /** The latest search that came to nothing. */
  #failed: Rehearsal | undefined

  constructor(flier: Flier, instruments: Instruments, goal: Goal) {
    this.#flier = flier
    this.#instruments = instruments
    this.#goal = goal
  }

  /** Where the plan says to point now. */
  get heading(): Heading {
    const { legs, side } = this.#fromNow()
    const { model, state } = this.#instruments
    return legs[0] ?? homeIn(model, state, this.#goal, side === 0 ? undefined : axisHeading(model, this.#goal, side))
  }

  get isOnFinal(): boolean {
    return this.#fromNow().legs.length === 0
  }

  /** Whether the plan still leads to the goal. */
  holds(): boolean {
    if (!this.#plan) return false
    const { standards } = this.#plan
    const { model, state } = this.#instruments
    const reachShare = Math.max(KEPT.reachShare, standards.reachShare) + LENIENCE * (this.#plans - 1)
    const kept = { ...standards, ...KEPT, reachShare, slant: standards.slant + KEPT.slant, needsWayOn: false }
    return new Rehearsal(model, this.#goal, kept).follows(state, this.#fromNow())
  }

  /** Returns whether it found a plan. If not, the old one stands. Throws if no body of this size could get there. */
  async plan(): Promise<boolean> {
    const { run, airspace, position, size } = this.#flier
    const { model, state } = this.#instruments
    const goal = this.#goal
    let longest = 0
    const guide = await this.#guide()
    for (const { radii, seconds, places, ...grade } of this.#failed ? GRADES.slice(-2) : GRADES) {
      const lane = new Lane(airspace, radii * size.radius + seconds * model.speed, [position, goal.middle])
      const standards = { ...grade, lane, marginShare: 1 }
      const rehearsal = new Rehearsal(model, goal, standards)
      const plan = new Planner(rehearsal, guide, state).search(places)
      // The longest search has the most to tell.
      if (plan || places >= longest) this.#failed = plan ? undefined : rehearsal
      longest = Math.max(longest, places)
      await yieldToEventLoop(run)
      if (!plan) continue
      const route: Vector3[] = []
      rehearsal.follows(state, plan, route)
      run.measures.intent = { target: goal.middle.clone(), route: [position, ...route, goal.middle.clone()] }
      this.#plans++
      this.#plan = { ...plan, legs: plan.legs.map((leg) => ({ ...leg, until: run.time + leg.until })), standards }
      return true
    }
    if (!airspace.avoidsSeeThrough || !airspace.hasMetSeeThrough) return false
    airspace.avoidsSeeThrough = false
    this.#failed = undefined
    return this.plan()
  }

  /** With no plan: a heading that is safe for some seconds. A turn is liked best, since it shows how tight one can be. */
  wayOut(seconds: number): Leg | undefined {
    return this.#failed!.wayOut(this.#instruments.state, seconds, 3)
  }

  /** Why the latest search found nothing. */
  failure(): Failure {
    const { model, obstacles, leastMiss } = this.#failed!
    const goal = this.#goal
    const { position } = this.#flier
    const met = [...obstacles]
      .sort((a, b) => b[1] - a[1])
      .map(([name]) => name)
      .slice(0, 3)
    const turn = `At ${figure(model.speed)} a second, its tightest turn has a radius of ${figure(circleOf(model, model.turn))}`
    const details = [
      `It is at ${place(position)}, ${figure(goal.gapFrom(position))} away.`,
      `${turn}, and it climbs at up to ${degrees(model.steepest[1])}.`,
    ]
    if (met.length > 0) details.push(`The courses that were tried could not turn inside ${met.join(', ')}.`)
    if (leastMiss > goal.reach && leastMiss < Infinity)
      details.push(`The best of them missed by ${figure(leastMiss)}, where ${figure(goal.reach)} would do.`)
    else if (leastMiss < Infinity && goal.hole) details.push('Those that met the hole crossed it at too great a slant.')
    const what = `the aircraft has no course ${goal.isThrough ? 'through' : 'to'} ${goal.label} that it can fly`
    return new Failure('cannot-turn', what, { subject: met[0] ?? goal.label, details })
  }

  async #guide(): Promise<Guide> {
    const flier = this.#flier
    const goal = this.#goal
    const end = goal.nearestTo(flier.position)
    const { route, closest } = await findRoute(
      flier,
      end,
      (point) => !goal.isThrough && goal.gapFrom(point) < goal.reach,
    )
    if (!route) throw noRoute(flier, goal, closest)
    return { corners: route, lane: new Lane(flier.airspace, flier.size.slim, [flier.position, end]) }
  }

  #fromNow(): FlightPlan {
    const { legs, side } = this.#plan!
    const { time } = this.#flier.run
    const left = legs.map((leg) => ({ ...leg, until: leg.until - time }))
    return { legs: left.filter(({ until }) => until > this.#instruments.model.step / 2), side }
  }
}
