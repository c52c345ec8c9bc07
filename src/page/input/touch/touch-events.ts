import type { Steps } from '../../dom/steps.ts'
import type { Point } from '../mouse/cursor.ts'
import type { Parts } from '../parts.ts'
import { RADIUS } from './pointer.ts'

/** A finger on the screen. Its touch events all go to what it went down on, even once that has left the document. */
export interface Contact {
  identifier: number
  target: Element
  at: Point
}

export interface TouchChange {
  type: 'touchstart' | 'touchmove' | 'touchend' | 'touchcancel'
  changed: Contact[]
  /** The fingers that are down after the change. */
  all: Contact[]
  /** Whether the browser waits to hear if the event is prevented. */
  isAwaited: boolean
}

/** Sends one event to each element on which a finger has changed. False if any was prevented. */
export function* sendTouches(
  { tab, modifiers }: Parts,
  { type, changed, all, isAwaited }: TouchChange,
): Steps<boolean> {
  const { window, events } = tab
  const touchOf = ({ identifier, target, at: { x, y } }: Contact) =>
    new window.Touch({
      identifier,
      target,
      clientX: x,
      clientY: y,
      screenX: x,
      screenY: y,
      pageX: x + window.scrollX,
      pageY: y + window.scrollY,
      radiusX: RADIUS,
      radiusY: RADIUS,
      force: 1,
    })
  const touches = all.map(touchOf)
  const changedTouches = changed.map((contact) => touches[all.indexOf(contact)] ?? touchOf(contact))
  let isAllowed = true
  for (const target of new Set(changed.map((contact) => contact.target))) {
    const event = new window.TouchEvent(type, {
      bubbles: true,
      composed: true,
      cancelable: isAwaited,
      view: window,
      touches,
      targetTouches: touches.filter((touch) => touch.target === target),
      changedTouches,
      ...modifiers,
    })
    if (!(yield* events.send(target, event))) isAllowed = false
  }
  return isAllowed
}
