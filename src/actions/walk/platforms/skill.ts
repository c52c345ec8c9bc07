import { Vector3 } from 'three'
import type { Arc } from './arc.ts'
import { fitResponse, replay, topSpeedOf, type Trace } from './fit.ts'
import { advance, paceOf, type Response } from './response.ts'

/** A body counts as steered in the air if, from rest, it gets this share as far as a running jump would. */
const STEERED = 0.25
const NIMBLE = 0.7
/** A run-up ends at this share of the top speed, or after so many seconds. */
const RUN_UP = { share: 0.97, seconds: 3 }
/** Besides those of the first trials. */
const MOST_TRACES = 3
const AHEAD = { direction: new Vector3(1, 0, 0), isDiagonal: false }
const DT = 1 / 60

type Medium = 'ground' | 'air'

/** What the body has been seen to do, with the `run` key held or without. */
export class Skill {
  readonly runs: boolean
  readonly arcs: Arc[] = []
  ground: Response
  /** Until a jump has shown otherwise, it is taken to steer as on the ground. */
  air: Response
  /** The greatest speed that it has been seen to run at. Its pace may be a guess beyond that. */
  proven: number
  readonly #fps: number
  readonly #trials: Record<Medium, Trace[]>
  readonly #later: Record<Medium, Trace[]> = { ground: [], air: [] }

  constructor(runs: boolean, dashes: Trace[], fps: number) {
    this.runs = runs
    this.#fps = fps
    this.#trials = { ground: dashes, air: [] }
    this.ground = this.air = fitResponse(dashes, fps)
    this.proven = topSpeedOf(dashes, fps, this.ground.diagonal)
  }

  get pace(): number {
    return paceOf(this.ground)
  }

  /** The most that it moves in one move. */
  get stride(): number {
    return this.pace / this.#fps
  }

  /** The distance in which it gets up to speed. */
  get runUp(): number {
    const velocity = new Vector3()
    let distance = 0
    for (let time = 0; time < RUN_UP.seconds && velocity.x < RUN_UP.share * this.pace; time += DT)
      distance += advance(this.ground, velocity, AHEAD, DT).x * DT
    return distance
  }

  steers(seconds: number): boolean {
    return this.carry(seconds, 0) > STEERED * this.pace * seconds
  }

  /** Whether it can take out, in the air, a take-off that was well off its line. */
  isNimble(seconds: number): boolean {
    return this.carry(seconds, 0) > NIMBLE * this.pace * seconds
  }

  /** How far it goes in the air in that time. */
  carry(seconds: number, speed = this.pace): number {
    const velocity = new Vector3(speed, 0, 0)
    let distance = 0
    for (let time = 0; time < seconds; time += DT)
      distance += advance(this.air, velocity, AHEAD, DT).x * Math.min(DT, seconds - time)
    return distance
  }

  noteTrial(medium: Medium, trace: Trace): void {
    this.#trials[medium].push(trace)
    this[medium] = this.#fit(medium, this.#later[medium])
  }

  /** Learns from a run-up or a flight, if that was on average further than `tolerance` from what was expected. */
  note(medium: Medium, trace: Trace, tolerance: number): void {
    this.proven = Math.max(this.proven, topSpeedOf([trace], this.#fps, this.ground.diagonal))
    if (!(this.#errorOf(this[medium], trace) > tolerance)) return
    const later = [...new Set([...this.#later[medium], trace])].slice(-MOST_TRACES)
    const response = this.#fit(medium, later)
    // What nothing explains was a bump.
    if (this.#errorOf(response, trace) > tolerance) return
    this.#later[medium] = later
    this[medium] = response
    // Its top speed in the air is taken from that on the ground.
    if (medium === 'ground') this.air = this.#trials.air.length > 0 ? this.#fit('air', this.#later.air) : response
  }

  #errorOf(response: Response, trace: Trace): number {
    return replay(response, [trace], 1 / this.#fps).error / trace.moves.length
  }

  #fit(medium: Medium, later: Trace[]): Response {
    return fitResponse(
      [...this.#trials[medium], ...later],
      this.#fps,
      medium === 'air' ? this.ground : undefined,
      this[medium],
    )
  }
}
