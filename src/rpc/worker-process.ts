import { createBirpc } from 'birpc'
import { Tinypool } from 'tinypool'

/** A game may hold memory that no close frees. */
const MOST_MEMORY = 1024 ** 3

export interface WorkerOptions {
  /** A module whose exports are the tasks. */
  entry: URL
  execArgv: string[]
  env: Record<string, string | undefined>
}

export interface TaskOptions {
  /** What the task can call through `connectToParent`. */
  functions?: object
  /** The worker is given up when it has called none of them for this long. 0 is never. */
  silentSeconds?: number
}

type Tasks = Record<string, (input: any) => Promise<unknown>>

/** A pool of one process, so that a worker that hangs or dies takes no other's task with it. */
export class WorkerProcess<Exports extends Tasks> {
  readonly #options: WorkerOptions
  #pool: Tinypool | undefined

  constructor(options: WorkerOptions) {
    this.#options = options
  }

  /** Runs an export of the entry. It throws what that threw, or why the worker was lost. */
  async run<Name extends keyof Exports & string>(
    name: Name,
    input: Parameters<Exports[Name]>[0],
    { functions = {}, silentSeconds = 0 }: TaskOptions = {},
  ): Promise<Awaited<ReturnType<Exports[Name]>>> {
    let timer: NodeJS.Timeout | undefined
    const silence = new Promise<never>((_, reject) => {
      if (silentSeconds === 0) return
      timer = setTimeout(reject, silentSeconds * 1000, new Error(`it gave no sign of life for ${silentSeconds} s`))
    })
    const channel = channelOffering(functions, () => timer?.refresh())
    try {
      this.#pool ??= this.#spawn()
      return await Promise.race([this.#pool.run(input, { name, channel }), silence])
    } catch (error) {
      // Tinypool passes on what a task threw as a plain object.
      if (!(error instanceof Error)) throw new Error((error as { message: string }).message)
      await this.close()
      throw new Error(`The worker was lost: ${error.message.replace(/^Worker/, 'it')}.`)
    } finally {
      clearTimeout(timer)
      timer = undefined
    }
  }

  /** The next task starts a new process. */
  async close(): Promise<void> {
    const pool = this.#pool
    this.#pool = undefined
    await pool?.destroy()
  }

  #spawn(): Tinypool {
    const { entry, execArgv, env } = this.#options
    const pool = new Tinypool({
      filename: entry.href,
      runtime: 'child_process',
      serialization: 'advanced',
      minThreads: 1,
      maxThreads: 1,
      maxMemoryLimitBeforeRecycle: MOST_MEMORY,
      execArgv,
      env: env as Record<string, string>,
    })
    // The task that was running is rejected as well.
    return pool.on('error', () => {})
  }
}

/** Tinypool's names are from its own side: it posts what the worker sent, and listens for what to send back. */
function channelOffering(functions: object, onCall: () => void) {
  let sendToWorker: (message: unknown) => void
  let receive: (message: unknown) => void
  createBirpc(functions, {
    post: (message) => sendToWorker(message),
    on: (listener) => void (receive = listener),
  })
  return {
    onMessage(send: typeof sendToWorker) {
      sendToWorker = send
    },
    postMessage(message: unknown) {
      onCall()
      receive(message)
    },
  }
}
