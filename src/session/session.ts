import { createPlayer } from '../actions/player.ts'
import { perform } from '../drivers/activity.ts'
import { describeGame, notePlaces } from '../drivers/describe/index.ts'
import { explain, fatal, reword } from '../drivers/failure.ts'
import { watchFinite } from '../drivers/finite.ts'
import type { GameDefinition } from '../drivers/game.ts'
import { Run } from '../drivers/run.ts'
import { oneLine, show } from '../text/wording.ts'
import { endTask } from '../page/clock/drain.ts'
import { openPage } from '../page/headless.ts'
import { startBackstop, type Backstop } from './node/backstop/index.ts'
import { checkBuild } from './node/builds.ts'
import { createGame } from './game.ts'
import { createNavigation } from './navigation.ts'
import { pageOptionsFor } from './page-options.ts'
import type { Play } from './play.ts'
import { reclaimClosedGames } from './node/reclaim.ts'
import { startGame } from './startup.ts'
import type { Variant } from './variant.ts'

/** The page's globals are the process's, so there is one at a time. */
let open: Session<any> | undefined

/** One game, from its definition to its close. */
export class Session<Handle> {
  /** Undefined until `boot` has opened the page. */
  run: Run | undefined
  play!: Play<Handle>
  readonly #definition: GameDefinition<Handle>
  readonly #variant: Variant
  #backstop: Backstop | undefined
  #onHang: ((error: Error) => void) | undefined
  #failedChecks: string[] = []
  #beganAt = 0

  constructor(definition: GameDefinition<Handle>, variant: Variant) {
    this.#definition = definition
    this.#variant = variant
  }

  /** `prepare` sees the run before any of the game's code has. Close the session whether or not this succeeds. */
  async boot(prepare?: (run: Run) => void): Promise<void> {
    if (open)
      throw new Error(
        'A game is already open, and its globals are in place. Close it with game.close() before the next boot.',
      )
    refuseFakeTimers()
    reclaimClosedGames()
    const { build } = this.#variant
    if (build) checkBuild(this.#definition, build)
    const options = pageOptionsFor(this.#definition, this.#variant, ({ file }) => {
      this.run?.log.write('event', { type: 'sound', itemId: file })
    })
    this.#backstop = startBackstop(
      () => this.run,
      (error) => this.#hung(error),
    )
    open = this as Session<unknown>
    const run = (this.run = new Run(this.#definition, await openPage(options)))
    let places = notePlaces(run)
    run.onActivity = () => this.#backstop!.arm()
    const navigate = createNavigation(run)
    run.onNavigation = () => navigate(run.page.navigation!, 'event')
    run.game = createGame(run, {
      build,
      describe: () => run.look(() => describeGame(run, places)),
      reload: () =>
        perform(run, { call: 'game.reload' }, () => navigate(new URL(run.page.window.location.href), 'action')),
      close: () => this.close(),
    })
    this.play = this.#createPlay(run)
    run.watchers.add(refuseFakeTimers)
    prepare?.(run)
    await perform(run, { call: 'boot' }, () => startGame(run))
    places = notePlaces(run)
    run.watchers.add(watchFinite(run))
  }

  /** Runs the user's code under the backstop, with `happened` counting from now. */
  watch<T>(work: () => Promise<T>): Promise<T> {
    this.#beganAt = this.run!.log.seq
    const disarm = this.#backstop!.arm()
    return new Promise<T>((resolve, reject) => {
      this.#onHang = reject
      // On a stack of its own, as an activity is.
      endTask().then(work).then(resolve, reject)
    }).finally(disarm)
  }

  /** Runs slow work of the harness's own, such as drawing, which must neither see the page's globals nor count as a hang. */
  aside<T>(work: () => Promise<T>): Promise<T> {
    const resume = this.#backstop!.pause()
    return this.run!.page.offstage(work).finally(resume)
  }

  /** Throws if a driver or action is still going, which means that nothing awaits it. */
  refusePending(ended: 'beat' | 'test'): void {
    const { activity } = this.run!
    if (!activity) return
    activity.abandoned = true
    const error = fatal(new Error())
    reword(
      error,
      `${activity.call} was still going when the ${ended} ended. Is an await missing before it?`,
      activity.frames,
    )
    throw error
  }

  /** Throws for whatever the user's code left behind: a pending action, an uncaught error, a failed check. */
  async conclude(ended: 'beat' | 'test'): Promise<void> {
    if (!this.run!.closed) {
      this.refusePending(ended)
      await endTask()
      this.refusePending(ended)
      this.run!.throwFaults()
    }
    const failed = this.#failedChecks.splice(0)
    if (failed.length === 0) return
    throw new Error(
      [`${failed.length} ${failed.length === 1 ? 'check' : 'checks'} failed:`, ...failed.map(oneLine)].join('\n  ✗ '),
    )
  }

  async close(): Promise<void> {
    if (open !== this) return
    open = undefined
    this.#backstop?.close()
    this.run?.close()
    await this.run?.page.close()
  }

  #hung(error: Error) {
    const { run } = this
    if (!run) return
    run.end(explain(error, run))
    run.activity?.abort?.(run.ended!)
    run.activity = undefined
    this.#onHang?.(run.ended!)
  }

  #createPlay(run: Run): Play<Handle> {
    return {
      game: run.game,
      player: createPlayer(run),
      happened: (filter, { since = 'beat' } = {}) => {
        if (since !== 'beat' && since !== 'boot') throw new Error(`\`since\` is 'beat' or 'boot', not ${show(since)}.`)
        const wanted = typeof filter === 'object' && filter ? { channel: 'event' as const, ...filter } : filter
        return run.log.has(wanted, since === 'boot' ? 0 : this.#beganAt)
      },
      check: (label, ok) => {
        if (typeof ok !== 'boolean') throw new Error(`check(${show(label)}) takes a boolean, not ${show(ok)}.`)
        run.log.write('check', { type: ok ? 'pass' : 'fail', text: label })
        if (!ok) this.#failedChecks.push(String(label))
      },
    }
  }
}

function refuseFakeTimers() {
  if (!('clock' in globalThis.setTimeout || 'clock' in globalThis.Date)) return
  throw fatal(
    new Error(
      'Fake timers are on, but a game has a clock of its own. Call vi.useRealTimers(), and pass time with game.tick.',
    ),
  )
}
