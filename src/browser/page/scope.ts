import { installDate } from '../../page/clock/date.ts'
import type { Throttle } from '../../page/clock/throttle.ts'
import { installTimers } from '../../page/clock/timers.ts'
import { createConsole } from '../../page/realm/console.ts'
import { createCrypto } from '../../page/realm/crypto.ts'
import { createRandom, type Random } from '../../page/realm/random.ts'
import type { Frame } from './frame.ts'

/** Puts the frame on our clock and seed, with the same code as the page that has no browser. */
export function installScope(frame: Frame, throttle: Throttle): { random: Random; countTimers: () => number } {
  const { options, realm, window, clock, faults, loads, patch } = frame
  const random = createRandom(options.seed)
  random.install(window, patch)
  const seeded = createCrypto(options.seed, loads)
  patch(window.crypto, {
    getRandomValues: (view: ArrayBufferView) => seeded.getRandomValues(view),
    randomUUID: seeded.randomUUID,
  })

  installDate(realm, options.locale, () => Math.floor(options.epoch + clock.read('Date.now()')))
  patch(window.performance, { timeOrigin: options.epoch, now: () => clock.read('performance.now()') })
  const stamps = new WeakMap<Event, number>()
  patch(window.Event.prototype, {
    get timeStamp(): number {
      if (!stamps.has(this)) stamps.set(this, clock.now)
      return stamps.get(this)!
    },
  })
  patch(window.AbortSignal, {
    timeout(delay: number) {
      const controller = new window.AbortController()
      const reason = new window.DOMException('signal timed out', 'TimeoutError')
      clock.after(delay, 'a timeout', () => controller.abort(reason))
      return controller.signal
    },
  })
  realm.expose({ console: createConsole(realm, faults) })
  return { random, countTimers: installTimers(realm, clock, faults, throttle) }
}
