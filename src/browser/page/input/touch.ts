import type { Point } from '../../../page/input/mouse/cursor.ts'
import type { Frame } from '../frame.ts'
import { realFrame } from '../real-time.ts'

export class TouchScreen {
  readonly #frame: Frame
  readonly #fingers = new Map<number, Point>()

  constructor(frame: Frame) {
    this.#frame = frame
  }

  down(finger: number, at: Point): Promise<void> {
    this.#fingers.set(finger, at)
    return this.#send('touchStart', this.#fingers)
  }

  move(places: Map<number, Point>): Promise<void> {
    for (const [finger, at] of places) this.#fingers.set(finger, at)
    return this.#send('touchMove', this.#fingers)
  }

  async up(finger: number): Promise<void> {
    const lifted = new Map([[finger, this.#fingers.get(finger)!]])
    this.#fingers.delete(finger)
    await this.#send('touchEnd', lifted)
    // A tap's click follows once the browser has heard that nothing prevented it.
    await realFrame()
  }

  async #send(type: string, fingers: Map<number, Point>) {
    const touchPoints = [...fingers].map(([id, at]) => ({ id, ...at }))
    await this.#frame.node.sendInput('Input.dispatchTouchEvent', { type, touchPoints })
    // A passive listener is called in the next frame, and the command does not wait for that.
    await realFrame()
  }
}
