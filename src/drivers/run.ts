import { createNanoEvents } from 'nanoevents'
import type { Page, View } from '../page/page.ts'
import { sourceOf } from '../text/wording.ts'
import type { Activity } from './activity.ts'
import type { Bypass, RunEvents } from './events.ts'
import { Failure, finalFailure, toFailure } from './failure.ts'
import type { Game, GameDefinition } from './game.ts'
import { Hands } from './hands.ts'
import { summaryOf } from './log-summary.ts'
import { RunLog } from './log.ts'
import { Measures } from './measures.ts'
import { ticksIn, type Span } from './span.ts'
import { Motions } from './velocity/motions.ts'

const CLOSED = 'The game has been closed.'

export interface WaitOptions {
  /** Gives up after this long. Without it, the wait ends at the cap of its activity or its beat. */
  atMost?: Span
  /** Words what is awaited, for the failure at the activity's cap. */
  waitingFor?: () => string
}

/** One open game, as the drivers and actions see it. */
export class Run {
  readonly definition: GameDefinition<any>
  readonly fps: number
  readonly events = createNanoEvents<RunEvents>()
  readonly log = new RunLog(() => this.ticks / this.fps)
  readonly hands = new Hands(this)
  readonly measures = new Measures()
  readonly motions = new Motions(this)
  game!: Game<any>
  handle: unknown
  /** The driver or action that is ticking. */
  activity: Activity | undefined
  /** How many hooks of the definition are being awaited. Each may start an activity inside the one that called it. */
  hooks = 0
  /** Whether the `achieves` of the beat that is playing holds. */
  isGoalMet: (() => boolean) | undefined
  /** Whether the player begins, and plays on, while a slow network still has files on their way. */
  isInHurry = false
  readonly #navigate: (url: URL) => Promise<void>
  #page: Page
  #frame = 0
  #ticks = 0
  #excused = 0
  #isInInterlude = false
  #interruption: (() => Promise<void>) | undefined
  #lastLiveFrame = 0
  #state: 'loading' | 'ready' | 'closed' = 'loading'
  #ended: Failure | undefined
  #guard: string | undefined
  #renders = 0
  #ticking: Promise<void> | undefined

  /** `navigate` follows the game to a page that it has asked for. */
  constructor(definition: GameDefinition<any>, page: Page, navigate: (url: URL) => Promise<void>) {
    this.definition = definition
    this.fps = page.options.fps
    this.#page = page
    this.#navigate = navigate
  }

  get page(): Page {
    return this.#page
  }

  /** The walkthrough's clock, in ticks. It leaves out interludes, so that no action loses patience over one. */
  get frame(): number {
    return this.#frame
  }

  get time(): number {
    return this.#frame / this.fps
  }

  /** Every tick so far, by which the log, the tape, the results and the trace go. Without an interlude it is `frame`. */
  get ticks(): number {
    return this.#ticks
  }

  /** The ticks that count against a cap. */
  get countedTicks(): number {
    return this.#frame - this.#excused
  }

  get isInInterlude(): boolean {
    return this.#isInInterlude
  }

  /** The latest tick on which the game rendered or asked for a frame. */
  get lastLiveFrame(): number {
    return this.#lastLiveFrame
  }

  get view(): View {
    const { view } = this.#page.renders
    if (!view) throw new Error('The game has not rendered a scene yet.')
    return view
  }

  get closed(): boolean {
    return this.#state === 'closed'
  }

  /** Why the game can be driven no further. */
  get ended(): Failure | undefined {
    return this.#ended
  }

  /** From now on, every tick and input throws the first failure given here. */
  end(failure: Failure): void {
    this.#ended ??= failure
  }

  /** Goes on in the page that `open` gives, which is loading until `markReady`. */
  async replacePage(open: () => Promise<Page>): Promise<void> {
    this.events.emit('leave')
    this.#state = 'loading'
    this.#page = await open()
    this.measures.forgetControls()
  }

  markReady(): void {
    if (this.#state !== 'loading') return
    this.#state = 'ready'
    this.events.emit('ready')
  }

  close(): void {
    this.#state = 'closed'
    this.#ended = new Failure('closed', CLOSED)
    this.events.emit('close')
  }

  ticksIn(span: Span): number {
    return ticksIn(span, this.fps)
  }

  /** One tick, then the checks. The only way that game time passes. */
  async step(): Promise<void> {
    if (this.#ended) throw this.#ended
    // A hook that wakes in the middle of a tick may ask for one of its own.
    while (this.#ticking) await this.#ticking
    this.activity?.beforeTick()
    this.#frame++
    this.#ticks++
    const page = this.#page
    try {
      await (this.#ticking = page.tick())
    } finally {
      this.#ticking = undefined
    }
    if (this.#ended) throw this.#ended
    if (page.wantsFrame || page.renders.count !== this.#renders) this.#lastLiveFrame = this.#frame
    this.#renders = page.renders.count
    this.judgeFaults()
    if (page.navigation) await this.#navigate(page.navigation)
    this.events.emit(this.#state !== 'ready' ? 'loadingTick' : this.#isInInterlude ? 'interludeTick' : 'tick')
    const interruption = this.#interruption
    this.#interruption = undefined
    if (interruption) await this.interlude(interruption)
  }

  /** Takes one tick off what counts against the caps. */
  excuseTick(): void {
    this.#excused++
  }

  /** For a listener of `tick`: has `work` done as an interlude, before whatever asked for this tick goes on. */
  interrupt(work: () => Promise<void>): void {
    this.#interruption = work
  }

  /**
   * Sets the activity aside, and does `work`, which may tick and start activities of its own. Then it turns the
   * walkthrough's clock back, to one tick later than it was: whatever follows the body from tick to tick sees a gap.
   */
  async interlude(work: () => Promise<void>): Promise<void> {
    const { activity, measures, frame, lastLiveFrame } = this
    const [excused, look] = [this.#excused, measures.look]
    this.activity = measures.look = undefined
    this.#isInInterlude = true
    try {
      await work()
    } finally {
      const after = Math.min(this.#frame, frame + 1)
      this.#lastLiveFrame = Math.max(lastLiveFrame, this.#lastLiveFrame - (this.#frame - after))
      this.#excused = excused + after - frame
      this.#frame = after
      this.#isInInterlude = false
      this.activity = activity
      Object.assign(measures, { look, surroundings: undefined })
    }
  }

  /** Ticks until `condition` gives something truthy, and returns that. Once `atMost` is up, it returns what it last gave. */
  async until<T>(condition: () => T, { atMost, waitingFor }: WaitOptions = {}): Promise<T> {
    const { activity } = this
    const progress = activity?.progress
    if (activity && waitingFor) activity.progress = waitingFor
    let value = condition()
    for (let left = atMost === undefined ? Infinity : this.ticksIn(atMost); !value && left > 0; left--) {
      await this.step()
      value = condition()
    }
    if (activity && waitingFor) activity.progress = progress
    return value
  }

  /** Calls a predicate of the user's. A promise is truthy, so it is refused. */
  ask<T>(name: string, predicate: () => T): T {
    const value = predicate()
    if (typeof (value as PromiseLike<unknown> | undefined)?.then !== 'function') return value
    Promise.resolve(value).catch(() => {})
    throw new Error(
      `${name} returned a promise, which would always count as true. It must not be async: ${sourceOf(predicate)}`,
    )
  }

  /** Shows the page's new faults to the health checks, which throw for those that fail the run. */
  judgeFaults(): void {
    for (const fault of this.#page.takeFaults()) this.events.emit('fault', fault)
  }

  /** Runs a guard, which may only look. */
  guarding<T>(name: string, guard: () => T): T {
    this.#guard = name
    try {
      return guard()
    } finally {
      this.#guard = undefined
    }
  }

  /** Throws unless the game may be changed now, by `what`. */
  allow(what: string): void {
    if (this.#ended) throw this.#ended
    if (!this.#guard) return
    const failure = finalFailure(
      'misuse',
      `${this.#guard} called ${what}, but a guard may not tick, pose or send input.`,
    )
    this.events.emit('failure', failure)
    throw failure
  }

  bypass(kind: Bypass, label: string): void {
    this.allow(`game.${kind}`)
    this.log.write('action', { type: kind, text: `${kind} ${label}` })
    this.events.emit('bypass', kind)
  }

  /** Runs a driver that takes no time, and explains what it throws. */
  look<T>(read: () => T): T {
    if (this.closed) throw new Error(CLOSED)
    try {
      return read()
    } catch (thrown) {
      throw this.activity || this.#guard ? thrown : this.explain(thrown)
    }
  }

  /** What was thrown, as a failure that knows how the run stood when it was first explained. */
  explain(thrown: unknown): Failure {
    const failure = toFailure(thrown)
    if (failure.facts.moment) return failure
    const moment = {
      log: summaryOf(this.log.entries()),
      remarks: this.#page.remarks(),
      time: this.#ticks / this.fps,
      tick: this.#ticks,
    }
    return failure.add({ moment })
  }
}
