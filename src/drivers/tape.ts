import type { InputRecord } from '../page/page.ts'
import type { Run } from './run.ts'

export interface TapeEntry {
  /** The tick after which it was sent. The next one delivers it. */
  tick: number
  record: InputRecord
}

const FIELDS: Record<InputRecord['type'], string[]> = {
  browser: ['change'],
  resize: ['width', 'height'],
  down: ['input'],
  up: ['input'],
  text: ['text'],
  moveBy: ['dx', 'dy'],
  moveTo: ['x', 'y'],
  wheel: ['deltaY'],
  stick: ['side', 'x', 'y'],
  button: ['index', 'value'],
  touchDown: ['finger', 'x', 'y'],
  touchMove: ['finger', 'x', 'y'],
  touchUp: ['finger'],
}
const WORD_FIELDS = new Set(['input', 'text', 'side', 'change'])

/** A run's input, in order. */
export class Tape implements Iterable<TapeEntry> {
  /** Each entry is its tick, its type and then its fields. A word is given by its place in `#words`. */
  readonly #numbers: number[] = []
  readonly #words: string[] = []
  #length = 0

  get length(): number {
    return this.#length
  }

  /** Adds the run's input from now on, until the returned function is called. */
  record(run: Run): () => void {
    return run.events.on('input', (record) => this.add({ tick: run.ticks, record }))
  }

  add({ tick, record }: TapeEntry): void {
    this.#numbers.push(tick, this.#placeOf(record.type))
    for (const field of FIELDS[record.type]) {
      const value = Reflect.get(record, field)
      this.#numbers.push(WORD_FIELDS.has(field) ? this.#placeOf(value) : value)
    }
    this.#length++
  }

  *[Symbol.iterator](): Iterator<TapeEntry, undefined> {
    let at = 0
    const next = () => this.#numbers[at++]
    while (at < this.#numbers.length) {
      const tick = next()
      const type = this.#words[next()] as InputRecord['type']
      const fields = FIELDS[type].map((field) => [field, WORD_FIELDS.has(field) ? this.#words[next()] : next()])
      yield { tick, record: { type, ...Object.fromEntries(fields) } }
    }
  }

  #placeOf(word: string): number {
    const place = this.#words.indexOf(word)
    return place >= 0 ? place : this.#words.push(word) - 1
  }
}

/**
 * Feeds a tape to a fresh run. The definition's hooks run again in that, so what they send by themselves is not sent
 * a second time. Make it before the run boots.
 */
export class TapePlayer {
  readonly #run: Run
  readonly #entries: Iterator<TapeEntry, undefined>
  #next: TapeEntry | undefined
  /** What the run has sent since the last step began. */
  #sent: TapeEntry[] = []

  constructor(tape: Iterable<TapeEntry>, run: Run) {
    this.#run = run
    this.#entries = tape[Symbol.iterator]()
    this.#next = this.#entries.next().value
    run.events.on('input', (record) => this.#sent.push({ tick: run.ticks, record }))
  }

  /** Sends the input that is due, and ticks. Where the game loads another page, that takes more ticks than one. */
  step(): Promise<void> {
    const { ticks, hands } = this.#run
    const byHooks = this.#sent.filter(({ tick }) => tick === ticks)
    for (const record of this.#takeDue(ticks)) {
      const place = byHooks.findIndex((sent) => isSame(sent.record, record))
      if (place >= 0) byHooks.splice(place, 1)
      else hands.send(record)
    }
    this.#sent = []
    return this.#run.step()
  }

  /** Entries of earlier ticks are passed over: a page was loading then, so they were its hooks'. */
  #takeDue(frame: number): InputRecord[] {
    const due: InputRecord[] = []
    while (this.#next && this.#next.tick <= frame) {
      if (this.#next.tick === frame) due.push(this.#next.record)
      this.#next = this.#entries.next().value
    }
    return due
  }
}

function isSame(a: InputRecord, b: InputRecord): boolean {
  return a.type === b.type && FIELDS[a.type].every((field) => Reflect.get(a, field) === Reflect.get(b, field))
}
