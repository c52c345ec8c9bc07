import { inUtc, localeOr } from '../realm/locale.ts'
import type { Realm } from '../realm/realm.ts'

const FIELDS = ['FullYear', 'Month', 'Date', 'Day', 'Hours', 'Minutes', 'Seconds', 'Milliseconds']
const NAMES_A_ZONE = /(?:Z|GMT|UTC?|\b[ECMP][SD]T|:\d\d(?:\.\d+)?\s*[+-]\d\d:?\d\d)(?![a-z])/i
const ISO = /^[+-]?\d{4,6}(?:-\d\d){0,2}(T.*)?$/

/** A `Date` that reads game time, and whose local time zone is UTC on every machine. */
export function installDate(realm: Realm, locale: string, now: () => number): void {
  const Native = realm.global.Date
  const parseNative = Native.parse.bind(Native)

  function parse(value: unknown): number {
    const text = String(value)
    if (NAMES_A_ZONE.test(text)) return parseNative(text)
    const iso = ISO.exec(text)
    return parseNative(iso ? text + (iso[1] ? 'Z' : '') : `${text} UTC`)
  }

  function timeOf(args: unknown[]): unknown {
    if (args.length === 0) return now()
    if (args.length > 1) return Native.UTC(...(args as [number, number]))
    return typeof args[0] === 'string' ? parse(args[0]) : args[0]
  }

  const Date = new Proxy(Native, {
    construct: (_, args, target) => Reflect.construct(Native, [timeOf(args)], target),
    apply: () => new Native(now()).toString(),
  })
  Object.assign(Native, { now, parse })
  Object.defineProperty(Native.prototype, 'constructor', { value: Date })
  keepToUtc(Native.prototype, locale)
  realm.expose({ Date })
}

/** The prototype is the realm's own, so nothing here needs undoing. */
function keepToUtc(prototype: Date, locale: string) {
  const methods = prototype as unknown as Record<string, (this: Date, ...args: unknown[]) => unknown>
  for (const field of FIELDS) {
    methods[`get${field}`] = methods[`getUTC${field}`]
    if (field !== 'Day') methods[`set${field}`] = methods[`setUTC${field}`]
  }
  methods.getYear = function () {
    return this.getUTCFullYear() - 1900
  }
  methods.getTimezoneOffset = () => 0
  for (const name of ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString']) {
    const native = methods[name]
    methods[name] = function (locales, options) {
      return native.call(this, localeOr(locales, locale), inUtc(options))
    }
  }
  const format = (pattern: string) =>
    function (this: Date) {
      return this.toUTCString().replace(/^(\w+), (\d+) (\w+) (\S+) (\S+) GMT$/, pattern)
    }
  const time = '$5 GMT+0000 (Coordinated Universal Time)'
  methods.toDateString = format('$1 $3 $2 $4')
  methods.toTimeString = format(time)
  methods.toString = format(`$1 $3 $2 $4 ${time}`)
}
