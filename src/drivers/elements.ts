// The page's elements as a player meets them. Actions read the page through these.

import type { Scene } from 'three'
import type { Box } from '../page/options.ts'
import type { Clickable, DragState } from '../page/page.ts'
import { show, some } from '../text/wording.ts'
import { nameOfElement, type Pixel } from './aim/view.ts'
import { hudOf, type HudLine } from './hud.ts'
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

/** An on-screen stick or button and where to touch it, or why it cannot be, as a clause. */
export function findControl(run: Run, selector: string): { element: Element; point: Pixel } | { reason: string } {
  const all = elementsOf(run, selector).map((element) => ({ element, ...clickable(run, element) }))
  const ready = all.filter((found) => 'point' in found)
  if (ready.length === 1) return ready[0]
  const names = some(ready.map(({ element }) => nameOfElement(element)))
  if (ready.length > 1) throw new Error(`${show(selector)} is ${ready.length} elements: ${names}. Narrow it.`)
  const missed = all.find((found) => 'reason' in found)
  const hint = run.hands.isOnPhone ? '' : '. If it shows only on a phone, set `touch: true` in the definition'
  return { reason: (missed ? `it is ${missed.reason}` : 'nothing on the page matches it') + hint }
}

export const viewportOf = ({ page }: Run): { width: number; height: number } => page.options.viewport

export const elementAt = ({ page }: Run, { x, y }: Pixel): Element | null => page.layout.elementAt(x, y)

/** Whether the element, or one above it in the body, listens for a press of any kind. */
export function hearsPresses({ page }: Run, element: Element): boolean {
  for (let at: Element | null = element; at && at !== page.document.body; at = at.parentElement) {
    if (['pointerdown', 'mousedown', 'touchstart'].some((type) => page.isHeard(at, type))) return true
  }
  return false
}

/** Undefined on a page that has yet to draw one. */
export const sceneOf = ({ page }: Run): Scene | undefined => page.renders.view?.scene

export const hudLinesOf = ({ page }: Run): HudLine[] => hudOf(page)

/** The HTML drag and drop that is under way. */
export const dragAndDropOf = ({ page }: Run): DragState | undefined => page.devices.dragAndDrop

export const boxOfElement = ({ page }: Run, element: Element): Box | undefined => page.layout.boxOf(element)

export const underCursor = ({ page, hands }: Run): Element | null =>
  page.layout.elementAt(hands.cursor.x, hands.cursor.y)

/** The element that holds the mouse, under pointer lock. */
export const lockedElement = ({ page }: Run): Element | null => page.document.pointerLockElement

/** Changes whenever the page's content does. */
export const markupOf = ({ page }: Run): string => page.document.body.innerHTML
