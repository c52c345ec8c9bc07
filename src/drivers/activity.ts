import { seconds } from '../text/wording.ts'
import { finalFailure, toFailure, type Failure } from './failure.ts'
import type { Run } from './run.ts'
import type { Span } from './span.ts'
import { framesOf, isOurs, usersFrames } from './stack.ts'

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
  /** Says how far it has come, for the failure at the cap: '2.4 away, at (1, 0, 3)'. */
  progress: (() => string) | undefined
  done: Promise<unknown> | undefined
  /** Rejects the user's promise from outside, when a hang has been cut short and the body will never return. */
  abort: ((failure: Failure) => void) | undefined
  /** Its beat or test is over and has failed for it, so its own error would only be noise. */
  abandoned = false
  /** How many hooks were being awaited when it began. */
  readonly depth: number
  /** The tick after which it began. */
  readonly began: number
  readonly #countedBefore: number
  readonly #origin = new Error()
  readonly #run: Run
  #cap = Infinity
  #stall = Infinity
  #excusedUntil: number

  constructor(run: Run, call: string) {
    this.#run = run
    this.call = call
    this.depth = run.hooks
    this.began = this.#excusedUntil = run.frame
    this.#countedBefore = run.countedTicks
  }

  /** The user's frames of the stack, from where the call was made. */
  get frames(): string[] {
    return usersFrames(framesOf(this.#origin.stack))
  }

  /** Whether it acts on the world, as against the page or the raw devices. */
  get isInWorld(): boolean {
    return this.#stall < Infinity
  }

  limit({ cap, needsFrames }: ActivityOptions): void {
    if (cap !== undefined) this.#cap = this.#run.ticksIn(cap)
    if (needsFrames) this.#stall = this.#run.ticksIn(STALL)
  }

  /** The ticks so far have not needed the game's frames, so they do not count toward a stall. */
  excuseStall(): void {
    this.#excusedUntil = this.#run.frame
  }

  beforeTick(): void {
    const { frame, fps, lastLiveFrame, countedTicks } = this.#run
    if (frame - Math.max(lastLiveFrame, this.#excusedUntil) >= this.#stall) throw this.#stalled()
    if (countedTicks - this.#countedBefore < this.#cap) return
    const progress = this.progress ? `: ${this.progress()}` : ''
    throw finalFailure('cap', `not done after ${seconds(this.#cap / fps)}, its cap${progress}`)
  }

  /** The failure to give if the game ran no frame at all for this activity. */
  stallAtEnd(): Failure | undefined {
    const { frame, lastLiveFrame } = this.#run
    return this.isInWorld && frame > this.began && lastLiveFrame < this.began ? this.#stalled() : undefined
  }

  #stalled(): Failure {
    const since = seconds(this.#run.lastLiveFrame / this.#run.fps)
    return finalFailure('dead-loop', `the game has stopped asking for animation frames; its last was at ${since}`)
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
      if (outer && outer.depth >= run.hooks)
        throw finalFailure('misuse', `${options.call} began while ${outer.call} was still going. Is an await missing?`)
      run.activity = activity
      activity.limit(options)
      // The backstop ends an endless loop by dropping the stack and the microtasks, which must not be the test's.
      await run.page.endTask()
      const result = await body(activity)
      const stall = activity.stallAtEnd()
      if (stall) throw stall
      return result
    } catch (thrown) {
      if (thrown !== run.ended) throw failed(toFailure(thrown))
      // A loop that catches and tries again must not starve the event loop.
      await run.page.endTask()
      throw thrown
    } finally {
      if (run.activity === activity) run.activity = outer
    }
  }

  function failed(thrown: Failure) {
    const failure = thrown.facts.isFinal ? thrown : (activity.stallAtEnd() ?? thrown)
    const { moment, frames } = failure.facts
    if (!moment) {
      // A predicate of the user's may have thrown. Its frames end where ours begin.
      const own = frames.slice(0, Math.max(0, frames.findIndex(isOurs)))
      const trail = activity.trail.length > 0 ? [...activity.trail] : [options.call]
      run.explain(failure.add({ trail, frames: [...own, ...activity.frames] }))
    }
    run.events.emit('failure', failure)
    return failure
  }

  return (activity.done = new Promise<T>((resolve, reject) => {
    activity.abort = reject
    run.events.emit('activityStart', activity)
    attempt()
      .finally(() => run.events.emit('activityEnd', activity))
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
