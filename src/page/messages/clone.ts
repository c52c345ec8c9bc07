import { types } from 'node:util'
import { bytesOfBlob } from '../loads/blob.ts'
import { viewOf } from '../loads/scope.ts'
import type { PageWindow } from '../realm/realm.ts'

const { structuredClone: cloneNatively } = globalThis
const ERRORS = /^(Eval|Range|Reference|Syntax|Type|URI)Error$/
/** What cannot be changed, or is meant to be shared, and so needs no copy. */
const SHARED = /^(WebAssembly\.(Module|Memory)|SharedArrayBuffer|DOMException)$/

const tagOf = (value: object) => Object.prototype.toString.call(value).slice(8, -1)
const refuse = (what: string) => new DOMException(`${what} could not be cloned.`, 'DataCloneError')

/** What is given as the second argument of `postMessage`. */
export type Transfer = Iterable<object> | { transfer?: Iterable<object> } | undefined

export const listOf = (transfer: Transfer): object[] => [
  ...((transfer && Symbol.iterator in transfer ? transfer : transfer?.transfer) ?? []),
]

/**
 * HTML's structured clone. Node's would make the copy of Node's own `Object` and `Float32Array`, and knows nothing of the
 * page's blobs, ports and bitmaps. `page` has the classes that every realm of the page shares.
 */
export function cloneInto<T>(global: PageWindow, page: PageWindow, root: T, transfer: object[] = []): T {
  const copies = new Map<object, unknown>()
  const buffers = transfer.filter((item) => types.isArrayBuffer(item))
  for (const item of transfer) if (!types.isArrayBuffer(item)) copies.set(item, item)
  const isOf = (value: object, name: string) => typeof page[name] === 'function' && value instanceof page[name]

  function clone(value: any): any {
    if (typeof value === 'function' || typeof value === 'symbol') throw refuse(String(value).slice(0, 80))
    if (typeof value !== 'object' || value === null) return value
    if (copies.has(value)) return copies.get(value)
    const copy = shellOf(value)
    copies.set(value, copy)
    if (types.isMap(value)) for (const [key, item] of value) copy.set(clone(key), clone(item))
    else if (types.isSet(value)) for (const item of value) copy.add(clone(item))
    else if (Array.isArray(copy) || Object.getPrototypeOf(copy) === global.Object.prototype) {
      for (const key of Object.keys(value)) {
        if (key !== '__proto__') copy[key] = clone(value[key])
        else
          Object.defineProperty(copy, key, {
            value: clone(value[key]),
            enumerable: true,
            writable: true,
            configurable: true,
          })
      }
    }
    return copy
  }

  /** The copy, without what it contains. */
  function shellOf(value: any): any {
    if (Array.isArray(value)) return new global.Array(value.length)
    const tag = tagOf(value)
    if (ArrayBuffer.isView(value)) {
      return new global[tag](clone(value.buffer), value.byteOffset, (value as Uint8Array).length ?? value.byteLength)
    }
    if (types.isArrayBuffer(value)) return new global.Uint8Array(viewOf(value)).buffer
    if (SHARED.test(tag) || isOf(value, 'ImageBitmap')) return value
    if (types.isMap(value) || types.isSet(value)) return types.isMap(value) ? new global.Map() : new global.Set()
    if (types.isDate(value)) return new global.Date(value.getTime())
    if (types.isRegExp(value)) return new global.RegExp(value.source, value.flags)
    if (types.isBoxedPrimitive(value)) return global.Object(value.valueOf())
    if (types.isNativeError(value)) {
      const error = new global[ERRORS.test(value.name) ? value.name : 'Error'](value.message)
      return Object.defineProperty(error, 'stack', { value: value.stack })
    }
    if (bytesOfBlob(value))
      return tag === 'File' ? new global.File([value], value.name, value) : new global.Blob([value], value)
    if (isOf(value, 'ImageData')) return new page.ImageData(clone(value.data), value.width, value.height)
    if (
      isOf(value, 'Node') ||
      isOf(value, 'EventTarget') ||
      isOf(value, 'Event') ||
      /^(Promise|Weak\w+|Window|URL|Response)$/.test(tag) ||
      types.isProxy(value)
    ) {
      throw refuse(`${tag} object`)
    }
    return new global.Object()
  }

  const copy = clone(root)
  // The sender loses what it transfers, as in a browser.
  if (buffers.length > 0) cloneNatively(undefined, { transfer: buffers })
  return copy
}
