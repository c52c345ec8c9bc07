import type { PageWindow } from '../realm/realm.ts'
import type { Guard, Guards } from './guards.ts'
import { OF_WINDOW, SIGNATURES } from './signatures.ts'

type Test = (value: any) => boolean

const KINDS: Record<string, [wanted: string, Test]> = {
  finite: ['a finite number', (value) => Number.isFinite(Number(value))],
  function: ['a function', (value) => typeof value === 'function'],
  callback: ['a function or an object', (value) => Object(value) === value],
  list: ['an array', (value) => typeof value === 'object' && Symbol.iterator in Object(value)],
}

/** Node's classes and a worker's are other than the window's, so a typed array is known by its name. */
function kindOf(window: PageWindow, type: string): [string, Test] {
  if (Object.hasOwn(KINDS, type)) return KINDS[type]
  const Class = window[type]
  const test: Test = type.endsWith('Array')
    ? (value) => value?.[Symbol.toStringTag] === type
    : (value) => value instanceof Class
  return [`of type '${type}'`, test]
}

function guardOf(window: PageWindow, call: string, signature: string): Guard {
  const types = signature.split(' ')
  const checks = types.flatMap((type, index) => {
    if (type === 'any') return []
    const [wanted, test] = kindOf(window, type.replace('?', ''))
    return [{ index, wanted, test, isNullable: type.endsWith('?') }]
  })
  return (args) => {
    if (args.length < types.length) {
      const required = `${types.length} argument${types.length === 1 ? '' : 's'} required`
      throw new window.TypeError(`Failed to execute ${call}: ${required}, but only ${args.length} present.`)
    }
    for (const { index, wanted, test, isNullable } of checks) {
      if (isNullable && (args[index] ??= null) === null) continue
      if (!test(args[index]))
        throw new window.TypeError(`Failed to execute ${call}: parameter ${index + 1} is not ${wanted}.`)
    }
  }
}

/** Too few arguments, and those of the wrong type: https://webidl.spec.whatwg.org/#dfn-overload-resolution-algorithm */
export function refuseArguments(window: PageWindow, guards: Guards): void {
  const guard = (target: object, owner: string, signatures: Record<string, string>) => {
    for (const [name, signature] of Object.entries(signatures)) {
      guards.methods(target, { [name]: guardOf(window, `'${name}' on '${owner}'`, signature) })
    }
  }
  // These have methods of their own.
  const instances: Record<string, object> = {
    Document: window.document,
    History: window.history,
    Performance: window.performance,
  }
  guard(window, 'Window', OF_WINDOW)
  for (const [owner, signatures] of Object.entries(SIGNATURES)) {
    guard(instances[owner] ?? window[owner].prototype, owner, signatures)
  }
}
