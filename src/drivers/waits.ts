import { seconds, show, sourceOf } from '../text/wording.ts'
import { perform } from './activity.ts'
import { finalFailure } from './failure.ts'
import type { Game } from './game.ts'
import type { Run } from './run.ts'
import type { Span } from './span.ts'

export function createWaits(run: Run): Pick<Game, 'tick' | 'tickUntil'> {
  return {
    tick: (span = 1) =>
      perform(run, { call: 'game.tick' }, async () => {
        const ticks = run.ticksIn(typeof span === 'number' ? { ticks: span } : span)
        for (let tick = 0; tick < ticks; tick++) await run.step()
      }),
    tickUntil: (condition, { cap = '10s', label } = {}) =>
      perform(run, { call: 'game.tickUntil' }, async () => {
        if (typeof condition !== 'function') throw new Error(`it takes a function, not ${show(condition)}`)
        const value = await waitOrFail(run, condition, cap, () => `this never held: ${label ?? sourceOf(condition)}`)
        run.events.emit('proof')
        return value as never
      }),
  }
}

/** Ticks until a condition of the user's holds. `failure` words the error at the cap: 'the door did not open'. */
export async function waitOrFail<T>(run: Run, condition: () => T, cap: Span, failure: () => string): Promise<T> {
  const ticks = run.ticksIn(cap)
  const value = await untilCounted(run, () => run.ask('The condition', condition), run.countedTicks + ticks)
  if (value) return value
  throw finalFailure('cap', `waited ${seconds(ticks / run.fps)}, its cap, and ${failure()}`)
}

/** Ticks until `condition` gives something truthy, or the counted ticks come to `last`. Returns what it last gave. */
export async function untilCounted<T>(run: Run, condition: () => T, last: number): Promise<T> {
  let value!: T
  await run.until(() => (value = condition()) || run.countedTicks >= last)
  return value
}

/** Whether the game takes input, by the definition's `settled`. */
export function isSettled(run: Run): boolean {
  const { settled } = run.definition
  return !settled || Boolean(run.ask('`settled`', () => settled(run.game)))
}

/** Ticks until the definition's `settled` holds, calling `meanwhile` before each tick. The activity's cap ends the wait. */
export async function settle(run: Run, meanwhile?: () => unknown): Promise<void> {
  const isOver = () => {
    if (isSettled(run)) return true
    meanwhile?.()
    return false
  }
  await run.until(isOver, { waitingFor: () => neverSettled(run) })
}

export const neverSettled = (run: Run): string => `the game never settled: ${sourceOf(run.definition.settled!)}`

/** Lets the event loop turn in a long piece of our own work, so that it is not taken for a hang. No game time passes. */
export const yieldToEventLoop = (run: Run): Promise<void> => run.page.endTask()

/** Runs slow work of our own, such as loading a library, where it cannot meet the page's globals. */
export const outsidePage = <T>(run: Run, work: () => Promise<T>): Promise<T> => run.page.withoutPageGlobals(work)

/** How often to look again at a page that waits for nothing, while a hook does real work such as an `import()`. */
const IDLE_TURN_MS = 1

/**
 * Calls a hook and awaits it. Loads land meanwhile, and frames run if the page waits for one or for a timer, since the
 * hook may be waiting for the game. The hook may also use the drivers itself.
 */
export async function awaitHook<T>(run: Run, name: string, hook: () => T | Promise<T>, cap: Span): Promise<T> {
  const caller = run.activity
  const ticks = run.ticksIn(cap)
  const last = run.frame + ticks
  const endTask = () => run.page.endTask()
  run.hooks++
  try {
    let over = false
    const outcome = Promise.resolve(hook())
    const ending = outcome.then(
      () => (over = true),
      () => (over = true),
    )
    const isIdle = () => !over && run.activity === caller
    for (await endTask(); !over;) {
      if (run.ended) throw run.ended
      if (run.activity !== caller) await run.activity?.done?.then(endTask, endTask)
      if (isIdle()) await run.page.landLoads()
      run.judgeFaults()
      if (!isIdle()) continue
      if (run.frame >= last)
        throw finalFailure('cap', `${name} had not finished after ${seconds(ticks / run.fps)} of game time.`)
      if (run.page.wantsTick) await run.step()
      else await Promise.race([ending, run.page.sleep(IDLE_TURN_MS)])
    }
    return await outcome
  } finally {
    run.hooks--
  }
}
