import type { Bypass } from '../drivers/events.ts'
import { toFailure, type Failure } from '../drivers/failure.ts'
import type { GameDefinition } from '../drivers/game.ts'
import type { Run } from '../drivers/run.ts'
import { framesOf, usersFrames } from '../drivers/stack.ts'
import type { Host, Variant } from '../session/host.ts'
import { Session } from '../session/session.ts'
import { show } from '../text/wording.ts'
import { playBeat } from './guards.ts'
import { BOOT, type BeatResult } from './results.ts'
import type { Beat } from './script.ts'

export interface Outcome {
  result: BeatResult
  failure?: Failure
}

/** What the run has told of the boot, or of the beat that is playing. */
interface Turn {
  bypasses: Set<Bypass>
  notices: string[]
  /** Failures that the beat may have caught. */
  thrown: Failure[]
  /** Fails the turn, whatever the user's code goes on to do. */
  doom?: (failure: Failure) => void
}

const MOST_DROPPED = 3

const newTurn = (): Turn => ({ bypasses: new Set(), notices: [], thrown: [] })

/** One boot, then the beats in order, each once, until one fails. */
export class Attempt<Handle> {
  readonly session: Session<Handle>
  readonly results: BeatResult[] = []
  readonly #beats: Beat<Handle>[]
  readonly #noticed = new Set<string>()
  #turn = newTurn()

  constructor(definition: GameDefinition<Handle>, variant: Variant, beats: Beat<Handle>[], host: Host) {
    this.session = new Session(definition, variant, host)
    this.#beats = beats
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
    await playBeat(session, beat)
    await session.health.afterBeat()
    session.run!.events.emit('beatEnd')
  }

  #listen(run: Run) {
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
    const from = this.session.run?.time ?? 0
    const turn = (this.#turn = newTurn())
    let failure: Failure | undefined
    try {
      if (this.failed || this.results.length !== position)
        throw new Error(`${show(name)} is out of turn: beats play once, in order, after one boot.`)
      await work()
    } catch (thrown) {
      failure = this.#explain(toFailure(thrown), stack)
    }
    const to = this.session.run?.time ?? 0
    const result: BeatResult = { name, state: failure ? 'failed' : 'passed', from, to, bypasses: [...turn.bypasses] }
    if (turn.notices.length > 0) result.notices = turn.notices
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
    return failure.add({
      dropped: others.slice(-MOST_DROPPED).map(({ reason }) => reason),
      frames: own.length > 0 ? own : usersFrames(framesOf(stack)),
    })
  }
}
