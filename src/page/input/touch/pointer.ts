import type { Steps } from '../../dom/steps.ts'
import { createCapture } from '../mouse/capture.ts'
import type { Point } from '../mouse/cursor.ts'
import { createHover } from '../mouse/hover.ts'
import { CANCELLED, createSignal, type Signal } from '../mouse/signals.ts'
import type { Parts } from '../parts.ts'

/** The pointer events of one finger. */
export interface TouchPointer {
  /** False if `pointerdown` was prevented. */
  down(target: Element): Steps<boolean>
  move(to: Point): Steps
  up(): Steps
  cancel(): Steps
}

/** Of a fingertip, in pixels. */
export const RADIUS = 1

export function createTouchPointer(parts: Parts, pointerId: number, isPrimary: boolean, at: Point): TouchPointer {
  const { tab, layout, captures } = parts
  const state = { ...at, buttons: 1 }
  const send = createSignal(parts, state)
  const signal: Signal = (target, type, init) => {
    const contact = state.buttons ? { width: 2 * RADIUS, height: 2 * RADIUS, pressure: 1 } : {}
    return send(target, type, { pointerId, isPrimary, pointerType: 'touch', ...contact, ...init })
  }
  const hover = createHover('pointer', signal)
  const capture = createCapture(tab, state, signal, hover)

  function* aim(init?: PointerEventInit): Steps<Element> {
    yield* capture.settle(init)
    const target = capture.element ?? layout.elementAt(state.x, state.y) ?? tab.document.documentElement
    yield* hover.moveTo(target, init)
    return target
  }

  function* end(target: Element, type: string, init: PointerEventInit): Steps {
    yield* signal(target, type, init)
    capture.release()
    yield* capture.settle(init)
    yield* hover.leave(init)
    captures.delete(pointerId)
  }

  return {
    *down(target) {
      captures.set(pointerId, capture)
      yield* hover.moveTo(target, { button: 0 })
      // https://w3c.github.io/pointerevents/#implicit-pointer-capture
      capture.take(target)
      return yield* signal(target, 'pointerdown', { button: 0 })
    },
    *move({ x, y }) {
      const movement = {
        movementX: Math.floor(x) - Math.floor(state.x),
        movementY: Math.floor(y) - Math.floor(state.y),
      }
      Object.assign(state, { x, y })
      yield* signal(yield* aim(), 'pointermove', movement)
    },
    *up() {
      state.buttons = 0
      yield* end(yield* aim({ button: 0 }), 'pointerup', { button: 0 })
    },
    *cancel() {
      state.buttons = 0
      yield* end(capture.element ?? hover.element!, 'pointercancel', CANCELLED)
    },
  }
}
