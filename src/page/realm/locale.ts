import type { Patches } from '../patches.ts'

const FORMATS = [
  ['Collator', 'DateTimeFormat', 'DisplayNames', 'DurationFormat', 'ListFormat', 'NumberFormat', 'PluralRules'],
  ['RelativeTimeFormat', 'Segmenter'],
].flat()

type Format = new (locales?: unknown, options?: object) => object

/** An empty list, as in `toLocaleTimeString([], options)`, asks for the default just as `undefined` does. */
export const localeOr = (locales: unknown, locale: string): unknown =>
  locales === undefined || (Array.isArray(locales) && locales.length === 0) ? locale : locales

/** Makes a realm format and sort by the page's locale, and in UTC, whatever the machine is set to. */
export function installLocale(global: typeof globalThis, locale: string, patch: Patches['patch']) {
  for (const name of FORMATS) {
    const make = (Native: Format, [locales, options]: unknown[], target: Function = Native): object =>
      Reflect.construct(Native, [localeOr(locales, locale), inUtc(options)], target)
    const native = Reflect.get(global.Intl, name) as Format | undefined
    if (!native) continue
    patch(global.Intl, {
      [name]: new Proxy(native, { construct: make, apply: (Native, _, args) => make(Native, args) }),
    })
  }
  withLocaleAt(0, global.Number.prototype, 'toLocaleString')
  withLocaleAt(0, global.BigInt.prototype, 'toLocaleString')
  withLocaleAt(0, global.String.prototype, 'toLocaleLowerCase')
  withLocaleAt(0, global.String.prototype, 'toLocaleUpperCase')
  withLocaleAt(1, global.String.prototype, 'localeCompare')

  function withLocaleAt(index: number, prototype: object, name: string) {
    const native = Reflect.get(prototype, name) as Function
    patch(prototype, {
      [name](...args: unknown[]): unknown {
        args[index] = localeOr(args[index], locale)
        return native.apply(this, args)
      },
    })
  }
}

/** Formatting options whose time zone, if they name none, is UTC. */
export function inUtc(options: unknown): object {
  const { timeZone = 'UTC' } = (options ?? {}) as Intl.DateTimeFormatOptions
  return { ...(options as object), timeZone }
}
