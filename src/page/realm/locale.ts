import type { Patches } from '../patches.ts'

const FORMATS = ['Collator', 'DateTimeFormat', 'ListFormat', 'NumberFormat', 'PluralRules', 'RelativeTimeFormat']

type Format = new (locales?: unknown, options?: object) => object

/** Makes a realm format and sort by the page's locale, and in UTC, whatever the machine is set to. */
export function installLocale(global: typeof globalThis, locale: string, patch: Patches['patch']) {
  for (const name of FORMATS) {
    const make = (Native: Format, [locales = locale, options]: unknown[], target: Function = Native): object =>
      Reflect.construct(Native, [locales, { timeZone: 'UTC', ...(options as object) }], target)
    const native = Reflect.get(global.Intl, name) as Format
    patch(global.Intl, {
      [name]: new Proxy(native, { construct: make, apply: (Native, _, args) => make(Native, args) }),
    })
  }
  withLocaleAt(0, global.Number.prototype, 'toLocaleString')
  withLocaleAt(1, global.String.prototype, 'localeCompare')

  function withLocaleAt(index: number, prototype: object, name: string) {
    const native = Reflect.get(prototype, name) as Function
    patch(prototype, {
      [name](...args: unknown[]): unknown {
        args[index] ??= locale
        return native.apply(this, args)
      },
    })
  }
}
