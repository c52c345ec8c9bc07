const TEXT_TYPES = ['text', 'search', 'password', 'email', 'url', 'tel', 'number']

export function is<Name extends keyof HTMLElementTagNameMap>(
  element: Element,
  name: Name,
): element is HTMLElementTagNameMap[Name] {
  return element.localName === name
}

export function isInput(element: Element, ...types: string[]): element is HTMLInputElement & { readonly typed?: true } {
  return is(element, 'input') && types.includes(element.type)
}

export const isTextField = (element: Element): boolean => isInput(element, ...TEXT_TYPES)

export const isLink = (element: Element): boolean =>
  (element.localName === 'a' || element.localName === 'area') && element.hasAttribute('href')

export const isSummary = (element: Element): boolean =>
  element.localName === 'summary' && element.parentElement?.localName === 'details'

/** What Enter and Space click. */
export const isButton = (element: Element): boolean =>
  element.localName === 'button' || isInput(element, 'button', 'submit', 'reset', 'image') || isSummary(element)

export const isEditingHost = (element: Element): boolean =>
  /^(|true|plaintext-only)$/i.test(element.getAttribute('contenteditable') ?? 'false')

/** The element and the elements above it, out of shadow trees too. */
export function lineOf(element: Element): Element[] {
  const line: Element[] = []
  for (
    let next: Element | undefined = element;
    next;
    next = next.parentElement ?? (next.parentNode as ShadowRoot)?.host
  ) {
    line.push(next)
  }
  return line
}
