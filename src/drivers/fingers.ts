import type { InputRecord } from '../page/page.ts'
import type { Pixel } from './aim/view.ts'
import type { Input } from './controls.ts'
import type { Run } from './run.ts'

interface Placed {
  finger: number
  from: Pixel
  at: Pixel
}

const rawName = (finger: number | undefined) => `finger ${finger}`

/** The fingers on the screen, each under the name of an input, so that they are held and let go as keys are. */
export class Fingers {
  readonly #run: Run
  /** Where each was last put, whether or not it is still down. */
  readonly #placed = new Map<Input, Placed>()
  readonly #names = new Map<number, Input>()

  constructor(run: Run) {
    this.#run = run
  }

  get #down() {
    return this.#run.page.devices.fingers
  }

  get held(): Input[] {
    return [...this.#down.keys()].map((finger) => this.#names.get(finger)!)
  }

  /** Android gives a touch the lowest number that is not in use. */
  get free(): number {
    let finger = 0
    while (this.#down.has(finger)) finger++
    return finger
  }

  /** Hears of each record that the page has taken. A finger that `put` has not named is named by its number. */
  note(record: InputRecord): void {
    if (record.type !== 'touchDown' && record.type !== 'touchMove') return
    const { type, finger, x, y } = record
    if (type === 'touchDown') this.#name(rawName(finger), finger, { x, y })
    else this.#placed.get(this.#names.get(finger)!)!.at = { x, y }
  }

  /** Whether the test itself has put this finger down, through `game.touch`. */
  isRaw(name: Input): boolean {
    return name === rawName(this.#placed.get(name)?.finger)
  }

  knows(name: Input): boolean {
    return this.#placed.has(name)
  }

  /** From where it went down to where it is. Undefined unless it is down. */
  travelOf(name: Input): Pixel | undefined {
    const placed = this.#find(name)
    return placed && { x: placed.at.x - placed.from.x, y: placed.at.y - placed.from.y }
  }

  put(name: Input, { x, y }: Pixel, finger = this.free): void {
    if (this.#find(name)) return
    // The screen may have shrunk since the place was chosen.
    const { width, height } = this.#run.page.options.viewport
    const at = { x: Math.min(x, width - 1), y: Math.min(y, height - 1) }
    this.#run.hands.send({ type: 'touchDown', finger, ...at })
    this.#name(name, finger, at)
  }

  /** Puts a finger back as it was when it came up. */
  putBack(name: Input): void {
    const { finger, from, at } = this.#placed.get(name)!
    this.put(name, from, this.#down.has(finger) ? this.free : finger)
    this.slide(name, at)
  }

  slide(name: Input, { x, y }: Pixel): void {
    const placed = this.#find(name)
    if (placed && (x !== placed.at.x || y !== placed.at.y))
      this.#run.hands.send({ type: 'touchMove', finger: placed.finger, x, y })
  }

  lift(name: Input): void {
    const placed = this.#find(name)
    if (placed) this.#run.hands.send({ type: 'touchUp', finger: placed.finger })
  }

  #name(name: Input, finger: number, at: Pixel) {
    this.#names.set(finger, name)
    this.#placed.set(name, { finger, from: at, at })
  }

  #find(name: Input): Placed | undefined {
    const placed = this.#placed.get(name)
    return placed && this.#down.has(placed.finger) && this.#names.get(placed.finger) === name ? placed : undefined
  }
}
