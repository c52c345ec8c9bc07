const CONTROLS = new Set(['button', 'input', 'select', 'textarea'])
const GROUPS = new Set(['fieldset', 'optgroup'])

export const canBeDisabled = ({ localName }: Element): boolean =>
  CONTROLS.has(localName) || GROUPS.has(localName) || localName === 'option'

/** https://html.spec.whatwg.org/multipage/semantics-other.html#concept-element-disabled */
export function isDisabled(element: Element): boolean {
  if (!canBeDisabled(element)) return false
  if (element.hasAttribute('disabled')) return true
  if (element.localName === 'option') return element.parentElement?.matches('optgroup[disabled]') ?? false
  return element.localName !== 'optgroup' && isInDisabledFieldset(element)
}

/** What is in a fieldset's first legend is spared. */
function isInDisabledFieldset(element: Element): boolean {
  for (let child = element; child.parentElement; child = child.parentElement) {
    const parent = child.parentElement
    if (parent.localName !== 'fieldset' || !parent.hasAttribute('disabled')) continue
    const legend = [...parent.children].find(({ localName }) => localName === 'legend')
    if (child !== legend) return true
  }
  return false
}

/** One that takes no input. What else is inside a disabled group, such as a link, still does. */
export const isDisabledControl = (element: Element): boolean => !GROUPS.has(element.localName) && isDisabled(element)

/** A player leaves alone what is in a disabled control, and what the page only says is disabled. */
export function looksDisabled(element: Element): boolean {
  for (let at: Element | null = element; at; at = at.parentElement) {
    if (isDisabledControl(at) || at.getAttribute('aria-disabled') === 'true') return true
  }
  return false
}
