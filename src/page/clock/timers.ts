import type { Faults } from '../faults.ts'
import type { Realm } from '../realm/realm.ts'
import type { Clock, Task } from './clock.ts'
import type { Throttle } from './throttle.ts'

/** HTML: a timer nested more than five deep waits at least 4 ms. */
const FREE_NESTING = 5
const NESTED_MS = 4

/** Gives the function that counts the timers which are set. */
export function installTimers(realm: Realm, clock: Clock, faults: Faults, throttle?: Throttle): () => number {
  const timers = new Map<number, Task>()
  let lastId = 0

  function start(repeats: boolean, handler: unknown, timeout: unknown, args: unknown[]) {
    const id = ++lastId
    const delay = Math.max(0, Number(timeout) | 0)
    const api = repeats ? 'setInterval' : 'setTimeout'
    let nesting = 0
    const arm = () => {
      nesting = clock.timerNesting
      const wait = nesting > FREE_NESTING ? Math.max(delay, NESTED_MS) : delay
      timers.set(id, clock.after(wait, 'a timer', throttle && wait > 0 ? fireWhenAwake : fire, api))
    }
    const fireWhenAwake = () => throttle!.pass(fire, nesting)
    function fire() {
      // It may have been cleared while it was held back.
      if (!timers.has(id)) return
      clock.timerNesting = nesting + 1
      if (repeats) arm()
      else timers.delete(id)
      if (typeof handler === 'function') handler.apply(realm.global, args)
      else realm.global.eval(String(handler))
    }
    arm()
    return id
  }

  function stop(id: unknown) {
    clock.cancel(timers.get(Number(id)))
    timers.delete(Number(id))
  }

  realm.expose({
    setTimeout: (handler: unknown, timeout: unknown, ...args: unknown[]) => start(false, handler, timeout, args),
    setInterval: (handler: unknown, timeout: unknown, ...args: unknown[]) => start(true, handler, timeout, args),
    clearTimeout: stop,
    clearInterval: stop,
    queueMicrotask: (callback: () => void) => queueMicrotask(() => faults.guard('a microtask', callback)),
    reportError: (error: unknown) => faults.report(error, 'reportError'),
  })
  return () => timers.size
}
