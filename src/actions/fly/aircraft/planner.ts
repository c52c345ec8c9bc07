import type { Vector3 } from 'three'
import TinyQueue from 'tinyqueue'
import { clamp, pitchOf, wrap, yawOf } from '../../../drivers/aim/angles.ts'
import type { Lane } from '../lane.ts'
import { axisHeading, middleAt, type Side } from './approach.ts'
import { dubinsLength } from './dubins.ts'
import { circleOf, copyOf, delayOf, type State } from './model.ts'
import type { FlightPlan, Leg, Rehearsal } from './rehearsal.ts'

interface Node {
  state: State
  legs: Leg[]
  /** The corner of the guide that it makes for. */
  corner: number
  cost: number
  estimate: number
}

/** Over 1, it gives up the shortest flight for a quick answer. */
const GREED = 1.5
/** In radians: how far a leg turns at full rate. Its length is kept within some seconds. */
const LEG = { turn: 0.6, least: 0.3, most: 2 }
/** A turn is reckoned this much wider than the tightest. */
const SLACK = 1.15

/** A route that takes no account of turning, and the lane in which its corners count as seen. */
export interface Guide {
  corners: Vector3[]
  lane: Lane
}

/** A* over what the aircraft can really fly: each step is a rehearsed leg, and each place is tried for a final approach. */
export class Planner {
  readonly #rehearsal: Rehearsal
  readonly #guide: Guide
  readonly #open = new TinyQueue<Node>([], (a, b) => a.estimate - b.estimate)
  readonly #cells = new Set<string>()
  readonly #seconds: number
  readonly #radius: number
  /** From each corner of the guide to the goal. */
  readonly #rests: number[]

  constructor(rehearsal: Rehearsal, guide: Guide, from: State) {
    this.#rehearsal = rehearsal
    this.#guide = guide
    const { model } = rehearsal
    const circle = circleOf(model, model.turn)
    this.#radius = SLACK * circle
    this.#seconds = clamp((LEG.turn * circle) / model.speed + delayOf(model.turn) / 2, LEG.least, LEG.most)
    const { corners } = guide
    this.#rests = corners.map(() => 0)
    for (let i = corners.length - 2; i > 0; i--) {
      const way = corners[i + 1].clone().sub(corners[i])
      const isLast = i === corners.length - 2
      this.#rests[i] = isLast
        ? this.#toGoal({ ...from, at: corners[i], yaw: yawOf(way) })
        : way.length() + this.#rests[i + 1]
    }
    this.#open.push({ state: from, legs: [], corner: 1, cost: 0, estimate: 0 })
  }

  /** Goes on from at most so many places. */
  search(places: number): FlightPlan | undefined {
    const rehearsal = this.#rehearsal
    const { corners, lane } = this.#guide
    const sides: Side[] = rehearsal.goal.hole && !rehearsal.goal.spin ? [1, -1, 0] : [0]
    for (let place = 0; place < places; place++) {
      const node = this.#open.pop()
      if (!node) return undefined
      const { state, legs } = node
      while (node.corner < corners.length - 1 && lane.isClear(state.at, corners[node.corner + 1])) node.corner++
      const isInSight = node.corner === corners.length - 1
      const side = isInSight || legs.length === 0 ? sides.find((each) => rehearsal.arrives(state, each)) : undefined
      if (side !== undefined) return { legs, side }
      for (const leg of this.#legsFrom(node)) this.#reach(node, leg)
    }
    return undefined
  }

  #legsFrom({ state, corner }: Node): Leg[] {
    const { model } = this.#rehearsal
    const way = this.#guide.corners[corner].clone().sub(state.at)
    const turn = Math.abs(model.turn.gain) * this.#seconds
    const yaws = [yawOf(way), ...[0, 0.4, -0.4, 3, -3].map((share) => state.yaw + clamp(share * turn, -3, 3))]
    const [down, up] = model.steepest
    const level = clamp(Math.atan2(way.y, Math.max(Math.hypot(way.x, way.z), 2 * this.#radius)), -down, up)
    const direct = clamp(pitchOf(way), -down, up)
    const pitches = [
      level,
      Math.min(up, Math.max(direct, state.pitch) + 0.35),
      Math.max(-down, Math.min(direct, state.pitch) - 0.3),
    ]
    const legs = pitches.flatMap((pitch) => yaws.map((yaw) => ({ yaw, pitch, until: state.time + this.#seconds })))
    const halfway = way.length() / model.speed / 2
    return halfway > 2 * this.#seconds ? [...legs, { yaw: yaws[0], pitch: direct, until: state.time + halfway }] : legs
  }

  #reach(parent: Node, leg: Leg) {
    const { model } = this.#rehearsal
    const state = copyOf(parent.state)
    if (!this.#rehearsal.holds(state, leg)) return
    const length = model.speed * this.#seconds
    const { x, y, z } = state.at.clone().divideScalar(length / 2)
    const cell = [x, 2 * y, z, wrap(state.yaw) / 0.35, state.pitch / 0.25].map(Math.round).join()
    if (this.#cells.has(cell)) return
    this.#cells.add(cell)
    const flown = model.speed * (state.time - parent.state.time)
    const cost = parent.cost + flown + (length * Math.abs(state.pitch - parent.state.pitch)) / 2
    const { corner } = parent
    const estimate = cost + GREED * this.#left(state, corner)
    this.#open.push({ state, legs: [...parent.legs, leg], corner, cost, estimate })
  }

  /** A guess at the length that is still to fly. */
  #left(state: State, corner: number): number {
    const { corners } = this.#guide
    if (corner === corners.length - 1) return this.#toGoal(state)
    const way = corners[corner].clone().sub(state.at)
    const turning = this.#radius * Math.abs(wrap(yawOf(way) - state.yaw))
    return this.#climb(state, Math.hypot(way.x, way.z) + turning / 2, way.y) + this.#rests[corner]
  }

  /** The length of a flight that has to go so far along the ground, and to rise or fall by so much. */
  #climb({ pitch }: State, level: number, rise: number): number {
    const { model } = this.#rehearsal
    const steepest = 0.8 * model.steepest[rise > 0 ? 1 : 0]
    const climbing = Math.abs(rise) / Math.sin(steepest)
    const pitching =
      circleOf(model, model.pitch) * Math.abs(clamp(Math.atan2(rise, level), -steepest, steepest) - pitch)
    return Math.max(Math.hypot(level, rise), climbing) + Math.min(level, climbing) / 8 + pitching / 3
  }

  #toGoal(state: State): number {
    const { model, goal } = this.#rehearsal
    const middle = middleAt(goal, state)
    const runIn = model.speed * (0.3 + 2 * delayOf(model.turn)) + (goal.hole?.depth ?? 0)
    const yaws =
      goal.hole && !goal.spin
        ? ([1, -1] as const).map((side) => axisHeading(model, goal, side).yaw)
        : [-2, -1, -0.4, 0, 0.4, 1, 2, 3].map((off) => yawOf(middle.clone().sub(state.at)) + off)
    const from = { x: state.at.x, z: state.at.z, yaw: state.yaw }
    const lengths = yaws.map((yaw) => {
      const to = { x: middle.x + runIn * Math.sin(yaw), z: middle.z + runIn * Math.cos(yaw), yaw }
      return dubinsLength(from, to, this.#radius) + runIn
    })
    return this.#climb(state, Math.min(...lengths), middle.y - state.at.y)
  }
}
