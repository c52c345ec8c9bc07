import type { Realm } from './realm.ts'

const METHODS = [
  ['setTimeout', 'setInterval', 'clearTimeout', 'clearInterval', 'queueMicrotask', 'structuredClone', 'fetch'],
  ['requestAnimationFrame', 'cancelAnimationFrame', 'requestIdleCallback', 'cancelIdleCallback'],
  ['getComputedStyle', 'matchMedia', 'addEventListener', 'removeEventListener', 'atob', 'btoa'],
].flat()

/** The test's global stands for the page's, whose members it mirrors. */
const globals = new WeakSet<object>([globalThis])

export const illegalInvocation = (name: string): TypeError =>
  new TypeError(
    `Illegal invocation: ${name} was called on another object than its own. Bind it, or wrap it in a function.`,
  )

/** A method of the global object throws when it is called on another, as in `this.later = setTimeout; this.later(…)`. */
export function checkReceivers({ global }: Realm): void {
  globals.add(global)
  for (const name of METHODS) {
    const method = global[name] as Function | undefined
    if (!method) continue
    global[name] = {
      [name](this: object | undefined, ...args: unknown[]): unknown {
        if (globals.has(this ?? global)) return method(...args)
        if (name === 'fetch') return global.Promise.reject(illegalInvocation(name))
        throw illegalInvocation(name)
      },
    }[name]
  }
}
