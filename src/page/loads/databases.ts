import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { types } from 'node:util'
import { compileFunction } from 'node:vm'
import type { Scope } from './scope.ts'

const CLASSES = [
  'Cursor',
  'CursorWithValue',
  'Database',
  'Factory',
  'Index',
  'KeyRange',
  'ObjectStore',
  'OpenDBRequest',
  'Request',
  'Transaction',
  'VersionChangeEvent',
]

const TARGETS = ['IDBRequest', 'IDBDatabase', 'IDBTransaction']

/** The page that is open, whose clock and realm the library works with. */
let current: Scope | undefined
let library: Record<string, any> | undefined
/** By the `storage.databases` of the page's options, which a reload hands on. */
const factories = new WeakMap<
  object,
  { _databases: Map<string, { connections: unknown[]; transactions: unknown[] }> }
>()

/** A key may be a buffer of any realm. */
class AnyArrayBuffer extends ArrayBuffer {
  static override [Symbol.hasInstance] = types.isArrayBuffer
}

/** fake-indexeddb, with the globals that it would take from Node replaced by the page's. */
function loadLibrary() {
  const setImmediate = (run: () => void) => current?.clock.after(0, 'an IndexedDB request', run)
  const structuredClone = (value: unknown) => current!.realm.global.structuredClone(value)
  const modules = new Map<string, { exports: object }>()
  function load(file: string): object {
    if (!modules.has(file)) {
      const module = { exports: {} }
      modules.set(file, module)
      const names = ['module', 'exports', 'require', 'globalThis', 'structuredClone', 'ArrayBuffer']
      const run = compileFunction(readFileSync(file, 'utf8'), names, { filename: file })
      const require = (path: string) => load(join(dirname(file), path))
      run(module, module.exports, require, { setImmediate }, structuredClone, AnyArrayBuffer)
    }
    return modules.get(file)!.exports
  }
  return load(createRequire(import.meta.url).resolve('fake-indexeddb'))
}

/** IndexedDB, in memory and on game time. The library loads when a game first touches it. Returns what closes it. */
export function installDatabases(scope: Scope, profile: object): () => void {
  current = scope
  const classOf = (name: string) => (library ??= loadLibrary() as Record<string, any>)[name]
  const members = {}
  const define = (name: string, get: () => unknown) => {
    // Old games assign `window.indexedDB = window.indexedDB || window.mozIndexedDB`.
    Object.defineProperty(members, name, { get, set() {} })
  }
  for (const name of CLASSES) define(`IDB${name}`, () => classOf(`IDB${name}`))
  define('indexedDB', () => {
    if (!factories.has(profile)) factories.set(profile, new (classOf('IDBFactory'))())
    return factories.get(profile)
  })
  scope.realm.expose(members)
  // The library has a class of its own in place of `EventTarget`.
  const { EventTarget } = scope.window
  Object.defineProperty(EventTarget, Symbol.hasInstance, {
    configurable: true,
    value(this: object, value: unknown) {
      if (Function.prototype[Symbol.hasInstance].call(this, value)) return true
      return (
        this === EventTarget &&
        (value === scope.window || TARGETS.some((name) => library && value instanceof library[name]))
      )
    },
  })
  return () => {
    current = undefined
    // What the page left open would block the next one, and keep this one alive.
    for (const database of factories.get(profile)?._databases.values() ?? []) {
      Object.assign(database, { connections: [], transactions: [] })
    }
  }
}
