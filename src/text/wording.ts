import { inspect } from 'node-inspect-extracted'
import { unicodeEscape } from './unicode-escape.ts'

export { didYouMean } from './near-misses.ts'

/** Any value, short enough for a message. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value)
  return inspect(value, { depth: 1, maxArrayLength: 4, breakLength: Infinity, compact: true }).slice(0, 120)
}

/** An error of any realm. */
export const isError = (value: unknown): value is Error =>
  value instanceof Error || Object.prototype.toString.call(value) === '[object Error]'

export const figure = (value: number): string => String(Number(Number(value).toFixed(2)))

export const place = ({ x, y, z }: { x: number; y: number; z: number }): string =>
  `(${[x, y, z].map(figure).join(', ')})`

export const seconds = (time: number): string => `${figure(time)} s`

/** The first few of a list, and how many more there are. */
export function some(items: readonly string[], most = 8): string {
  const rest = items.length - most
  return items.slice(0, most).join(', ') + (rest > 0 ? `, and ${rest} more` : '')
}

/** A function's source on one line, without what a module transform added to it. */
export function sourceOf(code: Function): string {
  const text = String(code)
    .replaceAll(/\(0,\s*__vi\w+\.(\w+)\)|__vi\w+\./g, '$1')
    .replaceAll(/\s+/g, ' ')
  return text.length > 160 ? `${text.slice(0, 159)}…` : text
}

/** Text from a game, with control characters spelt out so that it cannot steer a terminal or forge a line. */
export function oneLine(text: string): string {
  return text.replaceAll(/[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, (character) =>
    character === '\n' ? '\\n' : unicodeEscape(character),
  )
}
