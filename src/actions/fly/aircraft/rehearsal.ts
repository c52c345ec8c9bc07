import { Vector3 } from 'three'
import type { Goal } from '../goal.ts'
import type { Lane } from '../lane.ts'
import { axisHeading, homeIn, middleAt, type Side } from './approach.ts'
import { circleOf, copyOf, directionOf, flyOn, type Heading, type Model, type State } from './model.ts'

/** A heading that is held until so many seconds from now. */
export interface Leg extends Heading {
  until: number
}

export interface FlightPlan {
  legs: Leg[]
  side: Side
}

/** What a rehearsal asks of a flight. */
export interface Standards {
  lane: Lane
  /** The share of the lane's margin that has to be kept, and of the goal's reach that may be used. */
  marginShare: number
  reachShare: number
  /** In radians: how far off a hole's axis it may be passed. */
  slant: number
  /** Whether there has to be a way on from the goal. */
  needsWayOn: boolean
}

/** In seconds: the least for which there has to be a way on, and the most between two looks at what moves. */
const WAY_ON = 1.5
const MOVERS_EVERY = 0.1

/** Flies the model in the mind, just as the pilot would fly the aircraft, to see what it would meet. */
export class Rehearsal {
  /** How often each thing has been in the way. */
  readonly obstacles = new Map<string, number>()
  /** The least by which an approach has missed. */
  leastMiss = Infinity
  readonly model: Model
  readonly goal: Goal
  readonly standards: Standards
  /** How much further the state that is being flown can go before it could meet anything. */
  #free = 0

  constructor(model: Model, goal: Goal, standards: Standards) {
    this.model = model
    this.goal = goal
    this.standards = standards
  }

  /** Whether the whole plan holds. `trail` is given a point of it now and then. */
  follows(from: State, { legs, side }: FlightPlan, trail?: Vector3[]): boolean {
    const state = copyOf(from)
    for (const leg of legs) {
      if (!this.holds(state, leg)) return false
      trail?.push(state.at.clone())
    }
    return this.arrives(state, side)
  }

  /** Moves the state along a leg, and says whether it met nothing. */
  holds(state: State, leg: Leg): boolean {
    this.#free = 0
    while (state.time < leg.until - this.model.step / 2) if (!this.#advance(state, leg)) return false
    return true
  }

  arrives(from: State, side: Side): boolean {
    const { model, goal, standards } = this
    const state = copyOf(from)
    const axis = side === 0 ? undefined : axisHeading(model, goal, side)
    const [before, now, way] = [new Vector3(), new Vector3(), new Vector3()]
    now.subVectors(state.at, middleAt(goal, state))
    if (axis && now.dot(goal.hole!.axis) * side > 0) return false
    const closing = Math.max(0.15 * model.speed, model.speed - goal.velocity.length())
    const last = state.time + (1.5 * now.length() + 5 * circleOf(model, model.turn)) / closing
    const reach = standards.reachShare * goal.reach
    const size = goal.isEntered ? 0 : goal.middle.distanceTo(goal.nearestTo(state.at))
    this.#free = 0
    while (state.time < last) {
      if (!this.#advance(state, homeIn(model, state, goal, axis))) return false
      before.copy(now)
      now.subVectors(state.at, middleAt(goal, state, way))
      const isBeside = !goal.isEntered && now.length() < goal.reach + 2 * size
      if (isBeside && goal.gapFrom(way.addVectors(goal.middle, now)) <= goal.reach) return this.#hasWayOn(state)

      way.subVectors(now, before).normalize()
      const plane = goal.spin ? undefined : goal.hole?.axis
      const across = plane ?? way
      const [start, end] = [before.dot(across), now.dot(across)]
      if (plane ? start < 0 === end < 0 : !(start < 0 && end >= 0)) continue
      const miss = before.lerp(now, start / (start - end)).length()
      // Far out, to cross the plane of a hole is only a part of turning toward it.
      if (miss > 2 * circleOf(model, model.turn) + reach && !axis) continue
      this.leastMiss = Math.min(this.leastMiss, miss)
      const fits = !goal.hole || Math.abs(way.dot(goal.axisAt(state.time))) >= Math.cos(standards.slant)
      return miss <= reach + size && fits && this.#hasWayOn(state)
    }
    return false
  }

  /** A leg that meets nothing for some seconds, if there is one. With a `turn`, it is first tried to that side. */
  wayOut(from: State, seconds: number, turn = 0): Leg | undefined {
    const [down, up] = this.model.steepest
    for (const pitch of [0, up, from.pitch, -down / 2]) {
      for (const yaw of [turn, 3, -3, 0.5, -0.5]) {
        const leg = { yaw: from.yaw + yaw, pitch, until: from.time + seconds }
        if (this.holds(copyOf(from), leg)) return leg
      }
    }
    return undefined
  }

  #hasWayOn(state: State): boolean {
    if (!this.standards.needsWayOn) return true
    const { model, goal } = this
    const beyond = copyOf(state)
    const out = { yaw: state.yaw, pitch: state.pitch, until: state.time + (goal.hole?.depth ?? 0) / model.speed }
    const seconds = Math.max(WAY_ON, (1.5 * circleOf(model, model.turn)) / model.speed)
    return this.holds(beyond, out) && this.wayOut(beyond, seconds) !== undefined
  }

  #advance(state: State, heading: Heading): boolean {
    const { model } = this
    const { lane, marginShare } = this.standards
    const { airspace } = lane
    flyOn(model, state, heading)
    const stride = model.speed * model.step
    this.#free -= stride
    if (this.#free > 0) return true
    // A fast aircraft could be through a thin wall within one step.
    const margin = Math.max(marginShare * lane.marginAt(state.at), 0)
    const room = airspace.roomAt(state.at, 3 * model.speed + lane.margin, state.time)
    const isThrough = room < stride && !this.#isClearBehind(state, stride)
    if (room < margin || isThrough) {
      const name = airspace.nearestName
      this.obstacles.set(name, (this.obstacles.get(name) ?? 0) + 1)
      return false
    }
    this.#free = Math.min(room - marginShare * lane.margin, airspace.hasMovers ? MOVERS_EVERY * model.speed : Infinity)
    return true
  }

  #isClearBehind(state: State, stride: number): boolean {
    const { airspace } = this.standards.lane
    const back = directionOf(state).negate()
    const point = state.at.clone()
    for (let along = 0; along < stride;) {
      const room = airspace.roomAt(point, stride)
      if (room < stride / 50) return false
      point.addScaledVector(back, room)
      along += room
    }
    return true
  }
}
