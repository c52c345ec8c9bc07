import { Player } from '../actions/player.ts'
import { vocabularyOf } from '../actions/verbs.ts'
import { Disturbed } from '../disturb/disturbed.ts'
import { perform } from '../drivers/activity.ts'
import { describeGame, notePlaces } from '../drivers/describe/index.ts'
import { Failure, finalFailure } from '../drivers/failure.ts'
import type { GameDefinition } from '../drivers/game.ts'
import { Run } from '../drivers/run.ts'
import { watchHealth, type Health } from '../health/index.ts'
import { show } from '../text/wording.ts'
import { playEpilogue } from './epilogue.ts'
import { createGame } from './game.ts'
import type { Backstop, Host, Variant } from './host.ts'
import { leavesSite, Navigation } from './navigation.ts'
import { pageOptionsFor } from './page-options.ts'
import type { Play } from './play.ts'
import { loadPage, startGame } from './startup.ts'

/** The page's globals are the process's, so there is one at a time. */
let open: Session<any> | undefined

/** One game, from its definition to its close. */
export class Session<Handle> {
  /** Undefined until `boot` has opened the page. */
  run: Run | undefined
  play!: Play<Handle>
  health!: Health
  /** Undefined in an undisturbed run. */
  disturbed: Disturbed | undefined
  readonly variant: Variant
  readonly #definition: GameDefinition<Handle>
  readonly #host: Host
  readonly #navigation: Navigation
  #backstop: Backstop | undefined
  #onHang: ((failure: Failure) => void) | undefined
  #failedChecks: string[] = []
  #beganAt = 0
  #isOver = false
  #hasFailed = false

  constructor(definition: GameDefinition<Handle>, variant: Variant, host: Host) {
    this.#definition = definition
    this.variant = variant
    this.#host = host
    this.#navigation = new Navigation(variant.seed)
  }

  /** `prepare` sees the run before any of the game's code has. Close the session whether or not this succeeds. */
  async boot(prepare?: (run: Run) => void): Promise<void> {
    if (open)
      throw new Error(
        'A game is already open, and its globals are in place. Close it with game.close() before the next boot.',
      )
    refuseFakeTimers()
    const { build, disturbance } = this.variant
    if (build) this.#host.checkBuild(this.#definition, build)
    const options = pageOptionsFor(this.#definition, this.variant, ({ file }) => {
      this.run?.log.write('event', { type: 'sound', itemId: file })
    })
    this.#backstop = this.#host.startBackstop(
      () => this.run,
      (failure) => this.#hung(failure),
    )
    open = this as Session<unknown>
    const page = await this.#host.openPage(options)
    const run = (this.run = new Run(this.#definition, page, (url) => this.#navigate(url, 'event')))
    let places = notePlaces(run)
    run.game = createGame(run, {
      build,
      describe: (filter) => run.look(() => describeGame(run, places, { filter })),
      reload: () =>
        perform(run, { call: 'game.reload' }, () => this.#navigate(new URL(run.page.window.location.href), 'action')),
      close: () => this.close(),
    })
    this.play = this.#createPlay(run)
    watchActivities(run, this.#backstop)
    run.events.on('failure', ({ facts }) => (this.#hasFailed ||= facts.isFinal === true))
    run.events.on('tick', refuseFakeTimers)
    run.events.on('loadingTick', refuseFakeTimers)
    prepare?.(run)
    this.health = watchHealth(run)
    const { resume } = this.#definition
    this.disturbed = disturbance && new Disturbed(run, disturbance, resume && (() => resume(this.play)))
    await perform(run, { call: 'boot' }, () => this.#start(run))
    places = notePlaces(run)
  }

  /** Runs the user's code under the backstop, with `happened` counting from now. */
  watch<T>(work: () => Promise<T>): Promise<T> {
    const run = this.run!
    this.#beganAt = run.log.seq
    const disarm = this.#backstop!.arm()
    return new Promise<T>((resolve, reject) => {
      this.#onHang = reject
      // On a stack of its own, as an activity is.
      run.page.endTask().then(work).then(resolve, reject)
    }).finally(disarm)
  }

  /** Runs slow work of the harness's own, such as drawing, which must neither see the page's globals nor count as a hang. */
  unwatched<T>(work: () => Promise<T>): Promise<T> {
    const resume = this.#backstop!.pause()
    return this.run!.page.withoutPageGlobals(work).finally(resume)
  }

  /** Runs work that may take long and is no hang. It may call the definition's matches, which need the page's globals. */
  unhurried<T>(work: () => T): T {
    const resume = this.#backstop!.pause()
    try {
      return work()
    } finally {
      resume()
    }
  }

  /** Throws for whatever the user's code left behind: a pending action, an uncaught error, a failed check. */
  async conclude(ended: 'beat' | 'test'): Promise<void> {
    const run = this.run!
    if (!run.closed) {
      refusePending(run, ended)
      await run.page.endTask()
      refusePending(run, ended)
      run.judgeFaults()
    }
    const failed = this.#failedChecks.splice(0)
    if (failed.length === 0) return
    throw new Failure('check', `${failed.length} ${failed.length === 1 ? 'check' : 'checks'} failed:`, {
      subject: failed[0],
      details: failed.map((label) => `✗ ${label}`),
    })
  }

  /** Ends an ordinary test. One that has caught what a health check threw is not told of it again. */
  async concludeTest(): Promise<void> {
    await this.conclude('test')
    if (!this.#hasFailed && !this.run!.closed) await this.watch(() => this.health.afterBeat())
  }

  /** Plays the seconds that follow a playthrough's last beat. */
  playEpilogue(): Promise<void> {
    this.#isOver = true
    return playEpilogue(this.run!, this.health)
  }

  async close(): Promise<void> {
    if (open !== this) return
    open = undefined
    this.#backstop?.close()
    this.run?.close()
    await this.run?.page.close()
  }

  #start(run: Run): Promise<void> {
    return startGame(run, (url) => this.#navigate(url, 'event'))
  }

  async #navigate(url: URL, channel: 'event' | 'action'): Promise<void> {
    const run = this.run!
    if (!this.#isOver) return this.#navigation.go(run, url, channel, () => this.#start(run))
    // The page that follows the end, such as the credits, has to load. It need not be a game.
    if (this.#definition.page && !leavesSite(run, url))
      await this.#navigation.go(run, url, channel, () => loadPage(run))
  }

  #hung(failure: Failure) {
    const { run } = this
    if (!run) return
    run.end(run.explain(failure))
    run.activity?.abort?.(run.ended!)
    run.activity = undefined
    this.#onHang?.(run.ended!)
  }

  #createPlay(run: Run): Play<Handle> {
    return {
      game: run.game,
      player: vocabularyOf(new Player(run)),
      happened: (filter, { since = 'beat' } = {}) => {
        if (since !== 'beat' && since !== 'boot') throw new Error(`\`since\` is 'beat' or 'boot', not ${show(since)}.`)
        const wanted = typeof filter === 'object' && filter ? { channel: 'event' as const, ...filter } : filter
        return run.log.has(wanted, since === 'boot' ? 0 : this.#beganAt)
      },
      check: (label, ok) => {
        if (typeof ok !== 'boolean') throw new Error(`check(${show(label)}) takes a boolean, not ${show(ok)}.`)
        run.log.write('check', { type: ok ? 'pass' : 'fail', text: label })
        if (ok) run.events.emit('proof')
        else this.#failedChecks.push(String(label))
      },
    }
  }
}

/** In an ordinary test, only the drivers and actions are under the backstop. */
function watchActivities(run: Run, backstop: Backstop) {
  const disarms: (() => void)[] = []
  run.events.on('activityStart', () => disarms.push(backstop.arm()))
  run.events.on('activityEnd', () => disarms.pop()!())
}

/** Throws if a driver or action is still going, which means that nothing awaits it. */
function refusePending({ activity }: Run, ended: 'beat' | 'test') {
  if (!activity) return
  activity.abandoned = true
  throw finalFailure(
    'misuse',
    `${activity.call} was still going when the ${ended} ended. Is an await missing before it?`,
    {
      frames: activity.frames,
    },
  )
}

function refuseFakeTimers() {
  if (!('clock' in globalThis.setTimeout || 'clock' in globalThis.Date)) return
  throw finalFailure(
    'misuse',
    'Fake timers are on, but a game has a clock of its own. Call vi.useRealTimers(), and pass time with game.tick.',
  )
}
