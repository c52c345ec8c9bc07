import vm from 'node:vm'
import { markUnannouncedRenderers } from '../../three/private.ts'
import { installNewerJavaScript } from './newer-javascript.ts'

export type PageWindow = Window & typeof globalThis & Record<string, any>

/** What is known of whether a realm can be put back as it was. */
export interface Reuse {
  /** Set by whatever leaves a mark that cannot be undone. */
  isSpoilt: boolean
  isBuiltIn(object: object): boolean
  /** Set once three has been evaluated. Puts it back as it was then, and says whether it could. */
  restoreThree?: () => boolean
}

/** A fresh set of JavaScript globals, so that a game starts clean and never sees Node's. */
export interface Realm {
  /** Also the `vm` context in which the game's scripts run. */
  readonly global: PageWindow
  /** The names that `expose` has defined. */
  readonly exposed: Set<string>
  /** Only in a realm that is meant for another page after this one. */
  readonly reuse?: Reuse
  /** Defines globals. Getters and setters stay such. */
  expose(members: object): void
}

/** The types of what Node and happy-dom hand to a game. */
const SHARED_TYPES = [
  ['Object', 'Array', 'Function', 'Promise', 'Map', 'Set'],
  ['ArrayBuffer', 'DataView', 'Uint8Array', 'Uint8ClampedArray', 'Float32Array', 'Float64Array'],
  ['Error', 'TypeError', 'RangeError', 'SyntaxError'],
].flat()

/** Node's implementations of these are the standard's, and touch neither time nor the network. */
const FROM_NODE = [
  ['atob', 'btoa', 'TextDecoder', 'TextEncoder', 'URLSearchParams', 'AbortController', 'AbortSignal'],
  ['DOMException', 'ReadableStream', 'WritableStream', 'TransformStream'],
  ['ReadableStreamDefaultReader', 'ReadableStreamDefaultController', 'ReadableStreamBYOBReader'],
  ['ReadableStreamBYOBRequest', 'ReadableByteStreamController', 'TransformStreamDefaultController'],
  ['WritableStreamDefaultWriter', 'WritableStreamDefaultController'],
].flat()

const node = Object.fromEntries(FROM_NODE.map((name) => [name, Reflect.get(globalThis, name) as unknown]))
const isInstance = Function.prototype[Symbol.hasInstance]

export function createRealm(): Realm {
  // Without this constant, each read of a global goes through an interceptor, which slows `Math.sin` many times over.
  const global = vm.createContext(vm.constants.DONT_CONTEXTIFY) as PageWindow
  for (const name of SHARED_TYPES) acceptInstances(global[name], Reflect.get(globalThis, name))
  installNewerJavaScript(global)
  markUnannouncedRenderers(global)

  const exposed = new Set<string>()
  const expose = (members: object) => {
    for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(members))) {
      Object.defineProperty(global, name, { ...descriptor, enumerable: false, configurable: true })
      exposed.add(name)
    }
  }
  expose(node)
  return { global, exposed, expose }
}

/** Says that the realm has been changed for good. */
export function spoil({ reuse }: Realm): void {
  if (reuse) reuse.isSpoilt = true
}

/** Makes `buffer instanceof ArrayBuffer` true in the game for a buffer that was made outside it. */
function acceptInstances(own: object, outer: object) {
  Object.defineProperty(own, Symbol.hasInstance, {
    configurable: true,
    value(this: object, value: unknown) {
      return isInstance.call(this, value) || (this === own && isInstance.call(outer, value))
    },
  })
}
