import { relative } from 'node:path'
import { controlFor, excuseOf } from '../beats/control.ts'
import type { BeatResult } from '../beats/results.ts'
import type { Disturbance } from '../disturb/disturbance.ts'
import type { Worker } from './pool.ts'
import type { Job, Played, Setting } from './protocol.ts'
import { repeatCommand, verifyCommand } from './repeat.ts'

/** One run, as the JSON report has it. */
export interface SweptRun {
  /** From the working directory. */
  file: string
  playthrough: string
  build?: string
  seed: string
  fps: number
  disturbance?: Disturbance
  /** The beat in which a timed disturbance struck. */
  beat?: string
  state: 'passed' | 'failed'
  /** Why a disturbed run that stopped short is no finding. */
  excuse?: string
  /** Game seconds. */
  time: number
  hash?: string
  /** The boot, and each beat that was reached. */
  beats: BeatResult[]
  failure?: NonNullable<BeatResult['failure']> & { beat: string; tick?: number }
  repeat: string
}

/** Plays a job to its verdict. `only` is the playthrough's name, if its file has others. */
export async function playRun(worker: Worker, job: Job, setting: Setting, only?: string): Promise<SweptRun> {
  const { playthrough, variant } = job
  const { results, hash, divergence, excuse } = await playWithControl(worker, job)
  const last = results.at(-1)
  let failure: SweptRun['failure'] = last?.failure && { beat: last.name, ...last.failure }
  if (divergence) {
    const { beat, tick, what } = divergence
    const reason = `two plays of this run first differ at tick ${tick}, in ${what}`
    failure = { beat, kind: 'divergence', subject: what, reason, message: reason, tick }
  }
  const command = divergence ? verifyCommand : repeatCommand
  return {
    file: relative(process.cwd(), playthrough.file),
    playthrough: playthrough.name,
    build: variant.build?.name,
    seed: variant.seed,
    fps: variant.fps,
    disturbance: variant.disturbance?.name,
    beat: variant.disturbance?.beat,
    state: failure ? 'failed' : 'passed',
    excuse,
    time: last?.to ?? 0,
    hash,
    beats: results,
    failure,
    repeat: command(setting.launch, { project: setting.project, file: playthrough.file, only, variant }),
  }
}

async function playWithControl(worker: Worker, job: Job): Promise<Played & { excuse?: string }> {
  const played = await worker.play(job)
  const control = !played.divergence && controlFor(job.variant, played)
  if (!control) return played
  if (control.takesOver) return playWithControl(worker, { ...job, variant: control.variant })
  const excuse = excuseOf(played, await worker.play({ ...job, variant: control.variant, verify: false, hashes: false }))
  return excuse ? { results: played.results.slice(0, -1), excuse } : played
}
