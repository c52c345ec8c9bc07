import type { Intent } from '../../drivers/measures.ts'
import type { Run } from '../../drivers/run.ts'

/** Where the body was. A yaw is the direction of an object's -z, in radians from +x towards +z. */
export interface Footstep {
  tick: number
  x: number
  y: number
  z: number
  /** Undefined if the body is the camera, or is not upright. */
  bodyYaw: number | undefined
  camera: { x: number; z: number; yaw: number }
}

export interface Plan {
  from: number
  to: number
  intent: Intent
}

const SAMPLES_A_SECOND = 10
/** Past this many footsteps, some are dropped, so that a long run does not grow. */
const MOST_FOOTSTEPS = 4000
const MOST_PLANS = 1000

/** Where the body went and what it meant to do. Cheap enough to keep for every run, and it calls none of the user's code. */
export class Track {
  footsteps: Footstep[] = []
  readonly plans: Plan[] = []
  readonly #ticksASample: number
  #intent: Intent
  #currentPlan: Plan | undefined

  constructor(run: Run) {
    this.#ticksASample = Math.ceil(run.fps / SAMPLES_A_SECOND)
    this.#intent = run.measures.intent
  }

  afterTick(run: Run): void {
    this.#notePlan(run)
    if (run.ticks % this.#ticksASample === 0) this.#noteFootstep(footstepOf(run))
  }

  afterBeat(run: Run): void {
    this.#notePlan(run)
    this.#currentPlan = undefined
    if (!run.closed) this.#noteFootstep(footstepOf(run))
  }

  #notePlan({ measures: { intent }, ticks: now }: Run) {
    if (intent !== this.#intent) {
      this.#intent = intent
      this.#currentPlan = { from: now, to: now, intent }
      this.plans.push(this.#currentPlan)
      if (this.plans.length > 2 * MOST_PLANS) this.plans.splice(0, MOST_PLANS)
    }
    if (this.#currentPlan) this.#currentPlan.to = now
  }

  #noteFootstep(next: Footstep | undefined) {
    const last = this.footsteps.at(-1)
    if (!next || (last && isSamePose(last, next))) return
    this.footsteps.push(next)
    // What led up to a failure matters most, so the later half stays whole.
    if (this.footsteps.length > MOST_FOOTSTEPS)
      this.footsteps = this.footsteps.filter((_, index) => index % 2 === 0 || index > MOST_FOOTSTEPS / 2)
  }
}

function isSamePose(a: Footstep, b: Footstep): boolean {
  return a.x === b.x && a.y === b.y && a.z === b.z && a.bodyYaw === b.bodyYaw && a.camera.yaw === b.camera.yaw
}

function footstepOf({ page, definition, measures, ticks: now }: Run): Footstep | undefined {
  const eye = page.renders.view?.camera.matrixWorld.elements
  const hasBody = definition.body !== undefined
  const body = hasBody ? measures.body : undefined
  if (!eye || (hasBody && !body)) return undefined
  const { x, y, z } = body?.position ?? { x: eye[12], y: eye[13], z: eye[14] }
  const camera = { x: eye[12], z: eye[14], yaw: yawOf(eye) }
  if (!Number.isFinite(x + y + z + camera.yaw)) return undefined
  const pose = body?.object?.matrixWorld.elements
  return { tick: now, x, y, z, camera, bodyYaw: pose && isUpright(pose) ? yawOf(pose) : undefined }
}

/** From the right-hand side, which stays level even in a camera that looks straight down. */
const yawOf = (matrix: number[]) => Math.atan2(-matrix[0], matrix[2])

/** It may lean, as a car or a plane does. A ball that rolls is soon upside down. */
const isUpright = (matrix: number[]) => matrix[5] >= -1e-6
