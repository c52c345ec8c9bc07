import { Tinypool } from 'tinypool'
import type { BeatResult } from '../beats/results.ts'
import { secondsAllowed } from '../session/node/backstop/index.ts'
import type { Project } from './project.ts'
import type { Fetched, Report } from './protocol.ts'
import type { Answer } from './worker.ts'

/** On top of the backstop's time, which a worker gets first so that it can name the place itself. */
const GRACE_SECONDS = 10
/** A game may hold memory that no close frees, such as a native library's. */
const MOST_MEMORY = 1024 ** 3

/** One worker process. A pool of one each, so that a worker that hangs or dies takes no other's run with it. */
export class Lane {
  readonly #project: Project
  #pool: Tinypool | undefined

  constructor(project: Project) {
    this.#project = project
  }

  /** Calls an export of worker.ts. It throws what that threw, or why the worker was lost. */
  async call<T>(name: 'list' | 'play', task: object, onBeat?: (result: BeatResult) => void): Promise<T> {
    const { execArgv, env, setting } = this.#project
    const pool = (this.#pool ??= new Tinypool({
      filename: new URL('../sweep/worker.js', import.meta.url).href,
      runtime: 'child_process',
      minThreads: 1,
      maxThreads: 1,
      maxMemoryLimitBeforeRecycle: MOST_MEMORY,
      execArgv,
      env,
    }).on('error', () => {}))

    const seconds = secondsAllowed() && secondsAllowed() * 1.5 + GRACE_SECONDS
    let timer: NodeJS.Timeout | undefined
    const silence = new Promise<never>((_, reject) => {
      if (seconds > 0) timer = setTimeout(reject, seconds * 1000, new Error(`it gave no sign of life for ${seconds} s`))
    })
    let send: (message: Fetched) => void
    const channel = {
      onMessage: (callback: typeof send) => void (send = callback),
      postMessage: (report: Report) => {
        timer?.refresh()
        if (report.kind === 'beat') onBeat?.(report.result)
        if (report.kind === 'fetch') void this.#fetch(report).then((answer) => this.#pool === pool && send(answer))
      },
    }

    let answer: Answer<T>
    try {
      answer = await Promise.race([pool.run({ ...task, setting }, { name, channel }), silence])
    } catch (error) {
      await this.close()
      throw new Error(`The worker was lost: ${(error as Error).message.replace(/^Worker/, 'it')}.`)
    } finally {
      clearTimeout(timer)
      timer = undefined
    }
    if ('error' in answer) throw new Error(answer.error)
    return answer.value
  }

  /** The next call starts a new worker. */
  async close(): Promise<void> {
    const pool = this.#pool
    this.#pool = undefined
    await pool?.destroy()
  }

  #fetch({ id, url, importer }: Report & { kind: 'fetch' }): Promise<Fetched> {
    return this.#project.fetchModule(url, importer).then(
      (module) => ({ kind: 'fetched', id, module }),
      (error: Error) => ({ kind: 'fetched', id, error: error.message }),
    )
  }
}
