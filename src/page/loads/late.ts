import seedrandom from 'seedrandom'
import type { Clock } from '../clock/clock.ts'
import type { PageOptions } from '../options.ts'

/** In milliseconds: when the first of the files that were asked for together arrives, and then the next and the last. */
const FIRST = 2000
const GAP = 250
const SPREAD = 1000
/** Once it has kept the page waiting for this long, the network is quick again, so that a long chain of files ends. */
const MOST_WAITING = 20_000

/** A file that the game has asked for. */
export interface Asked {
  url: string
  /** An image or a script, for which the window's load event waits. */
  delaysLoad?: boolean
}

interface Waiting extends Asked {
  arrive: () => void
}

/** A slow network, on which the files that are asked for together arrive in another order. */
export class LateFiles {
  readonly #clock: Clock
  readonly #order: PageOptions['lateFiles']
  readonly #random: () => number
  readonly #onTheirWay = new Set<Waiting>()
  #batch: Waiting[] = []
  #waited = 0
  #busyUntil = 0
  #afterImages: (() => void) | undefined

  constructor(clock: Clock, { lateFiles, seed }: Pick<PageOptions, 'lateFiles' | 'seed'>) {
    this.#clock = clock
    this.#order = lateFiles
    this.#random = seedrandom.alea(`files:${seed}`)
  }

  /** Calls `arrive` once the file has come. False if it is not late after all. */
  delay(asked: Asked, arrive: () => void): boolean {
    if (this.#waited >= MOST_WAITING || /^(blob:|data:|$)/.test(asked.url)) return false
    const file = { ...asked, arrive }
    this.#onTheirWay.add(file)
    // The clock stands still while a page loads, so all that it asks for then is one batch.
    if (this.#batch.push(file) === 1) this.#clock.after(1, 'a late file', () => this.#schedule())
    return true
  }

  /** Calls `then` once no file keeps the load event waiting. */
  beforeLoadEvent(then: () => void): void {
    const isHeld = [...this.#onTheirWay].some(({ delaysLoad }) => delaysLoad)
    this.#afterImages = isHeld ? then : undefined
    if (!isHeld) then()
  }

  #schedule() {
    const batch = this.#reordered(this.#batch)
    this.#batch = []
    const gap = Math.min(GAP, SPREAD / batch.length)
    for (const [index, file] of batch.entries())
      this.#clock.after(FIRST + index * gap, 'a late file', () => this.#arrive(file))
    const { now } = this.#clock
    const end = Math.max(this.#busyUntil, now + FIRST + (batch.length - 1) * gap)
    this.#waited += end - Math.max(now, this.#busyUntil)
    this.#busyUntil = end
  }

  #reordered(files: Waiting[]): Waiting[] {
    if (this.#order === 'reversed') return files.toReversed()
    const keys = new Map(files.map((file) => [file, this.#random()]))
    const shuffled = files.toSorted((a, b) => keys.get(a)! - keys.get(b)!)
    return shuffled.every((file, index) => file === files[index]) ? files.toReversed() : shuffled
  }

  #arrive(file: Waiting) {
    file.arrive()
    this.#onTheirWay.delete(file)
    if (this.#afterImages) this.beforeLoadEvent(this.#afterImages)
  }
}
