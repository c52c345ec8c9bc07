import type { Id } from './target.ts'
import { oneLine, show } from '../text/wording.ts'

export interface LogEvent {
  type: string
  text?: string
  objectId?: Id
  itemId?: Id
  data?: unknown
}
export interface LogEntry extends LogEvent {
  seq: number
  t: number
  channel: 'action' | 'event' | 'check'
  text: string
}
export type LogFilter = Partial<Pick<LogEntry, 'channel' | 'type' | 'objectId' | 'itemId'>>
export interface Log {
  entries(filter?: LogFilter): LogEntry[]
  /** An entry a line, each with the format's version as `v`. */
  toNDJSON(): string
  toText(): string
}

const FORMAT_VERSION = 1
const FILTER_KEYS = ['channel', 'type', 'objectId', 'itemId'] as const
/** Past twice this many entries, the oldest are dropped down to this many. */
const KEPT = 10_000

export class RunLog implements Log {
  /** The `seq` of the latest entry. */
  seq = 0
  #entries: LogEntry[] = []
  /** The latest dropped entry of each kind, so that `has` stays true to the whole run. */
  readonly #dropped = new Map<string, LogEntry>()
  readonly #now: () => number

  constructor(now: () => number) {
    this.#now = now
  }

  write(channel: LogEntry['channel'], event: LogEvent): void {
    if (typeof event?.type !== 'string')
      throw new Error(`A log event needs a \`type\` that is a string, but got ${show(event)}.`)
    const { type, objectId, itemId, data } = event
    const text = String(event.text ?? [type, objectId, itemId].filter((part) => part !== undefined).join(' '))
    const entry: LogEntry = { seq: ++this.seq, t: this.#now(), channel, type, text }
    if (objectId !== undefined) entry.objectId = objectId
    if (itemId !== undefined) entry.itemId = itemId
    if (data !== undefined) entry.data = snapshot(data, [])
    if (this.#entries.push(entry) <= 2 * KEPT) return
    for (const old of this.#entries.splice(0, KEPT)) {
      this.#dropped.set(JSON.stringify(FILTER_KEYS.map((key) => old[key])), old)
    }
  }

  /** Whether an entry later than `seq` matches. */
  has(filter: LogFilter, seq: number): boolean {
    const matches = matcher(filter)
    for (let i = this.#entries.length - 1; i >= 0; i--) {
      if (this.#entries[i].seq <= seq) return false
      if (matches(this.#entries[i])) return true
    }
    return [...this.#dropped.values()].some((entry) => entry.seq > seq && matches(entry))
  }

  entries(filter: LogFilter = {}): LogEntry[] {
    return this.#entries.filter(matcher(filter))
  }

  last(count: number): LogEntry[] {
    return this.#entries.slice(-count)
  }

  toNDJSON(): string {
    return this.#entries.map((entry) => `${JSON.stringify({ v: FORMAT_VERSION, ...entry })}\n`).join('')
  }

  toText(): string {
    return this.#entries.map((entry) => `${logLine(entry)}\n`).join('')
  }
}

export function logLine({ t, channel, type, text }: LogEntry): string {
  const verdict = channel === 'check' ? `${type} ` : ''
  return `${t.toFixed(2).padStart(6)} s  ${channel.padEnd(6)}  ${verdict}${oneLine(text)}`
}

function matcher(filter: LogFilter) {
  if (typeof filter !== 'object' || filter === null)
    throw new Error(`A log filter is an object, such as { type: 'open' }, not ${show(filter)}.`)
  const keys = Object.keys(filter) as (keyof LogFilter)[]
  for (const key of keys) {
    if (!FILTER_KEYS.includes(key)) throw new Error(`A log filter has no "${key}". It takes ${FILTER_KEYS.join(', ')}.`)
    // An id missing from a table would otherwise match every entry.
    if (filter[key] === undefined) throw new Error(`The log filter's "${key}" is undefined.`)
  }
  return (entry: LogEntry) => keys.every((key) => entry[key] === filter[key])
}

const DEEPEST = 8

/** The data as it stands now, as JSON can hold it: the game goes on changing its own objects. */
function snapshot(value: any, parents: unknown[]): unknown {
  if (typeof value === 'bigint') return String(value)
  if (typeof value === 'function' || typeof value === 'symbol') return undefined
  if (typeof value !== 'object' || value === null) return value
  if (value.isObject3D) return `[${value.type} ${value.name}]`
  if (parents.includes(value)) return '[circular]'
  if (parents.length >= DEEPEST) return '[too deep]'
  const copy = (child: unknown) => snapshot(child, [...parents, value])
  if (typeof value.toJSON === 'function') return copy(value.toJSON())
  if (Symbol.iterator in value && !value.isVector3 && !value.isVector2) return Array.from(value, copy)
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, copy(child)]))
}
