import type { InputRecord } from '../page/page.ts'
import { show } from '../text/wording.ts'
import { clamp } from './aim/angles.ts'
import type { Pixel } from './aim/view.ts'
import { buttonOf, type Input } from './controls.ts'
import { findControl } from './elements.ts'
import { Fingers } from './fingers.ts'
import type { Run } from './run.ts'

/**
 * The player's hands. All input goes through `send`, as records, so that a listener can keep a tape of it. On a phone
 * a finger does what the mouse would: the cursor is where it hovers, and 'MouseLeft' puts it on the screen.
 */
export class Hands {
  readonly fingers: Fingers
  readonly #run: Run
  #hasUsedSticks = false
  #hovering: Pixel | undefined

  constructor(run: Run) {
    this.#run = run
    this.fingers = new Fingers(run)
  }

  get isOnPhone(): boolean {
    return this.#run.page.options.touch === true
  }

  /** The keys, buttons and fingers that are down, counting what is queued. */
  get held(): ReadonlySet<Input> {
    const { held, fingers } = this.#run.page.devices
    return fingers.size === 0 ? held : new Set([...held, ...this.fingers.held])
  }

  /** Where the cursor is, counting what is queued. */
  get cursor(): { readonly x: number; readonly y: number } {
    return this.#hovering ?? this.#run.page.devices.cursor
  }

  /** Whether Escape ended a pointer lock too lately for another to be granted. */
  get isLockCooling(): boolean {
    return this.#run.page.devices.lockIsCooling()
  }

  send(record: InputRecord): void {
    this.#run.page.send(record)
    this.fingers.note(record)
    if (record.type === 'stick') this.#hasUsedSticks = true
    this.#run.events.emit('input', record)
  }

  down(input: Input): void {
    const button = buttonOf(input)
    if (button !== undefined) this.#pressButton(input, button)
    else if (this.isOnPhone && input === 'MouseLeft') this.fingers.put(input, this.cursor)
    else if (this.isOnPhone && (input === 'MouseRight' || input === 'MouseMiddle'))
      throw new Error(`a phone has no ${input}. For an on-screen button, write { tap: selector }.`)
    else if (this.fingers.knows(input)) this.fingers.putBack(input)
    else this.send({ type: 'down', input })
  }

  #pressButton(input: Input, selector: string) {
    const found = findControl(this.#run, selector)
    if ('reason' in found) throw new Error(`cannot tap ${show(selector)}: ${found.reason}`)
    this.put(input, found.point)
  }

  /** Puts a finger of this name on the screen. A desktop has only the mouse to do it with. */
  put(name: Input, at: Pixel): void {
    if (this.isOnPhone) return this.fingers.put(name, at)
    this.moveTo(at.x, at.y)
    this.down('MouseLeft')
  }

  slide(name: Input, to: Pixel): void {
    if (this.isOnPhone) this.fingers.slide(name, to)
    else if (to.x !== this.cursor.x || to.y !== this.cursor.y) this.moveTo(to.x, to.y)
  }

  lift(name: Input): void {
    if (this.isOnPhone) this.fingers.lift(name)
    else this.up('MouseLeft')
  }

  isPut(name: Input): boolean {
    return this.held.has(this.isOnPhone ? name : 'MouseLeft')
  }

  up(input: Input): void {
    if (buttonOf(input) !== undefined || this.fingers.knows(input)) this.lift(input)
    else this.send({ type: 'up', input })
  }

  /** Lets every key, mouse button and finger up, and centres the sticks. */
  letGo(): void {
    for (const input of new Set(this.held)) this.up(input)
    if (!this.#hasUsedSticks) return
    for (const side of ['left', 'right'] as const) this.send({ type: 'stick', side, x: 0, y: 0 })
  }

  moveBy(dx: number, dy: number): void {
    if (this.isOnPhone) this.moveTo(this.cursor.x + dx, this.cursor.y + dy)
    else this.send({ type: 'moveBy', dx, dy })
  }

  moveTo(x: number, y: number): void {
    if (!this.isOnPhone) return this.send({ type: 'moveTo', x, y })
    const { width, height } = this.#run.page.options.viewport
    this.#hovering = { x: clamp(x, 0, width - 1), y: clamp(y, 0, height - 1) }
    this.fingers.slide('MouseLeft', this.#hovering)
  }

  wheel(deltaY: number): void {
    this.send({ type: 'wheel', deltaY })
  }
}
