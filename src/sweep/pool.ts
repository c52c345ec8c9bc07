import { BOOT, type BeatResult } from '../beats/results.ts'
import { WorkerProcess, type TaskOptions } from '../rpc/worker-process.ts'
import { secondsAllowed } from '../session/node/backstop/index.ts'
import type { Job, Listed, Listing, ParentFunctions, Played, Project, WorkerTasks } from './protocol.ts'

/** On top of the backstop's time, which a worker gets first so that it can name the place itself. */
const GRACE_SECONDS = 10

/** A process that loads a project's files, and plays what they declare. */
export class Worker {
  readonly #project: Project
  readonly #process: WorkerProcess<WorkerTasks>
  #hasPlayed = false
  #isClosed = false

  constructor(project: Project) {
    this.#project = project
    this.#process = new WorkerProcess(project.worker)
  }

  list(file: string): Promise<Listing> {
    return this.#process.run('list', { setting: this.#project.setting, file }, this.#taskOptions())
  }

  /** A worker that is lost fails the beat that it was playing, unless a new one gets through it. */
  async play(job: Job): Promise<Played> {
    const mayBeWarm = this.#hasPlayed
    this.#hasPlayed = true
    let results: BeatResult[] = []
    try {
      // The worker may play the job again, from its boot.
      const options = this.#taskOptions((result) => (results = result.name === BOOT ? [result] : [...results, result]))
      return await this.#process.run('play', { setting: this.#project.setting, job }, options)
    } catch (error) {
      this.#hasPlayed = false
      await this.#process.close()
      if (mayBeWarm && !this.#isClosed) return this.play(job)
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

  explore(task: string, job: { playthrough: Listed }): Promise<unknown> {
    if (this.#isClosed) throw new Error('The worker has been closed.')
    return this.#process.run('explore', { setting: this.#project.setting, task, job }, this.#taskOptions())
  }

  close(): Promise<void> {
    this.#isClosed = true
    return this.#process.close()
  }

  #taskOptions(onBeat: ParentFunctions['onBeat'] = () => {}): TaskOptions {
    const functions: ParentFunctions = { fetchModule: this.#project.fetchModule, onBeat, onAlive() {} }
    const backstop = secondsAllowed()
    return { functions, silentSeconds: backstop > 0 ? backstop * 1.5 + GRACE_SECONDS : 0 }
  }
}

/** Lends workers to tasks, in the order of asking. It knows nothing of which runs they make. */
export class Pool {
  readonly #workers: Worker[]
  readonly #free: Worker[]
  readonly #waiting: ((worker: Worker) => void)[] = []

  constructor(project: Project, size: number) {
    this.#workers = Array.from({ length: size }, () => new Worker(project))
    this.#free = [...this.#workers]
  }

  /** Calls `task` once a worker is free, and keeps that worker for it until it ends. */
  async withWorker<T>(task: (worker: Worker) => Promise<T>): Promise<T> {
    const worker = this.#free.shift() ?? (await new Promise<Worker>((resolve) => this.#waiting.push(resolve)))
    try {
      return await task(worker)
    } finally {
      const next = this.#waiting.shift()
      if (next) next(worker)
      else this.#free.unshift(worker)
    }
  }

  /** Ends the workers. A task that is still waiting is never called. */
  async close(): Promise<void> {
    this.#waiting.length = 0
    await Promise.all(this.#workers.map((worker) => worker.close()))
  }
}
