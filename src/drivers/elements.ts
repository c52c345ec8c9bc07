// The page's elements as a player meets them. Actions read the page through these.

import type { Box } from '../page/options.ts'
import type { Clickable } from '../page/page.ts'
import { show } from '../text/wording.ts'
import type { Run } from './run.ts'

export function elementsOf({ page }: Run, selector: string): Element[] {
  if (typeof selector !== 'string' || !selector.trim()) throw new Error(`${show(selector)} is not a CSS selector`)
  try {
    return [...page.document.querySelectorAll(selector)]
  } catch (cause) {
    throw new Error(`${show(selector)} is not a valid CSS selector`, { cause })
  }
}

export const isShown = ({ page }: Run, element: Element): boolean => page.layout.isShown(element)

export const isDisabled = ({ page }: Run, element: Element): boolean => page.layout.isDisabled(element)

export const clickable = ({ page }: Run, element: Element): Clickable => page.layout.clickable(element)

export const boxOfElement = ({ page }: Run, element: Element): Box | undefined => page.layout.boxOf(element)

export const underCursor = ({ page, hands }: Run): Element | null =>
  page.layout.elementAt(hands.cursor.x, hands.cursor.y)

/** The element that holds the mouse, under pointer lock. */
export const lockedElement = ({ page }: Run): Element | null => page.document.pointerLockElement

/** Changes whenever the page's content does. */
export const markupOf = ({ page }: Run): string => page.document.body.innerHTML
