import { canBeDisabled, isDisabled } from '../../dom/disabled.ts'

/** What selectors see that is not in the document. */
export interface States {
  hovered: Element | null
  pressed: Element | null
  /** Modal dialogs, open popovers and the fullscreen element, from the bottom up. */
  topLayer: Element[]
  /** The shadow host whose sheets are being matched. */
  host?: Element
  /** The element that a `:has()` is being tried on. */
  anchor?: Element
}

export type Test = (element: Element, states: States) => boolean

/** Real pseudo-classes for states that never arise here, or that rarely change a box. */
const NEVER =
  /^(visited|target|(user-)?(in)?valid|indeterminate|default|(-webkit-)?autofill|(in|out-of)-range|optional|read-(only|write)|lang|dir|state|picture-in-picture|focus-visible|horizontal|vertical)$/

const focused = ({ ownerDocument: { activeElement, body } }: Element) => (activeElement === body ? null : activeElement)
const isLink: Test = (element) => element.localName === 'a' && element.hasAttribute('href')
const isRoot: Test = (element) => element === element.ownerDocument.documentElement

const isFullscreen = (element: Element) => element === element.ownerDocument.fullscreenElement

/** Whether, in the top layer, it shuts out what is below. */
export const isModal = (element: Element) => element.hasAttribute('open') || isFullscreen(element)

/** Each with the feature whose change it follows, if that is not its own name. */
const PLAIN: Record<string, [test: Test, feature?: string]> = {
  root: [isRoot],
  scope: [isRoot],
  host: [(element, { host }) => element === host],
  defined: [() => true],
  empty: [(element) => [...element.childNodes].every((node) => node.nodeType === 8 || node.nodeValue === '')],
  hover: [(element, { hovered }) => !!hovered && element.contains(hovered)],
  active: [(element, { pressed }) => !!pressed && element.contains(pressed)],
  focus: [(element) => element === focused(element)],
  'focus-within': [(element) => !!focused(element) && element.contains(focused(element)), ':focus'],
  checked: [(element) => !!((element as HTMLInputElement).checked ?? (element as HTMLOptionElement).selected)],
  'placeholder-shown': [(element) => element.hasAttribute('placeholder') && !(element as HTMLInputElement).value],
  disabled: [isDisabled, '[disabled'],
  enabled: [(element) => canBeDisabled(element) && !isDisabled(element), '[disabled'],
  required: [(element) => element.hasAttribute('required'), '[required'],
  open: [(element) => element.hasAttribute('open'), '[open'],
  link: [isLink, '[href'],
  'any-link': [isLink, '[href'],
  modal: [(element, { topLayer }) => topLayer.includes(element) && isModal(element)],
  fullscreen: [isFullscreen, ':modal'],
  '-webkit-full-screen': [isFullscreen, ':modal'],
  'popover-open': [(element, { topLayer }) => topLayer.includes(element) && !isModal(element), ':modal'],
}

/** Throws for one that Chromium does not have. */
export function pseudoClass(name: string, argument: string | null, follow: (feature: string) => void): Test {
  if (Object.hasOwn(PLAIN, name)) {
    const [test, feature] = PLAIN[name]
    if (feature) follow(feature)
    return test
  }
  if (NEVER.test(name)) return () => false
  const [, place, kind] = /^(first|last|only|nth|nth-last)-(child|of-type)$/.exec(name) ?? []
  if (!place) throw new SyntaxError(`There is no pseudo-class :${name}.`)
  const isAt = nth(argument ?? '1')
  const count = (element: Element, step: 'previousElementSibling' | 'nextElementSibling') => {
    let position = 1
    for (let other = element[step]; other; other = other[step]) {
      if (kind === 'child' || other.localName === element.localName) position++
      if (position > 1 && !argument) break
    }
    return position
  }
  return (element) =>
    (place.endsWith('last') || isAt(count(element, 'previousElementSibling'))) &&
    (place === 'first' || place === 'nth' || isAt(count(element, 'nextElementSibling')))
}

function nth(formula: string): (position: number) => boolean {
  const text = formula.replace(/\s/g, '').replace('odd', '2n+1').replace('even', '2n')
  const [, sign, digits, rest] = /^(?:([+-]?)(\d*)n)?([+-]?\d+)?/.exec(text)!
  const step = digits === undefined ? 0 : Number(sign + (digits || 1))
  const offset = Number(rest ?? 0)
  return (position) =>
    step === 0 ? position === offset : (position - offset) % step === 0 && (position - offset) / step >= 0
}
