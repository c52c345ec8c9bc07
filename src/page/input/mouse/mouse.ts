import type { Steps } from '../../dom/steps.ts'
import { choose } from '../controls/choices.ts'
import type { Editor } from '../controls/editing.ts'
import { is, isDisabled, isInput, lineOf } from '../controls/kinds.ts'
import { slide, type Slide } from '../controls/range.ts'
import type { Parts } from '../parts.ts'
import { installCapture } from './capture.ts'
import { createClickCounter } from './clicks.ts'
import { follow, type Motion, type Point } from './cursor.ts'
import { createHover } from './hover.ts'
import { installPointerLock } from './lock.ts'
import { createSignal } from './signals.ts'

export interface Mouse {
  /** Where the cursor would be after these motions. Under pointer lock: where it would be if it were free. */
  after(motions: Motion[], dragging: boolean): Point
  move(motion: Motion): Steps
  down(button: number): Steps
  up(button: number): Steps
  wheel(deltaY: number): Steps
  /** Whether the page has changed under a still cursor. */
  readonly isStale: boolean
  refresh(): Steps
  /** The player's way out of pointer lock. False if there was none. */
  unlock(): boolean
}

const [LEFT, RIGHT] = [0, 2]
/** The bit in `buttons` of each `button`. */
const BITS = [1, 4, 2]
const WHEEL_NOTCH = 120

export function installMouse(parts: Parts, editor: Editor): Mouse {
  const { tab, layout, gesture, focus } = parts
  const { document, events, options } = tab
  const state = { x: Math.floor(options.viewport.width / 2), y: Math.floor(options.viewport.height / 2), buttons: 0 }
  const signal = createSignal(parts, state)
  const hover = createHover(document, signal)
  const capture = installCapture(tab, state, signal, hover)
  const countClick = createClickCounter(tab.clock)
  /** Under pointer lock the hand goes on while `state` stands still. */
  let hand: Point = { x: state.x, y: state.y }
  const lock = installPointerLock(tab, () => (hand = { x: state.x, y: state.y }))
  /** What the last button went down on, until a button goes up. */
  let pressed: Element | undefined
  let clicks = 0
  /** A prevented `pointerdown` silences the mouse events until every button is up. */
  let silenced = false
  let sliding: Slide | undefined

  const under = () => layout.elementAt(state.x, state.y) ?? document.documentElement
  const boundsWhen = (dragging: boolean) => (dragging || lock.element ? undefined : options.viewport)

  /** The target of the next pointer event, once capture and hover are up to date. */
  function* aim(button?: number): Steps<Element> {
    if (lock.element) capture.release()
    yield* capture.settle(button)
    if (lock.element) return lock.element
    const target = capture.element ?? under()
    yield* hover.moveTo(target, button)
    return target
  }

  /** A pointer event, then its mouse event. False if either was prevented. */
  function* sendPair(
    target: Element,
    pointer: string,
    mouse: string,
    init: MouseEventInit,
    detail = 0,
  ): Steps<boolean> {
    const line = lineOf(target)
    const allowed = yield* signal(target, pointer, init)
    if (pointer === 'pointerdown') silenced = !allowed && !lock.element
    if (silenced) return false
    // A listener may have removed the target.
    return yield* signal(line.find((one) => one.isConnected) ?? target, mouse, { ...init, detail })
  }

  function* pressControl(target: Element, button: number): Steps {
    yield* focus.press(target)
    if (button !== LEFT || isDisabled(target)) return
    editor.enter(focus.target, clicks)
    if (is(target, 'option') && is(focus.target, 'select')) yield* choose(tab, focus.target, target)
    sliding = isInput(target, 'range') ? slide(parts, target) : undefined
    if (sliding) yield* sliding.move(state.x)
  }

  function* click(from: Element, to: Element, button: number, captured: boolean): Steps {
    const init = { button, detail: clicks }
    // Under pointer lock every button clicks, and nothing else happens.
    if (lock.element === to) {
      yield* signal(to, 'click', { ...init, pointerId: 0 })
      return
    }
    const target = captured ? to : from.isConnected && lineOf(to).find((one) => lineOf(from).includes(one))
    if (!target) return
    yield* signal(target, button === LEFT ? 'click' : 'auxclick', init)
    if (button === LEFT && clicks === 2) yield* signal(target, 'dblclick', init)
  }

  return {
    after: (motions, dragging) => motions.reduce((at, motion) => follow(at, motion, boundsWhen(dragging)), hand),
    *move(motion) {
      const bounds = boundsWhen(state.buttons !== 0)
      const from = hand
      hand = follow(from, motion, bounds)
      const movementX = Math.floor(hand.x) - Math.floor(from.x)
      const movementY = Math.floor(hand.y) - Math.floor(from.y)
      if (!lock.element) Object.assign(state, hand)
      yield* sendPair(yield* aim(), 'pointermove', 'mousemove', { movementX, movementY })
      if (sliding) yield* sliding.move(state.x)
    },
    *down(button) {
      const isFirst = state.buttons === 0
      state.buttons |= BITS[button]
      clicks = countClick(button, hand)
      gesture.notify()
      const target = (pressed = yield* aim(button))
      const wasLocked = lock.element !== null
      const allowed = yield* sendPair(target, isFirst ? 'pointerdown' : 'pointermove', 'mousedown', { button }, clicks)
      if (wasLocked) return
      if (allowed) yield* pressControl(target, button)
      if (button === RIGHT) yield* signal(capture.element ?? under(), 'contextmenu', { button })
    },
    *up(button) {
      state.buttons &= ~BITS[button]
      const isLast = state.buttons === 0
      const target = yield* aim(button)
      const [from, captured] = [pressed, capture.element !== undefined]
      pressed = undefined
      yield* sendPair(target, isLast ? 'pointerup' : 'pointermove', 'mouseup', { button }, clicks)
      if (sliding && button === LEFT) yield* sliding.end()
      if (button === LEFT) sliding = undefined
      if (isLast) {
        silenced = false
        capture.release()
        yield* capture.settle(button)
      }
      if (from) yield* click(from, target, button, captured)
    },
    *wheel(deltaY) {
      const target = lock.element ?? under()
      const init = { deltaY, wheelDeltaY: -Math.sign(deltaY) * WHEEL_NOTCH + 0 }
      yield* signal(target, 'wheel', { ...init, cancelable: events.canBePrevented(target, 'wheel') })
    },
    get isStale() {
      return hover.element !== undefined && !lock.element && hover.element !== (capture.element ?? under())
    },
    *refresh() {
      yield* aim()
    },
    unlock: () => lock.escape(),
  }
}
