import { drain } from '../page/clock/drain.ts'
import { setTimeout as sleep } from 'node:timers/promises'
import { endTask } from '../page/clock/drain.ts'
import { perform } from './activity.ts'
import { CapError } from './failure.ts'
import type { Game } from './game.ts'
import type { Run } from './run.ts'
import type { Span } from './span.ts'
import { seconds, show, sourceOf } from '../text/wording.ts'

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
        return (await run.until(condition, cap, () => `this never held: ${label ?? sourceOf(condition)}`)) as never
      }),
  }
}

/** Whether the game takes input, by the definition's `settled`. */
export function isSettled(run: Run): boolean {
  const { settled } = run.definition
  return !settled || Boolean(run.ask('`settled`', () => settled(run.game)))
}

/** Lets the event loop turn in a long piece of our own work, so that it is not taken for a hang. No game time passes. */
export const breathe = (): Promise<void> => drain()

/** Ticks until the definition's `settled` holds. */
export async function settle(run: Run, cap: Span): Promise<void> {
  await run.until(
    () => isSettled(run),
    cap,
    () => `the game never settled: ${sourceOf(run.definition.settled!)}`,
  )
}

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
      run.throwFaults()
      if (!isIdle()) continue
      if (run.frame >= last)
        throw new CapError(`${name} had not finished after ${seconds(ticks / run.fps)} of game time.`)
      const { frames, clock, loads } = run.page
      if (frames.wanted || clock.hasTasks || loads.pending > 0) await run.step()
      else await Promise.race([ending, sleep(IDLE_TURN_MS)])
    }
    return await outcome
  } finally {
    run.hooks--
  }
}
