import type { PageOptions } from '../options.ts'
import type { InputRecord, TouchRecord } from '../page.ts'
import type { Pad } from './gamepad.ts'
import { createPixelCounter, type Motion, type Point } from './mouse/cursor.ts'
import { BUTTONS, checkNumber, validate } from './names.ts'
import { applyTouch } from './touch/fingers.ts'

/** A record that has been checked. A move is in whole pixels, and the pad keeps its own queue. */
export type Queued =
  | Extract<InputRecord, { type: 'down' | 'up' | 'text' | 'wheel' }>
  | { type: 'move'; motion: Motion }
  | { type: 'touchDown'; finger: number; at: Point }
  | { type: 'touchMove'; places: Map<number, Point> }
  | { type: 'touchUp'; finger: number }

/** Checks records of input, and keeps them for the next tick. */
export class InputQueue {
  readonly held = new Set<string>()
  readonly fingers = new Map<number, Point>()
  readonly #options: PageOptions
  readonly #pad: Pad
  readonly #wholePixels = createPixelCounter()
  readonly #queued: Queued[] = []

  constructor(options: PageOptions, pad: Pad) {
    this.#options = options
    this.#pad = pad
  }

  get isEmpty(): boolean {
    return this.#queued.length === 0
  }

  get motions(): Motion[] {
    return this.#queued.flatMap((record) => (record.type === 'move' ? record.motion : []))
  }

  get isDragging(): boolean {
    return [...BUTTONS.keys()].some((button) => this.held.has(button))
  }

  take(): Queued[] {
    return this.#queued.splice(0)
  }

  send(record: InputRecord): void {
    const { held } = this
    const queue = this.#queued
    switch (record.type) {
      case 'down':
      case 'up':
        validate(record.input)
        if (held.has(record.input) === (record.type === 'down')) return
        if (record.type === 'down') held.add(record.input)
        else held.delete(record.input)
        return void queue.push(record)
      case 'text':
        return void queue.push(record)
      case 'moveBy': {
        const by = this.#wholePixels(record.dx, record.dy)
        if (by.x || by.y) queue.push({ type: 'move', motion: { by } })
        return
      }
      case 'moveTo':
        checkNumber('x', record.x)
        checkNumber('y', record.y)
        return void queue.push({ type: 'move', motion: { to: { x: record.x, y: record.y } } })
      case 'wheel':
        checkNumber('deltaY', record.deltaY)
        if (record.deltaY !== 0) queue.push(record)
        return
      case 'stick':
        return this.#pad.stick(record.side, record.x, record.y)
      case 'button':
        return this.#pad.button(record.index, record.value)
      case 'touchDown':
      case 'touchMove':
      case 'touchUp':
        return this.#touch(record)
    }
  }

  #touch(record: TouchRecord) {
    if (!applyTouch(this.fingers, record, this.#options)) return
    const { type, finger } = record
    const queue = this.#queued
    const [at, last] = [this.fingers.get(finger)!, queue.at(-1)]
    if (type === 'touchUp') queue.push({ type, finger })
    else if (type === 'touchDown') queue.push({ type, finger, at })
    else if (last?.type === 'touchMove' && !last.places.has(finger)) last.places.set(finger, at)
    else queue.push({ type, places: new Map([[finger, at]]) })
  }
}
