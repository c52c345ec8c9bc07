import { playBeat } from '../../beats/guards.ts'
import { BOOT, type BeatResult } from '../../beats/results.ts'
import type { Beat } from '../../beats/script.ts'
import { finalFailure, toFailure, type Failure } from '../../drivers/failure.ts'
import type { Run } from '../../drivers/run.ts'
import type { Play } from '../../session/play.ts'
import type { Session } from '../../session/session.ts'
import { seconds } from '../../text/wording.ts'
import type { Step } from '../steps.ts'

/** The failures of health checks that no player is to blame for. */
const FAULTS = new Set(
  [
    ['game-error', 'logged-error', 'missing-file', 'shader', 'not-finite', 'drawn-nan'],
    ['runaway', 'hang', 'endless-loop', 'endless-fall'],
  ].flat(),
)
/** After these the run shows nothing more of the game. */
const DEAD_ENDS = new Set(['not-modelled', 'navigation', 'closed'])

/** In seconds: how long a beat may go on after it has been told to stop. */
const STUBBORN = 10

/** Runs a playthrough's `beforeEach` and `afterEach` hooks round one beat. */
export type Around = <T>(work: () => Promise<T>) => Promise<T>

/** A game on which, unlike in a playthrough, play goes on after a failure. */
export class Stage {
  readonly session: Session<unknown>
  readonly beats: Beat<unknown>[]
  /** For a trace. */
  readonly results: BeatResult[] = []
  /** What each beat's `before` gave. */
  readonly befores = new Map<number, unknown>()
  /** A health check has failed. */
  fault: Failure | undefined
  /** The run cannot go on, through no fault of the game's. */
  deadEnd: Failure | undefined
  isLost = false

  readonly #around: Around

  constructor(session: Session<unknown>, beats: Beat<unknown>[], around: Around) {
    this.session = session
    this.beats = beats
    this.#around = around
  }

  get run(): Run {
    return this.session.run!
  }

  get play(): Play {
    return this.session.play
  }

  get isOver(): boolean {
    return Boolean(this.fault || this.deadEnd || this.isLost)
  }

  /** Boots, and plays so many beats as the walkthrough does. It throws if one fails. */
  async returnTo(after: number, prepare?: (run: Run) => void, atStop?: () => unknown): Promise<void> {
    const { session } = this
    await this.#around(() => session.boot(prepare))
    this.#note(BOOT, 0)
    await atStop?.()
    for (const [index, beat] of this.beats.slice(0, after).entries()) {
      const { before } = beat.guards
      const noteBefore = (play: Play) => this.befores.set(index, before!(play)).get(index)
      const guards = before ? { ...beat.guards, before: noteBefore } : beat.guards
      await this.turn(beat.name, () =>
        session.watch(async () => {
          await playBeat(session, { ...beat, guards })
          await session.health.afterBeat()
        }),
      )
      await atStop?.()
    }
  }

  /** From now on, failures are sorted and the definition's `lost` is heeded. */
  leave(): void {
    const { run } = this
    run.events.on('failure', (failure) => this.#sort(failure))
    if (!run.definition.lost) return
    run.events.on('tick', () => {
      if (this.isLost) return
      this.isLost = this.askLost() === true
      if (this.isLost) throw finalFailure('lost', 'the game is lost')
    })
  }

  /** Gives what the definition's `lost` throws, as it may in a menu, where what it reads is not there yet. */
  askLost(): boolean | Failure {
    const { run } = this
    try {
      return Boolean(run.guarding('`lost`', () => run.ask('`lost`', () => run.definition.lost?.(run.game))))
    } catch (thrown) {
      return toFailure(thrown)
    }
  }

  /** One line of the trace's list of beats. */
  async turn<T>(name: string, work: () => Promise<T>): Promise<T> {
    const { run } = this
    const from = run.ticks / run.fps
    run.events.emit('beatStart', name)
    const result = await this.#around(work)
    run.events.emit('beatEnd')
    this.#note(name, from)
    return result
  }

  /** Gives what `work` failed with, if it did, or that it took more than `limit` seconds. `givesUp` may end it sooner. */
  async attempt(limit: number, work: () => unknown, givesUp?: () => boolean): Promise<Failure | undefined> {
    const { run, session } = this
    const began = run.time
    let endedAt: number | undefined
    const stopTiming = run.events.on('tick', () => {
      if (run.time - began <= limit && !givesUp?.()) return
      endedAt ??= run.time
      const progress = run.activity?.progress ? `: ${run.activity.progress()}` : ''
      const failure = finalFailure('cap', `not done after ${seconds(run.time - began)}${progress}`)
      // A beat may catch that, and try again for ever.
      if (run.time - endedAt > STUBBORN) run.end(failure)
      throw failure
    })
    try {
      await session.watch(async () => {
        await work()
        await session.conclude('beat')
      })
      return undefined
    } catch (thrown) {
      const failure = toFailure(thrown)
      this.#sort(failure)
      if (run.ended && !this.fault) this.deadEnd ??= run.ended
      if (!run.ended) run.hands.letGo()
      return failure
    } finally {
      stopTiming()
    }
  }

  take([call, ...args]: Step, limit: number, givesUp?: () => boolean): Promise<Failure | undefined> {
    const owner = call === 'tick' ? this.play.game : this.play.player
    return this.attempt(limit, () => Reflect.apply(Reflect.get(owner, call), owner, args), givesUp)
  }

  /** Lets time pass with no key held. */
  async wait(time: number, until: () => unknown = () => false): Promise<void> {
    const { run } = this
    const last = run.time + time
    if (this.fault || this.deadEnd) return
    await this.attempt(time + 1, () => run.game.tickUntil(() => until() || run.time >= last, { cap: `${time + 1}s` }))
  }

  #sort(failure: Failure) {
    const { kind } = failure.facts
    if (this.fault || this.deadEnd) return
    if (FAULTS.has(kind) && !(kind === 'endless-fall' && this.isLost)) this.fault = failure
    if (DEAD_ENDS.has(kind)) this.deadEnd = failure
    if (this.fault || this.deadEnd) this.run.end(failure)
  }

  #note(name: string, from: number) {
    this.results.push({ name, state: 'passed', from, to: this.run.ticks / this.run.fps, bypasses: [] })
  }
}
