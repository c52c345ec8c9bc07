import type { Bypass } from '../drivers/events.ts'
import { toFailure, type Failure } from '../drivers/failure.ts'
import type { GameDefinition } from '../drivers/game.ts'
import { changesBetween, hudOf, type HudLine } from '../drivers/hud.ts'
import type { Run } from '../drivers/run.ts'
import { framesOf, usersFrames } from '../drivers/stack.ts'
import type { Host, Variant } from '../session/host.ts'
import { Session } from '../session/session.ts'
import { show } from '../text/wording.ts'
import { playBeat } from './guards.ts'
import { BOOT, type BeatResult } from './results.ts'
import type { Beat } from './script.ts'

/** What a playthrough needs of the process and of the test runner. */
export interface BeatHost extends Host {
  /** How many assertions have been made so far. Only its rises matter. */
  countAssertions(): number
}

export interface Outcome {
  result: BeatResult
  failure?: Failure
}

/** What the run has told of the boot, or of the beat that is playing. */
interface Turn {
  bypasses: Set<Bypass>
  notices: string[]
  /** It has had a verb, and no proof since. */
  isUnproved: boolean
  /** What the page showed as the beat began. */
  hud?: HudLine[]
  /** The game time at which it passed. */
  passedAt?: number
  /** Failures that the beat may have caught. */
  thrown: Failure[]
  /** Fails the turn, whatever the user's code goes on to do. */
  doom?: (failure: Failure) => void
}

const MOST_DROPPED = 3
const MOST_SUSPECTS = 5

const newTurn = (): Turn => ({ bypasses: new Set(), notices: [], isUnproved: false, thrown: [] })

/** One boot, then the beats in order, each once, until one fails. */
export class Attempt<Handle> {
  readonly session: Session<Handle>
  readonly results: BeatResult[] = []
  readonly #beats: Beat<Handle>[]
  readonly #noticed = new Set<string>()
  readonly #host: BeatHost
  #turn = newTurn()
  #assertions = 0

  constructor(definition: GameDefinition<Handle>, variant: Variant, beats: Beat<Handle>[], host: BeatHost) {
    this.session = new Session(definition, variant, host)
    this.#beats = beats
    this.#host = host
  }

  /** In seconds, as the log has them. */
  get #now(): number {
    const { run } = this.session
    return run ? run.ticks / run.fps : 0
  }

  get failed(): boolean {
    return this.results.at(-1)?.state === 'failed'
  }

  /** `prepare` sees the run before any of the game's code has. */
  boot(prepare?: (run: Run) => void): Promise<Outcome> {
    return this.#record(0, { name: BOOT, stack: '' }, () =>
      this.session.boot((run) => {
        this.#listen(run)
        prepare?.(run)
      }),
    )
  }

  play(index: number): Promise<Outcome> {
    const beat = this.#beats[index]
    return this.#record(index + 1, beat, () => {
      const doomed = new Promise<never>((_, reject) => (this.#turn.doom = reject))
      return this.session.watch(() => Promise.race([doomed, this.#play(beat)]))
    })
  }

  async #play(beat: Beat<Handle>) {
    const { session } = this
    const run = session.run!
    this.#assertions = this.#host.countAssertions()
    if (!run.closed) this.#turn.hud = hudOf(run.page)
    run.events.emit('beatStart', beat.name)
    await playBeat(session, beat)
    this.#noteAssertions(run)
    await session.disturbed?.afterBeat()
    await session.health.afterBeat()
    this.#turn.passedAt = this.#now
    run.events.emit('beatEnd')
    if (beat === this.#beats.at(-1)) await session.playEpilogue()
  }

  /** An `expect` is a proof. It matters only whether one came before or after an activity, so that is when to look. */
  #noteAssertions(run: Run) {
    const count = this.#host.countAssertions()
    if (count > this.#assertions) run.events.emit('proof')
    this.#assertions = count
  }

  #listen(run: Run) {
    run.events.on('activityStart', () => this.#noteAssertions(run))
    // One that a guard or a hook makes during a verb comes before the verb's effect.
    run.events.on('activityEnd', () => (this.#assertions = this.#host.countAssertions()))
    run.events.on('verb', () => run.isInInterlude || (this.#turn.isUnproved = true))
    run.events.on('proof', () => run.isInInterlude || (this.#turn.isUnproved = false))
    run.events.on('bypass', (kind) => this.#turn.bypasses.add(kind))
    run.events.on('notice', (text) => {
      if (!this.#noticed.has(text)) this.#turn.notices.push(text)
      this.#noticed.add(text)
    })
    run.events.on('failure', (failure) => {
      if (!failure.facts.isFinal) return void this.#turn.thrown.push(failure)
      run.end(failure)
      this.#turn.doom?.(failure)
    })
  }

  async #record(
    position: number,
    { name, stack }: { name: string; stack: string },
    work: () => Promise<void>,
  ): Promise<Outcome> {
    const from = this.#now
    const turn = (this.#turn = newTurn())
    let failure: Failure | undefined
    try {
      if (this.failed || this.results.length !== position)
        throw new Error(`${show(name)} is out of turn: beats play once, in order, after one boot.`)
      await work()
    } catch (thrown) {
      failure = this.#explain(toFailure(thrown), stack)
    }
    const now = this.#now
    const to = failure ? now : (turn.passedAt ?? now)
    const result: BeatResult = { name, state: failure ? 'failed' : 'passed', from, to, bypasses: [...turn.bypasses] }
    if (turn.notices.length > 0) result.notices = turn.notices
    if (turn.isUnproved && !failure) result.unproved = true
    if (failure) {
      const { facts, reason, message, place } = failure
      result.failure = { kind: facts.kind, subject: facts.subject, reason, message, place }
    }
    this.results.push(result)
    return { result, failure }
  }

  /** `stack` is where the beat was declared, for a failure that no line of the user's led to. */
  #explain(failure: Failure, stack: string): Failure {
    const { run } = this.session
    if (!run) return failure
    if (run.activity) run.activity.abandoned = true
    run.end(run.explain(failure))
    const others = this.#turn.thrown.filter((other) => other !== failure && other !== failure.cause)
    const own = usersFrames(failure.facts.frames)
    const unproved = this.results.filter((result) => result.unproved)
    const { hud } = this.#turn
    return failure.add({
      disturbance: this.session.disturbed?.facts,
      hudChanges: hud && !run.closed ? changesBetween(hud, hudOf(run.page)) : undefined,
      suspects: unproved.slice(-MOST_SUSPECTS).map(({ name }) => name),
      dropped: others.slice(-MOST_DROPPED).map(({ reason }) => reason),
      frames: own.length > 0 ? own : usersFrames(framesOf(stack)),
    })
  }
}
