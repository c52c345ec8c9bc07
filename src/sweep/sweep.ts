import { relative } from 'node:path'
import { repeatCommand } from './repeat.ts'
import { BOOT, type BeatResult } from '../beats/results.ts'
import { WorkerProcess, type TaskOptions } from '../rpc/worker-process.ts'
import { secondsAllowed } from '../session/node/backstop/index.ts'
import type { Job, Listed, ParentFunctions, Played, Project, WorkerTasks } from './protocol.ts'

/** On top of the backstop's time, which a worker gets first so that it can name the place itself. */
const GRACE_SECONDS = 10

type Worker = WorkerProcess<WorkerTasks>

export interface SweepOptions {
  workers: number
  /** Stop after this many failed runs. */
  bail: number
  verify: boolean
  /** Whether each run is to end with its hash, which takes as long as some whole runs. */
  hashes: boolean
  /** Picks playthroughs by name. */
  only?: RegExp
  /** Ends the sweep at once. The runs that have finished are kept. */
  signal: AbortSignal
  onProgress(sweep: Sweep): void
}

/** One run, as the JSON report has it. */
export interface SweptRun {
  /** From the working directory. */
  file: string
  playthrough: string
  build?: string
  seed: string
  fps: number
  state: 'passed' | 'failed'
  /** Game seconds. */
  time: number
  hash?: string
  /** The boot, and each beat that was reached. */
  beats: BeatResult[]
  failure?: NonNullable<BeatResult['failure']> & { beat: string; tick?: number }
  repeat: string
}

export interface Sweep {
  planned: number
  /** Each playthrough's finished runs. */
  playthroughs: (Listed & { runs: SweptRun[] })[]
  finished: number
  failed: number
  /** Ordinary tests in the files, which are not run. */
  unswept: number
}

export async function sweep(project: Project, options: SweepOptions): Promise<Sweep> {
  const { signal, verify, hashes, bail } = options
  const workers = Array.from({ length: options.workers }, () => new WorkerProcess<WorkerTasks>(project.worker))
  const stopped = new Promise((resolve) => signal.addEventListener('abort', resolve))
  const state: Sweep = { planned: 0, playthroughs: [], finished: 0, failed: 0, unswept: 0 }
  const jobs: { job: Job; runs: SweptRun[]; slot: number; only?: string }[] = []

  async function plan() {
    for (const file of project.files) {
      const listing = workers[0].run('list', { setting: project.setting, file }, taskOptions(project))
      const { playthroughs, tests } = await listing.catch((error: Error) => {
        throw new Error(`${relative(process.cwd(), file)}: ${error.message}`)
      })
      state.unswept += tests
      for (const { variants, ...playthrough } of playthroughs) {
        if (options.only && !options.only.test(playthrough.name)) continue
        const runs: SweptRun[] = []
        state.playthroughs.push({ ...playthrough, runs })
        const only = playthroughs.length > 1 ? playthrough.name : undefined
        for (const [slot, variant] of variants.entries())
          jobs.push({ job: { playthrough, variant, verify, hashes }, runs, slot, only })
      }
    }
    if (jobs.length === 0) {
      const which = options.only ? ` that matches ${options.only}` : ''
      const files = project.files.map((file) => relative(process.cwd(), file))
      throw new Error(`No playthrough${which} is declared in ${files.join(', ')}.`)
    }
    state.planned = jobs.length
    options.onProgress(state)
  }

  async function work(worker: Worker) {
    while (jobs.length > 0 && !signal.aborted && state.failed < bail) {
      const { job, runs, slot, only } = jobs.shift()!
      const played = await playOn(worker, project, job)
      if (signal.aborted) return
      const { launch, project: name } = project.setting
      const run = toRun(
        job,
        played,
        repeatCommand(launch, { project: name, file: job.playthrough.file, only, variant: job.variant }),
      )
      // In the order planned, whichever worker finished first.
      runs[slot] = run
      state.finished++
      if (run.failure) state.failed++
      options.onProgress(state)
    }
  }

  try {
    const done = plan().then(() => Promise.all(workers.map((worker) => work(worker))))
    await Promise.race([done, stopped])
  } finally {
    await Promise.all(workers.map((worker) => worker.close()))
  }
  for (const playthrough of state.playthroughs) playthrough.runs = playthrough.runs.filter(Boolean)
  return state
}

function taskOptions({ fetchModule }: Project, onBeat: ParentFunctions['onBeat'] = () => {}): TaskOptions {
  const functions: ParentFunctions = { fetchModule, onBeat, onAlive() {} }
  const backstop = secondsAllowed()
  return { functions, silentSeconds: backstop > 0 ? backstop * 1.5 + GRACE_SECONDS : 0 }
}

/** A worker that is lost fails the beat that it was playing. */
async function playOn(worker: Worker, project: Project, job: Job): Promise<Played> {
  const results: BeatResult[] = []
  try {
    const options = taskOptions(project, (result) =>
      results.splice(result.name === BOOT ? 0 : Infinity, Infinity, result),
    )
    return await worker.run('play', { setting: project.setting, job }, options)
  } catch (error) {
    const { message } = error as Error
    const names = [BOOT, ...job.playthrough.beats]
    if (results.at(-1)?.failure) return { results }
    if (results.length === names.length) results.pop()
    const time = results.at(-1)?.to ?? 0
    const failure = { kind: 'worker-lost', reason: message, message }
    return {
      results: [
        ...results,
        { name: names[results.length], state: 'failed', from: time, to: time, bypasses: [], failure },
      ],
    }
  }
}

function toRun({ playthrough, variant }: Job, { results, hash, divergence }: Played, repeat: string): SweptRun {
  const last = results.at(-1)!
  let failure: SweptRun['failure'] = last.failure && { beat: last.name, ...last.failure }
  if (divergence) {
    const { beat, tick, what } = divergence
    const reason = `two plays of this run first differ at tick ${tick}, in ${what}`
    failure = { beat, kind: 'divergence', subject: what, reason, message: reason, tick }
  }
  return {
    file: relative(process.cwd(), playthrough.file),
    playthrough: playthrough.name,
    build: variant.build?.name,
    seed: variant.seed,
    fps: variant.fps,
    state: failure ? 'failed' : 'passed',
    time: last.to,
    hash,
    beats: results,
    failure,
    // Vitest plays a run once, and would show no difference.
    repeat: divergence ? `${repeat.replace('npx vitest run', 'npx playthrough sweep')} --verify` : repeat,
  }
}
