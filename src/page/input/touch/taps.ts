import { isDisabledControl } from '../../dom/disabled.ts'
import type { Steps } from '../../dom/steps.ts'
import type { Editor } from '../controls/editing.ts'
import { isInput, lineOf } from '../controls/kinds.ts'
import { enterControl } from '../controls/press.ts'
import { slide } from '../controls/range.ts'
import type { Point } from '../mouse/cursor.ts'
import { createHover } from '../mouse/hover.ts'
import { createSignal } from '../mouse/signals.ts'
import type { Parts } from '../parts.ts'

export interface Tap {
  /** Where and when the finger went down. */
  from: Point
  time: number
  pointerId: number
  /** Its `pointerdown` was prevented, which leaves only the click. */
  isSilenced: boolean
}

/** From the end of one tap to the start of the next. */
const DOUBLE_TAP_MS = 400
const DOUBLE_TAP_PIXELS = 20
const LONGEST_RUN = 3

/** Makes the function that follows a tap with the events of a mouse. https://w3c.github.io/touch-events/#mouse-events */
export function createTapper(parts: Parts, editor: Editor): (tap: Tap) => Steps {
  const { tab, layout, focus } = parts
  const state = { x: 0, y: 0, buttons: 0 }
  const signal = createSignal(parts, state)
  const hover = createHover('mouse', signal)
  const under = () => layout.elementAt(state.x, state.y) ?? tab.document.documentElement
  let last = { endedAt: -Infinity, count: 0 }

  function countOf({ from, time }: Tap): number {
    const isNear = Math.hypot(from.x - state.x, from.y - state.y) < DOUBLE_TAP_PIXELS
    const count = isNear && time - last.endedAt <= DOUBLE_TAP_MS ? (last.count % LONGEST_RUN) + 1 : 1
    last = { endedAt: tab.clock.now, count }
    return count
  }

  function* press(target: Element, detail: number): Steps {
    if (!(yield* signal(target, 'mousedown', { button: 0, buttons: 1, detail }))) return
    const slider = isInput(target, 'range') && !isDisabledControl(target) ? slide(parts, target) : undefined
    if (slider) yield* slider.move(state.x)
    yield* focus.press(target)
    yield* enterControl(parts, editor, target, detail)
    if (slider) yield* slider.end()
  }

  // Each event goes to what is there by then, so a screen that `touchend` has hidden passes its click to what is behind.
  return function* (tap) {
    const { from, pointerId, isSilenced } = tap
    const detail = countOf(tap)
    Object.assign(state, { x: Math.round(from.x), y: Math.round(from.y) })
    yield* hover.moveTo(under(), isSilenced ? { button: 0 } : undefined)
    if (!isSilenced) yield* signal(under(), 'mousemove')
    const pressed = lineOf(under())
    if (!isSilenced) yield* press(pressed[0], detail)
    const released = lineOf(under())
    if (!isSilenced) yield* signal(released[0], 'mouseup', { button: 0, detail })
    const target = pressed[0].isConnected && pressed.find((element) => released.includes(element))
    if (!target) return
    yield* signal(target, 'click', { button: 0, detail, pointerId, pointerType: 'touch' })
    if (detail === 2) yield* signal(target, 'dblclick', { button: 0, detail })
  }
}
