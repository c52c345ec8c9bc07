import type { Steps } from '../../dom/steps.ts'
import type { Tab } from '../../tab.ts'

export function* sendInput({ window, events }: Tab, control: Element): Steps {
  yield* events.send(control, new window.Event('input', { bubbles: true, composed: true }))
}

/** The events of a text field, which say what was typed. */
export function sendEdit(
  { window, events }: Tab,
  field: Element,
  type: 'beforeinput' | 'input',
  inputType: string,
  data: string | null,
): Steps<boolean> {
  const cancelable = type === 'beforeinput'
  return events.send(field, new window.InputEvent(type, { bubbles: true, composed: true, cancelable, inputType, data }))
}

export function* sendChange({ window, events }: Tab, control: Element): Steps {
  yield* events.send(control, new window.Event('change', { bubbles: true }))
}

export function* sendInputAndChange(tab: Tab, control: Element): Steps {
  yield* sendInput(tab, control)
  yield* sendChange(tab, control)
}

/** Sets a property as the browser does, unseen by the setter that React puts on the element to spot its own writes. */
export function write(control: Element, property: 'value' | 'checked', value: unknown): void {
  Reflect.set(Object.getPrototypeOf(control) as object, property, value, control)
}
