import { explain, framesOf, isFatal, isOurs, reasonOf, reword, toError } from '../drivers/failure.ts'
import type { GameDefinition } from '../drivers/game.ts'
import type { Bypass, Run } from '../drivers/run.ts'
import { show } from '../text/wording.ts'
import { Session } from '../session/session.ts'
import type { Variant } from '../session/variant.ts'
import { playBeat } from './guards.ts'
import { BOOT, type BeatResult } from './results.ts'
import type { Beat } from './script.ts'

export interface Outcome {
  result: BeatResult
  error?: Error
}

/** One boot, then the beats in order, each once, until one fails. */
export class Attempt<Handle> {
  readonly session: Session<Handle>
  readonly results: BeatResult[] = []
  readonly #beats: Beat<Handle>[]

  constructor(definition: GameDefinition<Handle>, variant: Variant, beats: Beat<Handle>[]) {
    this.session = new Session(definition, variant)
    this.#beats = beats
  }

  get failed(): boolean {
    return this.results.at(-1)?.state === 'failed'
  }

  /** `prepare` sees the run before any of the game's code has. */
  boot(prepare?: (run: Run) => void): Promise<Outcome> {
    return this.#record(0, BOOT, '', (listen) =>
      this.session.boot((run) => {
        void listen(run)
        prepare?.(run)
      }),
    )
  }

  play(index: number): Promise<Outcome> {
    const beat = this.#beats[index]
    const { session } = this
    return this.#record(index + 1, beat.name, beat.stack, (listen) =>
      session.watch(() => Promise.race([listen(session.run!), playBeat(session, beat)])),
    )
  }

  /** `listen` gives a promise that rejects at the first error that no `catch` may undo. */
  async #record(
    turn: number,
    name: string,
    stack: string,
    work: (listen: (run: Run) => Promise<never>) => Promise<void>,
  ): Promise<Outcome> {
    const from = this.session.run?.time ?? 0
    const bypasses = new Set<Bypass>()
    const thrown: Error[] = []
    const listen = (run: Run) => {
      const doomed = new Promise<never>((_, reject) => {
        run.onBypass = (kind) => bypasses.add(kind)
        run.onError = (error) => {
          if (!isFatal(error)) return void thrown.push(error)
          run.end(error)
          reject(error)
        }
      })
      doomed.catch(() => {})
      return doomed
    }

    let error: Error | undefined
    try {
      if (this.failed || this.results.length !== turn)
        throw new Error(`${show(name)} is out of turn: beats play once, in order, after one boot.`)
      await work(listen)
    } catch (caught) {
      error = this.#explain(toError(caught), thrown, stack)
    }
    const to = this.session.run?.time ?? 0
    const result: BeatResult = { name, state: error ? 'failed' : 'passed', from, to, bypasses: [...bypasses] }
    if (error) result.failure = { reason: reasonOf(error), message: error.message, place: placeOf(error) }
    this.results.push(result)
    return { result, error }
  }

  #explain(error: Error, thrown: Error[], stack: string): Error {
    const { run } = this.session
    if (!run) return error
    if (run.activity) run.activity.abandoned = true
    run.end(explain(error, run))
    const dropped = thrown.filter((other) => other !== error && !error.message.includes(reasonOf(other)))
    const lines = dropped.slice(-3).map((other) => `caught and dropped earlier: ${reasonOf(other)}`)
    const users = (text?: string) => framesOf(text).filter((frame) => !isOurs(frame))
    const own = users(error.stack?.replace(error.message, ''))
    reword(error, [error.message, ...lines].join('\n  '), own.length > 0 ? own : users(stack))
    return error
  }
}

function placeOf({ stack, message }: Error): string | undefined {
  const [frame] = framesOf(stack?.replace(message, ''))
  return frame && /(?:\(|at (?:async )?)(?:file:\/\/)?([^()]+:\d+):\d+\)?$/.exec(frame)?.[1]
}
