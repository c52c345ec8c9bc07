import { endTask } from '../page/clock/drain.ts'
import { CapError, explain, fatal, framesOf, isFatal, isOurs, reasonOf, reword, toError } from './failure.ts'
import type { Run } from './run.ts'
import type { Span } from './span.ts'
import { seconds } from '../text/wording.ts'

export interface ActivityOptions {
  /** The call as the user wrote it: 'player.walkTo'. */
  call: string
  /** The most game time that it may take. */
  cap?: Span
  /** It acts on the world, so a game that has stopped asking for frames fails it. */
  needsFrames?: boolean
}

/** A game that for this long neither renders nor asks for a frame has stopped. */
const STALL = '1s'

/** A call of the user's that ticks. There is one at a time. */
export class Activity {
  readonly call: string
  /** What it is doing, outermost first: 'pour into "stove"', 'walk to "stove"'. */
  readonly trail: string[] = []
  /** Says how far it has come, for the error at the cap: '2.4 away, at (1, 0, 3)'. */
  progress: (() => string) | undefined
  done: Promise<unknown> | undefined
  /** Rejects the user's promise from outside, when a hang has been cut short and the body will never return. */
  abort: ((error: Error) => void) | undefined
  /** Its beat or test is over and has failed for it, so its own error would only be noise. */
  abandoned = false
  /** How many hooks were being awaited when it began. */
  readonly depth: number
  readonly #origin = new Error()
  readonly #run: Run
  readonly #began: number
  #cap = Infinity
  #stall = Infinity

  constructor(run: Run, call: string) {
    this.#run = run
    this.call = call
    this.depth = run.hooks
    this.#began = run.frame
  }

  /** The user's frames of the stack, from where the call was made. */
  get frames(): string[] {
    return framesOf(this.#origin.stack).filter((frame) => !isOurs(frame))
  }

  limit({ cap, needsFrames }: ActivityOptions): void {
    if (cap !== undefined) this.#cap = this.#run.ticksIn(cap)
    if (needsFrames) this.#stall = this.#run.ticksIn(STALL)
  }

  beforeTick(): void {
    const { frame, fps, lastLiveFrame } = this.#run
    if (frame - Math.max(lastLiveFrame, this.#began) >= this.#stall) throw this.#stalled()
    if (frame - this.#began < this.#cap) return
    const progress = this.progress ? `: ${this.progress()}` : ''
    throw new CapError(`not done after ${seconds(this.#cap / fps)}, its cap${progress}`)
  }

  /** The error to give if the game ran no frame at all for this activity. */
  stallAtEnd(): Error | undefined {
    const { frame, lastLiveFrame } = this.#run
    return this.#stall < Infinity && frame > this.#began && lastLiveFrame < this.#began ? this.#stalled() : undefined
  }

  #stalled(): Error {
    const since = seconds(this.#run.lastLiveFrame / this.#run.fps)
    return fatal(new Error(`the game has stopped asking for animation frames; its last was at ${since}`))
  }
}

/**
 * Runs a driver or an action for the user. Return its promise as it is, with no `async` function in between, so that
 * a forgotten `await` is traced to the user's line.
 */
export function perform<T>(run: Run, options: ActivityOptions, body: (activity: Activity) => Promise<T>): Promise<T> {
  const activity = new Activity(run, options.call)

  const outer = run.activity

  async function attempt() {
    try {
      run.allow(options.call)
      if (outer && outer.depth >= run.hooks) {
        const overlap = `${options.call} began while ${outer.call} was still going. Is an await missing?`
        throw fatal(new Error(overlap))
      }
      run.activity = activity
      activity.limit(options)
      // The backstop ends an endless loop by dropping the stack and the microtasks, which must not be the test's.
      await endTask()
      const result = await body(activity)
      const stall = activity.stallAtEnd()
      if (stall) throw stall
      return result
    } catch (thrown) {
      // A loop that catches and tries again must not starve the event loop.
      if (thrown === run.ended) await endTask()
      throw failed(toError(thrown))
    } finally {
      if (run.activity === activity) run.activity = outer
    }
  }

  function failed(thrown: Error) {
    if (thrown === run.ended) return thrown
    const error = isFatal(thrown) ? thrown : (activity.stallAtEnd() ?? thrown)
    if (reasonOf(error) === error.message) {
      // A predicate of the user's may have thrown. Its frames end where ours begin.
      const all = framesOf(error.stack)
      const own = all.slice(0, Math.max(0, all.findIndex(isOurs)))
      const heading = activity.trail.join(' › ') || options.call
      reword(error, `${heading}: ${error.message}`, [...own, ...activity.frames])
    }
    explain(error, run)
    run.onError?.(error)
    return error
  }

  return (activity.done = new Promise<T>((resolve, reject) => {
    activity.abort = reject
    const ended = run.onActivity?.()
    attempt()
      .finally(ended)
      .then(resolve, (error) => activity.abandoned || reject(error))
  }))
}

/** Names a part of the current activity. An error leaves the name in place, so the failure says where it was. */
export async function during<T>(run: Run, label: string, body: () => Promise<T>): Promise<T> {
  const activity = run.activity
  const depth = activity?.trail.push(label) ?? 0
  const progress = activity?.progress
  const result = await body()
  if (activity) {
    activity.trail.length = depth - 1
    activity.progress = progress
  }
  return result
}
