import type { Intent } from '../../drivers/measures.ts'
import type { Run } from '../../drivers/run.ts'

export interface Footstep {
  tick: number
  x: number
  y: number
  z: number
  /** Where the camera looks, in radians from +x towards +z. */
  facing: number
}

export interface Plan {
  from: number
  to: number
  intent: Intent
}

const SAMPLES_A_SECOND = 10
/** Past this many footsteps or marks, every other one is dropped, so that a long run does not grow. */
const MOST_SAMPLES = 4000
const MOST_PLANS = 1000

/** Where the body went and what it meant to do. Cheap enough to keep for every run, and it calls none of the user's code. */
export class Track {
  footsteps: Footstep[] = []
  readonly plans: Plan[] = []
  /** How many ticks there are from one sample to the next. */
  readonly stride: number
  /** A number for each sample, by which a replay is told from the run. */
  #marks: number[] = []
  #markStride: number
  #intent: Intent
  #open: Plan | undefined

  constructor(run: Run) {
    this.stride = Math.ceil(run.fps / SAMPLES_A_SECOND)
    this.#markStride = this.stride
    this.#intent = run.measures.intent
  }

  afterTick(run: Run): void {
    this.#notePlan(run)
    if (run.frame % this.stride !== 0) return
    const footstep = footstepOf(run)
    if (run.frame % this.#markStride === 0) this.#noteMark(run.frame / this.#markStride, markOf(run, footstep))
    this.#noteFootstep(footstep)
  }

  afterBeat(run: Run): void {
    this.#notePlan(run)
    this.#open = undefined
    if (!run.closed) this.#noteFootstep(footstepOf(run))
  }

  /** Whether a replay is seen, on this tick, to have left the track. */
  isLeftBy(replay: Run): boolean {
    if (replay.frame % this.#markStride !== 0) return false
    return !Object.is(this.#marks[replay.frame / this.#markStride], markOf(replay, footstepOf(replay)))
  }

  #notePlan({ measures: { intent }, frame }: Run) {
    if (intent !== this.#intent) {
      this.#intent = intent
      this.#open = { from: frame, to: frame, intent }
      if (this.plans.push(this.#open) > 2 * MOST_PLANS) this.plans.splice(0, MOST_PLANS)
    }
    if (this.#open) this.#open.to = frame
  }

  #noteMark(index: number, mark: number) {
    this.#marks[index] = mark
    if (index < MOST_SAMPLES) return
    this.#marks = Array.from(this.#marks).filter((_, each) => each % 2 === 0)
    this.#markStride *= 2
  }

  #noteFootstep(next: Footstep | undefined) {
    const last = this.footsteps.at(-1)
    if (next && !(last?.x === next.x && last.y === next.y && last.z === next.z && last.facing === next.facing))
      this.footsteps.push(next)
    // What led up to a failure matters most, so the later half stays whole.
    if (this.footsteps.length > MOST_SAMPLES)
      this.footsteps = this.footsteps.filter((_, index) => index % 2 === 0 || index > MOST_SAMPLES / 2)
  }
}

function footstepOf(run: Run): Footstep | undefined {
  const camera = run.page.renders.view?.camera.matrixWorld.elements
  const body = run.definition.body === undefined ? undefined : run.measures.body
  if (!camera || (run.definition.body !== undefined && !body)) return undefined
  const { x, y, z } = body?.position ?? { x: camera[12], y: camera[13], z: camera[14] }
  // The camera's right-hand side stays level even when it looks straight down.
  const facing = Math.atan2(-camera[0], camera[2])
  return Number.isFinite(x + y + z + facing) ? { tick: run.frame, x, y, z, facing } : undefined
}

function markOf({ log, page }: Run, at: Footstep | undefined): number {
  const place = at ? at.x + Math.E * at.y + Math.PI * at.z + Math.SQRT2 * at.facing : 0
  return place + Math.LN2 * log.seq + Math.LN10 * page.randomDraws
}
