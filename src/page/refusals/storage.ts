import { PropertySymbol } from 'happy-dom'
import type { Tab } from '../tab.ts'
import { refusal } from './guards.ts'

/** Chromium's quota for an origin, in UTF-16 units of keys and values. */
const QUOTA = 5 * 1024 * 1024

/** Gives `localStorage` and `sessionStorage` their quota, whether an item is set by `setItem` or as a property. */
export function limitStorage({ window, realm }: Tab): void {
  for (const name of ['localStorage', 'sessionStorage'] as const) {
    const storage = window[name]
    const items = Reflect.get(storage, PropertySymbol.data) as Record<string, string>
    // So that `getItem('constructor')` finds nothing.
    Object.setPrototypeOf(items, null)

    function check(key: string, value: string) {
      let size = key.length + value.length
      for (const other in items) if (other !== key) size += other.length + items[other].length
      if (size > QUOTA)
        throw refusal('QuotaExceededError', `Setting the value of '${key}' exceeded the quota of ${name}.`)
    }
    function setItem(...args: unknown[]) {
      if (args.length >= 2) check(String(args[0]), String(args[1]))
      window.Storage.prototype.setItem.apply(storage, args as [string, string])
    }
    let ownSetItem: unknown = setItem
    const limited = new Proxy(storage, {
      get: (target, key) => (key === 'setItem' ? ownSetItem : Reflect.get(target, key)),
      set(target, key, value) {
        if (typeof key === 'string' && !(key in window.Storage.prototype)) check(key, String(value))
        return Reflect.set(target, key, value)
      },
      // As a spy does.
      defineProperty(target, key, descriptor) {
        if (key === 'setItem') ownSetItem = descriptor.value
        return Reflect.defineProperty(target, key, descriptor)
      },
    })
    realm.expose({ [name]: limited })
  }
}
