import type { Vector3 } from 'three'
import type { View } from '../page/gl/index.ts'
import type { Page } from '../page/headless.ts'
import type { Activity } from './activity.ts'
import { CapError, explain, failureOf, fatal, textOfFault, toError } from './failure.ts'
import type { Game, GameDefinition } from './game.ts'
import { RunLog } from './log.ts'
import { ticksIn, type Span } from './span.ts'
import { seconds, sourceOf } from '../text/wording.ts'

/** The ways past the input path. */
export type Bypass = 'goTo' | 'pose' | 'shortcut'

/** What the player is trying to do, for the map of a trace. */
export interface Intent {
  target?: Vector3
  route?: Vector3[]
  blocker?: { label: string; position: Vector3 }
}

const CLOSED = 'The game has been closed.'

/** One open game, as the drivers and actions see it. */
export class Run {
  readonly definition: GameDefinition<any>
  readonly fps: number
  readonly log = new RunLog(() => this.time)
  /** Replaced when the page loads again. */
  page: Page
  game!: Game<any>
  handle: unknown
  frame = 0
  closed = false
  /** The latest tick on which the game rendered or asked for a frame. */
  lastLiveFrame = 0
  /** The driver or action that is ticking. */
  activity: Activity | undefined
  /** How many hooks of the definition are being awaited. Each may start an activity inside the one that called it. */
  hooks = 0
  intent: Intent = {}
  /** Called after each tick. One that throws fails the tick. */
  readonly watchers = new Set<() => void>()
  /** Called after each tick, before the watchers. The game waits for a promise that it returns. */
  onTick: (() => Promise<void> | undefined) | undefined
  /** Told of each error of a driver or action, which the test may yet catch and drop. */
  onError: ((error: Error) => void) | undefined
  /** Called as an activity begins, and what it returns as the activity ends. */
  onActivity: (() => () => void) | undefined
  onBypass: ((kind: Bypass) => void) | undefined
  /** Follows the page to `page.navigation`. */
  onNavigation: (() => Promise<void>) | undefined
  #ended: Error | undefined
  #guard: string | undefined
  #renders = 0
  #ticking: Promise<void> | undefined

  constructor(definition: GameDefinition<any>, page: Page) {
    this.definition = definition
    this.page = page
    this.fps = page.options.fps
  }

  get time(): number {
    return this.frame / this.fps
  }

  get view(): View {
    const { view } = this.page.renders
    if (!view) throw new Error('The game has not rendered a scene yet.')
    return view
  }

  /** Why the game can be driven no further. */
  get ended(): Error | undefined {
    return this.#ended
  }

  /** From now on, every tick and input throws the first error given here. */
  end(error: Error): void {
    this.#ended ??= error
  }

  close(): void {
    this.closed = true
    this.#ended = new Error(CLOSED)
    this.watchers.clear()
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
    this.frame++
    const { page } = this
    try {
      await (this.#ticking = page.tick())
    } finally {
      this.#ticking = undefined
    }
    if (this.#ended) throw this.#ended
    if (page.frames.wanted || page.renders.count !== this.#renders) this.lastLiveFrame = this.frame
    this.#renders = page.renders.count
    if (page.faults.uncaught.length > 0) this.throwFaults()
    if (page.navigation) await this.onNavigation?.()
    const pause = this.onTick?.()
    if (pause) await pause
    for (const watch of this.watchers) watch()
  }

  /** Ticks until `condition` gives something truthy. `failure` words the error at the cap: 'the door did not open'. */
  async until<T>(condition: () => T, cap: Span, failure: () => string): Promise<NonNullable<T>> {
    const ticks = this.ticksIn(cap)
    for (let tick = 0; ; tick++) {
      const value = this.ask('The condition', condition)
      if (value) return value
      if (tick >= ticks) throw new CapError(`waited ${seconds(ticks / this.fps)}, its cap, and ${failure()}`)
      await this.step()
    }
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

  /** Throws the oldest uncaught error of the game that the definition does not allow. */
  throwFaults(): void {
    const allowed = this.definition.allowErrors ?? []
    for (const fault of this.page.faults.uncaught.splice(0)) {
      const text = textOfFault(fault)
      if (allowed.some((one) => (typeof one === 'string' ? text.includes(one) : text.search(one) >= 0))) {
        this.page.faults.remark(`allowed error: ${text}`)
        continue
      }
      throw fatal(failureOf(fault, this.page))
    }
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
    const error = fatal(new Error(`${this.#guard} called ${what}, but a guard may not tick, pose or send input.`))
    this.onError?.(error)
    throw error
  }

  bypass(kind: Bypass, label: string): void {
    this.allow(`game.${kind}`)
    this.log.write('action', { type: kind, text: `${kind} ${label}` })
    this.onBypass?.(kind)
  }

  /** Runs a driver that takes no time, and explains what it throws. */
  look<T>(read: () => T): T {
    if (this.closed) throw new Error(CLOSED)
    try {
      return read()
    } catch (thrown) {
      throw this.activity || this.#guard ? thrown : explain(toError(thrown), this)
    }
  }
}
