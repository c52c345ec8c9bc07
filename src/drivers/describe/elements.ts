import type { Page } from '../../page/page.ts'

const CONTROLS = 'button, input:not([type="hidden"]), select, textarea, summary, [role="button"]'
const PRESSES = ['click', 'mousedown', 'mouseup', 'pointerdown', 'pointerup']
const PRESSES_ON_A_PHONE = [...PRESSES, 'touchstart', 'touchend']
const LONGEST = 80
const TEXT_NODE = 3

export function wordsOf(text: string | null): string {
  const words = (text ?? '').replaceAll(/\s+/g, ' ').trim()
  return words.length > LONGEST ? `${words.slice(0, LONGEST - 1)}…` : words
}

/** The root elements of lil-gui, dat.GUI, Tweakpane and Leva. */
const DEBUG_PANELS = '.lil-gui, .dg, .tp-rotv, #leva__root'

/** The panel of sliders and switches for developers that an element is in. */
export function debugPanelOf(element: Element): Element | undefined {
  const panel = element.closest(DEBUG_PANELS) ?? undefined
  return (panel?.parentElement && debugPanelOf(panel.parentElement)) ?? panel
}

/** The value of a checkbox, which is "on" unless the page sets one, is not what a player reads. */
function textOfInput({ type, value, labels }: HTMLInputElement): string | null {
  return type === 'checkbox' || type === 'radio' ? (labels?.[0]?.textContent ?? null) : value
}

export function labelOf(element: Element): string {
  const value = element.localName === 'input' ? textOfInput(element as HTMLInputElement) : element.textContent
  return wordsOf(value) || wordsOf(element.getAttribute('aria-label') ?? element.getAttribute('title'))
}

const elementsOf = ({ document }: Page) =>
  [...document.querySelectorAll('body *')].filter((element) => !element.closest('script, style, noscript, template'))

/** What a click is meant for, shown or not: controls, links, and whatever listens for one or shows the hand. */
export function buttonsOf(page: Page): Element[] {
  const showsHand = (element: Element) => page.window.getComputedStyle(element).cursor === 'pointer'
  const presses = page.options.touch ? PRESSES_ON_A_PHONE : PRESSES
  const takesClicks = (element: Element) =>
    presses.some((type) => page.isHeard(element, type)) || (showsHand(element) && !showsHand(element.parentElement!))
  // A listener on what holds the canvas or other controls is there for those.
  const isPlain = (element: Element) => element.localName !== 'canvas' && !element.querySelector(`canvas, ${CONTROLS}`)
  return elementsOf(page).filter(
    (element) => element.matches(`${CONTROLS}, a[href]`) || (takesClicks(element) && isPlain(element)),
  )
}

/** The elements that show words of their own, and the empty ones with an id, which the game will fill in. */
export function textsOf(page: Page): Element[] {
  const hasWords = (element: Element) =>
    [...element.childNodes].some((node) => node.nodeType === TEXT_NODE && node.textContent!.trim() !== '')
  const isSlot = (element: Element) =>
    element.id !== '' && element.childNodes.length === 0 && element.matches('div, span, p, b, output, ul, ol')
  return elementsOf(page).filter(
    (element) =>
      (hasWords(element) || isSlot(element)) &&
      !element.closest(`${CONTROLS}, a[href]`) &&
      page.layout.isShown(element),
  )
}
