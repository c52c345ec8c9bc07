import type { Clock } from '../clock/clock.ts'
import { installDate } from '../clock/date.ts'
import { createPerformance } from '../clock/performance.ts'
import type { Throttle } from '../clock/throttle.ts'
import { installTimers } from '../clock/timers.ts'
import type { Faults } from '../faults.ts'
import type { LoadQueue } from '../loads/queue.ts'
import type { PageOptions } from '../options.ts'
import { createConsole } from './console.ts'
import { createCrypto } from './crypto.ts'
import { installLocale } from './locale.ts'
import { createRandom, type Random } from './random.ts'
import type { Realm } from './realm.ts'

interface Scope {
  options: Pick<PageOptions, 'seed' | 'epoch' | 'locale'>
  clock: Clock
  faults: Faults
  loads: LoadQueue
  throttle?: Throttle
}

interface Installed {
  random: Random
  countTimers: () => number
}

/** Gives a realm what a window and a worker both have: time, timers, randomness and a console. */
export function installScope(realm: Realm, { options, clock, faults, loads, throttle }: Scope): Installed {
  // The realm's own built-ins go with it, so nothing is undone.
  const assign = (target: object, members: object) => void Object.assign(target, members)
  const random = createRandom(options.seed)
  random.install(realm.global, assign)
  installLocale(realm.global, options.locale, assign)
  installDate(realm, options.locale, () => Math.floor(options.epoch + clock.read('Date.now()')))
  const countTimers = installTimers(realm, clock, faults, throttle)
  realm.expose({
    performance: createPerformance(clock, options.epoch),
    crypto: createCrypto(options.seed, loads),
    console: createConsole(realm, faults),
  })
  return { random, countTimers }
}
