import { Vector3 } from 'three'
import { clamp, wrap } from '../../../drivers/aim/angles.ts'
import { keyFor, rateOf, swingOn, type Response, type Swing } from './response.ts'

/** How an aircraft flies. */
export interface Model {
  turn: Response
  pitch: Response
  /** The keys turn it about its own axes, as in space, where they turn another about the world's. */
  hasOwnAxes: boolean
  /** The steepest dive and climb to ask of it, in radians. */
  steepest: [down: number, up: number]
  speed: number
  /** How long the keys are held between two choices. */
  step: number
}

export interface Heading {
  yaw: number
  pitch: number
}

/** An aircraft at one moment. Its heading is that of its course. */
export interface State extends Heading {
  at: Vector3
  /** To the left. */
  roll: number
  turnSwing: Swing
  pitchSwing: Swing
  /** Seconds from now. */
  time: number
}

/** 1 for `turnLeft` and `pitchUp`, -1 for their opposites, and 0 for neither. */
export type Stick = [turn: number, pitch: number]

export const copyOf = (state: State): State => ({
  ...state,
  at: state.at.clone(),
  turnSwing: { ...state.turnSwing },
  pitchSwing: { ...state.pitchSwing },
})

export function directionOf({ yaw, pitch }: Heading, out = new Vector3()): Vector3 {
  const level = Math.cos(pitch)
  return out.set(-Math.sin(yaw) * level, Math.sin(pitch), -Math.cos(yaw) * level)
}

/** The radius of the tightest turn under a pair of keys. */
export const circleOf = ({ speed }: Model, { gain }: Response): number => speed / Math.max(Math.abs(gain), 0.01)

/** Seconds by which the course trails the keys. */
export const delayOf = ({ lag }: Response): number => 0.6 * lag.rise + lag.drift

/** The keys that bring the aircraft round to a heading. */
export function stickFor(model: Model, state: State, heading: Heading): Stick {
  let left = wrap(heading.yaw - state.yaw)
  let up = clamp(heading.pitch, -model.steepest[0], model.steepest[1]) - state.pitch
  if (model.hasOwnAxes) {
    const [cos, sin] = [Math.cos(state.roll), Math.sin(state.roll)]
    // Both keys share the turn, so a large one must not drown the pitch.
    const level = clamp(left, -0.15, 0.15) + 0.2 * left * Math.max(0, 1 - 4 * Math.abs(up))
    left = level * cos - up * sin
    up = level * sin + up * cos
  }
  return [
    keyFor(model.turn, state.turnSwing, 0, left, model.step),
    keyFor(model.pitch, state.pitchSwing, state.pitch, up, model.step),
  ]
}

const way = new Vector3()

/** Flies the state on for one step toward a heading, as the pilot would. */
export function flyOn(model: Model, state: State, heading: Heading): void {
  const { step } = model
  const [turnKey, pitchKey] = stickFor(model, state, heading)
  swingOn(state.turnSwing, model.turn.lag, turnKey, step)
  swingOn(state.pitchSwing, model.pitch.lag, pitchKey, step)
  const left = rateOf(model.turn, state.turnSwing.course, turnKey, 0) * step
  const up = rateOf(model.pitch, state.pitchSwing.course, pitchKey, state.pitch) * step
  if (model.hasOwnAxes) {
    const [cos, sin] = [Math.cos(state.roll), Math.sin(state.roll)]
    const turn = (left * cos + up * sin) / Math.max(0.1, Math.cos(state.pitch))
    state.yaw += turn
    state.roll += turn * Math.sin(state.pitch)
    state.pitch += up * cos - left * sin
  } else {
    state.yaw += left
    state.pitch += up
  }
  state.at.addScaledVector(directionOf(state, way), model.speed * step)
  state.time += step
}
