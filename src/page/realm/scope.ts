import { Console } from 'node:console'
import { format } from 'node:util'
import type { Clock } from '../clock/clock.ts'
import { installDate } from '../clock/date.ts'
import { createPerformance } from '../clock/performance.ts'
import { installTimers } from '../clock/timers.ts'
import type { Faults } from '../faults.ts'
import type { LoadQueue } from '../loads/queue.ts'
import type { PageOptions } from '../options.ts'
import { createCrypto } from './crypto.ts'
import { installLocale } from './locale.ts'
import { createRandom, type Random } from './random.ts'
import type { Realm } from './realm.ts'

interface Scope {
  options: Pick<PageOptions, 'seed' | 'epoch' | 'locale'>
  clock: Clock
  faults: Faults
  loads: LoadQueue
}

const REMARK_LENGTH = 300

/** Gives a realm what a window and a worker both have: time, timers, randomness and a console. */
export function installScope(realm: Realm, { options, clock, faults, loads }: Scope): Random {
  // The realm's own built-ins go with it, so nothing is undone.
  const assign = (target: object, members: object) => void Object.assign(target, members)
  const random = createRandom(options.seed)
  random.install(realm.global, assign)
  installLocale(realm.global, options.locale, assign)
  installDate(realm, options.locale, () => Math.floor(options.epoch + clock.read('Date.now()')))
  installTimers(realm, clock, faults)
  realm.expose({
    performance: createPerformance(clock, options.epoch),
    crypto: createCrypto(options.seed, loads),
    console: createConsole(realm, faults),
  })
  return random
}

/** A game's console is silent unless PLAYTHROUGH_CONSOLE is on. Its warnings and errors are kept to explain a failure. */
function createConsole(realm: Realm, faults: Faults) {
  const shown = process.env.PLAYTHROUGH_CONSOLE === 'on'
  const remark =
    (level: 'warn' | 'error') =>
    (...args: unknown[]) => {
      faults.remark(
        `console.${level}: ${format(...args)
          .split('\n')[0]
          .slice(0, REMARK_LENGTH)}`,
      )
      if (shown) console[level](...args)
    }
  // A new context has a console of V8's, with every method, that writes nowhere.
  const methods = shown ? Object.keys(Console.prototype).map((name) => [name, Reflect.get(console, name)]) : []
  return { ...realm.global.console, ...Object.fromEntries(methods), warn: remark('warn'), error: remark('error') }
}
