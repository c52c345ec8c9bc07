import { isDisabledControl } from '../../dom/disabled.ts'
import { runNow, type Steps } from '../../dom/steps.ts'
import type { Parts } from '../parts.ts'
import { sendInputAndChange, write } from './changes.ts'
import { isFocusable, radioGroupOf } from './focusable.ts'
import { follow, isSubmitter, submit } from './forms.ts'
import { is, isInput, isLink, isSummary, lineOf } from './kinds.ts'

export interface Activation {
  /** A click that no mouse made: that of a key, or a label's on its control. */
  click: (element: Element) => Steps
}

const INTERACTIVE = new Set(['button', 'input', 'select', 'textarea', 'label'])

/** What a click does to a button, link, label, checkbox or radio button, also when it lands on a child of one. */
export function installActivation({ tab, layout, focus, modifiers }: Parts): Activation {
  const { window, events, patch } = tab
  const clicking = new Set<Element>()

  function* click(element: Element, trusted = true, like?: Partial<PointerEvent>): Steps {
    if (isDisabledControl(element) || clicking.has(element)) return
    const { clientX, clientY, screenX, screenY, detail, pointerType, pointerId = -1 } = like ?? {}
    const init = { bubbles: true, cancelable: true, composed: true, view: window, ...(trusted && modifiers) }
    const event = new window.PointerEvent('click', {
      ...init,
      clientX,
      clientY,
      screenX,
      screenY,
      detail,
      pointerType,
      pointerId,
    })
    clicking.add(element)
    if (trusted) yield* events.send(element, event)
    else element.dispatchEvent(event)
    clicking.delete(element)
  }

  /** The box is ticked before the listeners run, and put back if one of them prevents the click. */
  function* tick(input: HTMLInputElement, event: Event, dispatch: Steps): Steps {
    const { checked, indeterminate, type } = input
    const chosen = type === 'radio' ? radioGroupOf(input).find((radio) => radio.checked) : undefined
    write(input, 'checked', type === 'radio' || !checked)
    input.indeterminate = false
    yield* dispatch
    if (event.defaultPrevented) {
      write(chosen ?? input, 'checked', chosen ? true : checked)
      input.indeterminate = indeterminate
    } else if (input.checked !== checked && input.isConnected) yield* sendInputAndChange(tab, input)
  }

  function* activate(element: Element, event: MouseEvent): Steps {
    if (isLink(element)) follow(tab, element.getAttribute('href')!, element)
    else if (isSummary(element)) element.parentElement!.toggleAttribute('open')
    else if (is(element, 'label')) {
      const { control } = element
      if (control && isFocusable(control, layout)) yield* focus.move(control)
      if (control) yield* click(control, event.isTrusted, event)
    } else if ((is(element, 'button') || is(element, 'input')) && element.form && !isDisabledControl(element)) {
      if (isSubmitter(element)) yield* submit(tab, element.form, element)
      else if (element.type === 'reset') element.form.reset()
    }
  }

  events.aroundClick = function* (target, event, dispatch) {
    if (!(event instanceof window.MouseEvent) || !(target instanceof window.Element)) return yield* dispatch
    if (isDisabledControl(target)) return
    if (isInput(target, 'checkbox', 'radio')) return yield* tick(target, event, dispatch)
    const line = event.bubbles ? lineOf(target) : [target]
    yield* dispatch
    if (event.defaultPrevented || event.button !== 0) return
    const control = line.find((one) => INTERACTIVE.has(one.localName) || isLink(one) || isSummary(one))
    if (!control) return
    yield* activate(control, event)
    // A button with no form to act on lets the click through to a link around it.
    const link = is(control, 'button') && !control.form && line.find(isLink)
    if (link) yield* activate(link, event)
  }

  patch(window.HTMLElement.prototype, {
    click() {
      runNow(click(this, false))
    },
  })
  return { click }
}
