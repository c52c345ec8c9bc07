import { isDisabledControl } from '../../dom/disabled.ts'
import type { Layout } from '../../layout/index.ts'
import { is, isEditingHost, isInput, isLink, isSummary } from './kinds.ts'

const CONTROLS = new Set(['button', 'input', 'select', 'textarea', 'iframe'])
const FOLLOWING = 4

/** Undefined for an element of a kind that takes no focus. */
export function tabIndexOf(element: Element): number | undefined {
  const written = Number.parseInt(element.getAttribute('tabindex') ?? '', 10)
  if (!Number.isNaN(written)) return written
  return CONTROLS.has(element.localName) || isLink(element) || isSummary(element) || isEditingHost(element)
    ? 0
    : undefined
}

export function isFocusable(element: Element, layout: Layout): boolean {
  if (tabIndexOf(element) === undefined && !is(element, 'dialog')) return false
  if (!element.isConnected || isDisabledControl(element) || isInput(element, 'hidden')) return false
  return layout.allowsFocus(element)
}

export function radioGroupOf(radio: HTMLInputElement): HTMLInputElement[] {
  if (!radio.name) return [radio]
  const inputs = (radio.getRootNode() as ParentNode).querySelectorAll('input')
  return [...inputs].filter(({ type, name, form }) => type === 'radio' && name === radio.name && form === radio.form)
}

/** Undefined past either end, where a browser would focus its own toolbar. */
export function nextInTabOrder(document: Document, layout: Layout, from: Element | undefined, backwards: boolean) {
  /** A group of radio buttons is one stop: the checked one, if there is one. */
  function isStop(element: Element) {
    if ((tabIndexOf(element) ?? -1) < 0 || !isFocusable(element, layout)) return false
    if (!isInput(element, 'radio')) return true
    return element.checked || !radioGroupOf(element).some((radio) => radio.checked || radio === from)
  }
  const rankOf = (element: Element) => Math.max(tabIndexOf(element) ?? 0, 0) || Number.MAX_SAFE_INTEGER
  // From what is no stop itself, such as the place of a click, Tab goes on in the order of the document.
  const byRank = !from || (tabIndexOf(from) ?? -1) >= 0
  const compare = (a: Element, b: Element) =>
    (byRank && rankOf(a) - rankOf(b)) || (a.compareDocumentPosition(b) & FOLLOWING ? -1 : 1)
  const stops = [...document.querySelectorAll('*')]
    .filter((element) => element !== from && isStop(element))
    .sort(compare)
  return backwards
    ? stops.findLast((stop) => !from || compare(stop, from) < 0)
    : stops.find((stop) => !from || compare(from, stop) < 0)
}
