import { isDisabledControl } from '../../dom/disabled.ts'
import type { Steps } from '../../dom/steps.ts'
import { lineOf } from '../controls/kinds.ts'
import type { Parts } from '../parts.ts'

/** The mouse as the page last saw it. */
export interface MouseState {
  x: number
  y: number
  buttons: number
}

/** Sends a mouse, pointer or wheel event that has the mouse's state in it. False if its default was prevented. */
export type Signal = (target: Node, type: string, init?: PointerEventInit & WheelEventInit) => Steps<boolean>

export const POINTER_ID = 1
/** The bit in `buttons` of each `button`. */
export const BITS = [1, 4, 2]

/** The fields of a `pointercancel` and of what follows it, which have no place. */
export const CANCELLED = { clientX: 0, clientY: 0, screenX: 0, screenY: 0, button: 0, buttons: 0, view: null }

/** These are PointerEvents, with the defaults for most of a pointer's fields. */
const CLICKS = new Set(['click', 'auxclick', 'contextmenu'])
const MOUSE_BOUNDARIES = new Set(['mouseover', 'mouseenter', 'mouseout', 'mouseleave'])
/** A player who steers sends both on every tick, and a game listens to one. */
const MOVES = new Set(['pointermove', 'mousemove'])
const KEPT_FROM_DISABLED = new Set(['mousedown', 'mouseup', 'click', 'auxclick', 'dblclick'])

export function createSignal({ tab: { window, events }, modifiers }: Parts, state: MouseState): Signal {
  return function* (target, type, init) {
    if (KEPT_FROM_DISABLED.has(type) && lineOf(target as Element).some(isDisabledControl)) return true
    if (MOVES.has(type) && !events.reachesListener(target, type)) return true
    const isPointer = type.includes('pointer')
    const spreads = !type.endsWith('enter') && !type.endsWith('leave')
    const { x, y } = state
    const buttons = init?.buttons ?? state.buttons
    const fields: PointerEventInit & { which?: number } = {
      bubbles: spreads,
      composed: spreads,
      cancelable: spreads && !type.endsWith('capture') && type !== 'pointercancel',
      view: window,
      clientX: x,
      clientY: y,
      screenX: x,
      screenY: y,
      button: isPointer ? -1 : 0,
      buttons,
      which: (init?.button ?? (isPointer || type === 'wheel' ? -1 : BITS.findIndex((bit) => buttons & bit))) + 1,
      pointerId: POINTER_ID,
      pointerType: 'mouse',
      isPrimary: isPointer,
      pressure: isPointer && buttons ? 0.5 : 0,
    }
    const Interface =
      isPointer || CLICKS.has(type) ? window.PointerEvent : type === 'wheel' ? window.WheelEvent : window.MouseEvent
    Object.assign(fields, modifiers, init)
    if (MOUSE_BOUNDARIES.has(type)) fields.button = 0
    return yield* events.send(target, new Interface(type, fields))
  }
}
