import { withoutQuery } from '../../health/missing-files.ts'
import type { FailedLoad, LoggedError } from '../../page/page.ts'
import { oneLine } from '../../text/wording.ts'
import { literal } from './literal.ts'

/** An entry of `allowErrors`. */
export interface Allowance {
  entry: string | RegExp
  /** What it is there for, on one line. */
  comment: string
}

/** A shorter text would be found in other errors too, so it is matched as a whole. */
const LEAST_TEXT = 16
const MOST_TEXT = 120
/** This many files whose names differ only in a number share an entry. */
const LEAST_SERIES = 4
/** What may differ with the seed or the frame rate: a UUID, or a number. */
const VARYING = /([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?<![\w.])-?\d+(?:\.\d+)?(?:e[+-]\d+)?)/i
const ANY_NUMBER = String.raw`[\d.e+-]+`
const ANY_UUID = String.raw`[\w-]{36}`

/** `oneLine` writes a control character in a way that a pattern reads as that character. */
const escaped = (text: string) => oneLine(text.replaceAll(/[\\^$.*+?()[\]{}|/]/g, '\\$&'))

export function allowanceForLoad({ name, file, reason }: FailedLoad): Allowance {
  const path = withoutQuery(name)
  // As a part of a text, '/map' would allow all that is under it.
  const entry = /\.\w+$/.test(path) ? path : new RegExp(`^${escaped(path)}$`)
  return { entry, comment: oneLine(`This ${file} fails to load: ${reason}`) }
}

export function allowanceForLog({ method, text }: LoggedError): Allowance {
  // A stack that was printed as text has lines and columns, which move with each edit.
  const message = text.split(/\n\s+at /)[0]
  const cut = Array.from(message).slice(0, MOST_TEXT).join('')
  // The cut may have gone through a UUID or a number.
  const start = cut === message ? cut : cut.replace(/[\w.+-]{1,36}$/, '')
  const comment = `The game gives this to console.${method}.`
  // What `split` has matched is at the odd places.
  const parts = start.split(VARYING)
  if (parts.length === 1 && start.length >= LEAST_TEXT) return { entry: start, comment }
  const pattern = parts.map((part, at) => (at % 2 === 0 ? escaped(part) : part.length === 36 ? ANY_UUID : ANY_NUMBER))
  return { entry: new RegExp(`^${pattern.join('')}${start === text ? '$' : ''}`), comment }
}

export const allowanceForOffline = (text: string, { name }: FailedLoad): Allowance => ({
  entry: new RegExp(`^${escaped(text)}$`),
  comment: oneLine(`The game does not catch that a request fails offline. \`routes\` can answer ${withoutQuery(name)}`),
})

/** With one entry for each numbered series of files, such as a map's tiles. */
export function joinSeries(allowances: Allowance[]): Allowance[] {
  const series = new Map<string | RegExp, Allowance[]>()
  for (const allowance of allowances) {
    const { entry } = allowance
    const key = typeof entry === 'string' ? entry.replaceAll(/\d+(?=.*\.\w+$)/g, '\0') : entry
    if (!series.has(key)) series.set(key, [])
    series.get(key)!.push(allowance)
  }
  return [...series].flatMap(([key, members]) => {
    if (members.length < LEAST_SERIES) return members
    const pattern = String(key)
      .split('\0')
      .map(escaped)
      .join(String.raw`\d+`)
    return {
      entry: new RegExp(`^${pattern}$`),
      comment: `${members[0].comment} (and ${members.length - 1} more like it)`,
    }
  })
}

export const entrySource = ({ entry }: Allowance): string =>
  typeof entry === 'string' ? literal(entry) : String(entry)
