import { isDisabledControl } from '../../dom/disabled.ts'
import type { Steps } from '../../dom/steps.ts'
import type { Editor } from '../controls/editing.ts'
import { isInput, lineOf } from '../controls/kinds.ts'
import { enterControl } from '../controls/press.ts'
import { slide, type Slide } from '../controls/range.ts'
import type { DragAndDrop } from '../drag/drag-and-drop.ts'
import { sourceAt } from '../drag/sources.ts'
import { createModifiers } from '../keyboard/modifiers.ts'
import type { Parts } from '../parts.ts'
import { beforeRemoval } from '../removals.ts'
import { createCapture } from './capture.ts'
import { createClickCounter } from './clicks.ts'
import { follow, type Motion, type Point } from './cursor.ts'
import { createHover } from './hover.ts'
import { installPointerLock } from './lock.ts'
import { BITS, CANCELLED, createSignal, POINTER_ID } from './signals.ts'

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
  /** Ends a pointer lock as the window loses the focus. The caller tells the page. False if there was none. */
  dropLock(): boolean
  lockIsCooling(): boolean
}

const [LEFT, RIGHT] = [0, 2]
const WHEEL_NOTCH = 120
/** A press becomes a drag and drop once it has moved this far across or down. */
const DRAG_PIXELS = 4

/** A listener may have removed the head of the line. */
export const survivorOf = (line: Element[]) => line.find((element) => element.isConnected) ?? line[0]

export function installMouse(parts: Parts, editor: Editor, dragAndDrop: DragAndDrop): Mouse {
  const { tab, layout, gesture, focus } = parts
  const { document, events, options } = tab
  const state = { x: Math.floor(options.viewport.width / 2), y: Math.floor(options.viewport.height / 2), buttons: 0 }
  const signal = createSignal(parts, state)
  const pointerHover = createHover('pointer', signal)
  const mouseHover = createHover('mouse', signal)
  const capture = createCapture(tab, state, signal, pointerHover)
  parts.captures.set(POINTER_ID, capture)
  const countClick = createClickCounter(tab.clock)
  /** Under pointer lock the hand goes on while `state` stands still. */
  let hand: Point = { x: state.x, y: state.y }
  /** The browser measures movement from the last move, and forgets that when a lock ends. */
  let hasMoved = false
  const lock = installPointerLock(tab, () => {
    hand = { x: state.x, y: state.y }
    hasMoved = false
  })
  /** What the last button went down on, until a button goes up. */
  let pressed: Element | undefined
  let wasRemoved = false
  beforeRemoval(
    tab,
    () => pressed,
    () => (wasRemoved = true),
  )
  let clicks = 0
  /** From a press until a release or a context menu. */
  let isPressing = false
  /** A prevented `pointerdown` silences the mouse events until every button is up. */
  let silenced = false
  let sliding: Slide | undefined
  /** Where the left button went down, for as long as that may become a drag and drop. */
  let grip: Point | undefined
  /** A drag and drop has taken the buttons, so the page hears no more of the mouse until they are up. */
  let isTaken = false

  const under = () => layout.elementAt(state.x, state.y) ?? document.documentElement
  const boundsWhen = (dragging: boolean) => (dragging || lock.element ? undefined : options.viewport)

  function* hover(element: Element, init?: PointerEventInit): Steps {
    yield* pointerHover.moveTo(element, init)
    yield* mouseHover.moveTo(element, init)
  }

  /** The target of the next pointer event and the elements above it, once capture and hover are up to date. */
  function* aim(init?: PointerEventInit): Steps<Element[]> {
    if (lock.element) capture.release()
    yield* capture.settle(init)
    const line = lineOf(lock.element ?? capture.element ?? under())
    yield* hover(line[0], init)
    return line
  }

  /** A pointer event, then its mouse event. False if either was prevented. */
  function* sendPair(
    line: Element[],
    pointer: string,
    mouse: string,
    init: MouseEventInit,
    detail = 0,
  ): Steps<boolean> {
    const allowed = yield* signal(line[0], pointer, init)
    if (pointer === 'pointerdown') silenced = !allowed
    return (!silenced || lock.element !== null) && (yield* signal(survivorOf(line), mouse, { ...init, detail }))
  }

  function* pressControl(target: Element, button: number): Steps {
    const works = button === LEFT && !isDisabledControl(target)
    if (works && isInput(target, 'range')) {
      sliding = slide(parts, target)
      capture.take(target)
      yield* sliding.move(state.x)
    }
    yield* focus.press(target)
    if (!works) return
    if (sliding) yield* capture.settle()
    yield* enterControl(parts, editor, target, clicks)
  }

  function* startDrag(from: Point): Steps {
    if (Math.max(Math.abs(state.x - from.x), Math.abs(state.y - from.y)) < DRAG_PIXELS) return
    grip = undefined
    const source = pressed?.isConnected && !lock.element ? sourceAt(tab, pressed) : undefined
    if (!source || !(yield* dragAndDrop.start(source, from))) return
    isTaken = true
    isPressing = false
    pressed = undefined
    yield* signal(capture.element ?? pointerHover.element!, 'pointercancel', CANCELLED)
    capture.release()
    yield* capture.settle(CANCELLED)
    yield* pointerHover.leave(CANCELLED)
    yield* dragAndDrop.move(state)
  }

  function* click(target: Element, type: string, init: PointerEventInit): Steps {
    yield* signal(target, type, { ...init, detail: clicks })
    if (type === 'click' && clicks === 2) yield* signal(target, 'dblclick', { ...init, detail: clicks })
  }

  return {
    after: (motions, dragging) => motions.reduce((at, motion) => follow(at, motion, boundsWhen(dragging)), hand),
    *move(motion) {
      const last = hand
      hand = follow(last, motion, boundsWhen(state.buttons !== 0))
      if (isTaken) {
        if (dragAndDrop.state) yield* dragAndDrop.move(hand)
        return
      }
      const from = lock.element ? last : hasMoved || 'by' in motion ? state : hand
      hasMoved = true
      const movementX = Math.floor(hand.x) - Math.floor(from.x)
      const movementY = Math.floor(hand.y) - Math.floor(from.y)
      if (!lock.element) Object.assign(state, hand)
      yield* sendPair(yield* aim(), 'pointermove', 'mousemove', { movementX, movementY })
      if (sliding) yield* sliding.move(state.x)
      if (grip) yield* startDrag(grip)
    },
    *down(button) {
      const type = state.buttons === 0 ? 'pointerdown' : 'pointermove'
      state.buttons |= BITS[button]
      if (isTaken) return
      // The page has yet to hear where a drag and drop has left the mouse.
      if (!lock.element) Object.assign(state, hand)
      clicks = countClick(button, hand)
      gesture.notify()
      const line = yield* aim({ button })
      const isLocked = lock.element !== null
      pressed = isLocked ? undefined : line[0]
      wasRemoved = false
      isPressing = button !== RIGHT
      const allowed = yield* sendPair(line, type, 'mousedown', { button }, clicks)
      if (isLocked) return
      grip = allowed && button === LEFT ? hand : undefined
      if (allowed) yield* pressControl(survivorOf(line), button)
      if (button === RIGHT) yield* signal(capture.wanted ?? under(), 'contextmenu', { button })
    },
    *up(button) {
      state.buttons &= ~BITS[button]
      const isLast = state.buttons === 0
      grip = undefined
      if (isTaken) {
        isTaken = !isLast
        if (button === LEFT && dragAndDrop.state) yield* dragAndDrop.drop()
        return
      }
      const line = yield* aim({ button })
      const [from, captor, locked] = [pressed, capture.element, lock.element]
      isPressing = false
      yield* sendPair(line, isLast ? 'pointerup' : 'pointermove', 'mouseup', { button }, from || locked ? clicks : 0)
      pressed = undefined
      if (sliding && button === LEFT) yield* sliding.end()
      if (button === LEFT) sliding = undefined
      if (isLast) {
        silenced = false
        capture.release()
        yield* capture.settle({ button })
      }
      // Under pointer lock every button clicks.
      if (locked) return yield* click(locked, 'click', { button, pointerId: 0, pointerType: '' })
      const target =
        from?.isConnected && !wasRemoved && (captor ?? lineOf(from).find((element) => line.includes(element)))
      if (target) yield* click(target, button === LEFT ? 'click' : 'auxclick', { button })
      if (isLast) yield* hover(captor ? under() : survivorOf(line), { button })
    },
    *wheel(deltaY) {
      const target = lock.element ?? under()
      const init = { deltaY, wheelDeltaY: -Math.sign(deltaY) * WHEEL_NOTCH }
      const cancelable = events.canBePrevented(target, 'wheel')
      if ((yield* signal(target, 'wheel', { ...init, cancelable })) && !lock.element) layout.scroll(target, 0, deltaY)
    },
    get isStale() {
      // After a drag and drop the pointer is nowhere, until it moves.
      if (pointerHover.element === undefined || lock.element) return false
      return mouseHover.element !== (capture.element ?? under())
    },
    *refresh() {
      // Chromium makes up a move for this, which knows of no key, and takes any button for the left.
      yield* aim({ ...createModifiers(), buttons: isPressing ? BITS[LEFT] : 0 })
    },
    unlock: () => lock.escape(),
    dropLock: () => lock.drop(),
    lockIsCooling: () => lock.isCooling(),
  }
}
