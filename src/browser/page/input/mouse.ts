import { createClickCounter } from '../../../page/input/mouse/clicks.ts'
import { follow, type Motion, type Point } from '../../../page/input/mouse/cursor.ts'
import { nameOf } from '../../../page/layout/unknowns.ts'
import type { DragState } from '../../../page/page.ts'
import type { Frame } from '../frame.ts'
import { realFrame } from '../real-time.ts'

const NAMES = ['left', 'middle', 'right']
const BITS = [1, 4, 2]
const MOVES = ['pointerrawupdate', 'pointermove', 'mousemove']

export class Mouse {
  dragAndDrop: DragState | undefined
  readonly #frame: Frame
  readonly #modifiers: () => number
  readonly #countClick: ReturnType<typeof createClickCounter>
  /** Under pointer lock the hand goes on, and the cursor stays. */
  #hand: Point
  #cursor: Point
  #buttons = 0
  #clicks = 0
  /** Whether Chromium knows where the mouse is, from which it measures the next movement. */
  #isPlaced = false
  #isPlacing = false
  #dragStart: Event | undefined
  #dragOver: DragEvent | undefined
  #dragData: object | undefined

  constructor(frame: Frame, modifiers: () => number) {
    const { window, document, options, clock } = frame
    this.#frame = frame
    this.#modifiers = modifiers
    this.#countClick = createClickCounter(clock)
    const { width, height } = options.viewport
    this.#hand = this.#cursor = { x: Math.floor(width / 2), y: Math.floor(height / 2) }
    document.addEventListener('pointerlockchange', () => {
      this.#hand = this.#cursor
      this.#isPlaced = false
    })
    for (const type of MOVES)
      window.addEventListener(type, (event) => this.#isPlacing && event.stopImmediatePropagation(), true)
    window.addEventListener('dragstart', (event) => (this.#dragStart = event), true)
    window.addEventListener('dragover', (event) => (this.#dragOver = event), true)
    // Chromium's own menu would take the input that follows.
    window.addEventListener('contextmenu', (event) => event.preventDefault())
  }

  after(motions: Motion[], isDragging: boolean): Point {
    return motions.reduce((at, motion) => follow(at, motion, this.#boundsWhen(isDragging)), this.#hand)
  }

  async move(motion: Motion): Promise<void> {
    const isLocked = this.#frame.document.pointerLockElement !== null
    if (!this.#isPlaced && (isLocked || 'by' in motion)) {
      this.#isPlacing = true
      await this.#send('mouseMoved')
      this.#isPlacing = false
    }
    this.#isPlaced = true
    this.#hand = follow(this.#hand, motion, this.#boundsWhen(this.#buttons !== 0))
    if (!isLocked) this.#cursor = this.#hand
    if (this.#dragData) return this.#dragTo('dragOver')

    this.#dragStart = undefined
    await this.#send('mouseMoved')
    const started = this.#dragStart as Event | undefined
    if (!started?.isTrusted || started.defaultPrevented) return
    this.#dragData = await this.#frame.node.takeDrag()
    await this.#dragTo('dragEnter')
    await this.#dragTo('dragOver')
  }

  down(button: number): Promise<void> {
    this.#buttons |= BITS[button]
    this.#clicks = this.#countClick(button, this.#hand)
    return this.#send('mousePressed', { button: NAMES[button], clickCount: this.#clicks })
  }

  up(button: number): Promise<void> {
    this.#buttons &= ~BITS[button]
    if (this.#dragData) return this.endDrag('drop')
    return this.#send('mouseReleased', { button: NAMES[button], clickCount: this.#clicks })
  }

  async wheel(deltaY: number): Promise<void> {
    await this.#send('mouseWheel', { deltaX: 0, deltaY })
    // The event and the scroll come by way of the compositor, each in a frame of its own.
    await realFrame()
    await realFrame()
  }

  async endDrag(type: 'drop' | 'dragCancel'): Promise<void> {
    await this.#sendDrag(type)
    await realFrame()
    this.#dragData = this.dragAndDrop = undefined
  }

  #boundsWhen(isDragging: boolean) {
    return isDragging || this.#frame.document.pointerLockElement ? undefined : this.#frame.options.viewport
  }

  /** Over an element that it has just entered, Chromium sends no `dragover` until the next move. */
  async #dragTo(type: 'dragEnter' | 'dragOver') {
    this.#dragOver = undefined
    await this.#sendDrag(type)
    if (!this.#dragOver) await this.#sendDrag('dragOver')
    const over = this.#dragOver as DragEvent | undefined
    const under = this.#frame.document.elementFromPoint(this.#hand.x, this.#hand.y)
    const refusal = `no dragover listener of ${under ? nameOf(under) : 'the page'} calls preventDefault()`
    this.dragAndDrop = { refusal: over?.defaultPrevented ? undefined : refusal }
  }

  #sendDrag(type: string) {
    const event = { type, ...this.#hand, data: this.#dragData, modifiers: this.#modifiers() }
    return this.#frame.node.sendInput('Input.dispatchDragEvent', event)
  }

  #send(type: string, more?: object) {
    const buttons = this.#buttons
    const button = NAMES.find((_, index) => buttons & BITS[index]) ?? 'none'
    const event = { type, ...this.#hand, button, buttons, modifiers: this.#modifiers(), force: buttons ? 0.5 : 0 }
    return this.#frame.node.sendInput('Input.dispatchMouseEvent', { ...event, ...more })
  }
}
