import { Console } from 'node:console'
import { formatWithOptions } from 'node:util'
import { isError } from '../../text/wording.ts'
import type { Faults } from '../faults.ts'
import type { LoggedError } from '../page.ts'
import type { Patches } from '../patches.ts'
import type { Realm } from './realm.ts'

const REMARK_LENGTH = 300
/** The caller, when Node prints a warning or Vitest a complaint. */
const RUNNER = /node:internal\/process\/warning|node_modules\/@?vitest\//

/** A game's console is silent unless PLAYTHROUGH_CONSOLE is on. Its errors are faults, and its warnings remarks. */
export function createConsole(realm: Realm, faults: Faults): object {
  const isShown = process.env.PLAYTHROUGH_CONSOLE === 'on'
  const names = isShown ? Object.keys(Console.prototype) : []
  const printing = Object.fromEntries(names.map((name) => [name, Reflect.get(console, name)]))
  // A new context has a console of V8's, with every method, that writes nowhere.
  const base = { ...realm.global.console, ...printing }
  return {
    ...base,
    ...reporting(base, (fault) => faults.add(fault)),
    warn(...args: unknown[]) {
      faults.remark(`console.warn: ${textOf(args).split('\n')[0].slice(0, REMARK_LENGTH)}`)
      base.warn(...args)
    },
  }
}

/** A game that the test imports has the test's console. It prints as before. */
export function watchTestConsole(faults: Faults, patch: Patches['patch'], isInTick: () => boolean): void {
  const report = (fault: LoggedError) => {
    const caller = fault.sites.at(-1)!.stack?.split('\n')[1] ?? ''
    if (!RUNNER.test(caller)) faults.add({ ...fault, shared: { isInTick: isInTick() } })
  }
  patch(console, reporting({ error: console.error.bind(console), assert: console.assert.bind(console) }, report))
}

type Methods = Record<LoggedError['method'], (...args: any[]) => void>

function reporting(base: Methods, report: (fault: LoggedError) => void): Methods {
  function add(method: LoggedError['method'], text: string, args: unknown[]) {
    const call: { stack?: string } = {}
    Error.captureStackTrace(call, methods[method])
    report({ kind: 'logged-error', method, text, sites: [...args.filter(isError), call] })
  }
  const methods: Methods = {
    error(...args) {
      add('error', textOf(args), args)
      base.error(...args)
    },
    // Its level is "error": https://console.spec.whatwg.org/#loglevel-severity
    assert(condition, ...args) {
      if (condition) return
      add('assert', args.length > 0 ? `Assertion failed: ${textOf(args)}` : 'Assertion failed', args)
      base.assert(condition, ...args)
    },
  }
  return methods
}

/** With no stack and none of happy-dom's insides, so that it is the same on every machine. */
function textOf(args: unknown[]): string {
  const plain = args.map((value: any) => {
    if (isError(value)) return `${value.name}: ${value.message}`
    const isOfDom = typeof value?.stopPropagation === 'function' || typeof value?.nodeType === 'number'
    return isOfDom ? `[object ${value.constructor.name}]` : value
  })
  return formatWithOptions({ depth: 1, breakLength: Infinity, compact: true, maxArrayLength: 10 }, ...plain)
}
