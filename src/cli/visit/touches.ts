// What a player would try on a phone.

import { selectorOf } from '../../drivers/describe/selectors.ts'
import type { Run } from '../../drivers/run.ts'
import { findStick } from '../../drivers/stick-place.ts'
import type { Page } from '../../page/page.ts'
import { slideAndHold, swipe, tapAt, type Move } from './moves.ts'
import { openPixel } from './screen.ts'

const MOST_STICKS = 2
const SWIPE = 120
const STICK_NAME = /stick|joy|nipple/i

const isHeardOn = (page: Page, targets: EventTarget[], types: string[]) =>
  targets.some((target) => types.some((type) => page.isHeard(target, type)))

/** Whether the game listens to a touch screen, and neither to keys nor to more of a mouse than its clicks. */
export function hearsOnlyTouch(page: Page): boolean {
  const nodes = [page.document, ...page.document.querySelectorAll('*')]
  const all = [page.window, ...nodes]
  // The page listens to the window's `pointerdown` itself.
  const hearsOthers =
    isHeardOn(page, all, ['keydown', 'keyup', 'keypress', 'mousedown', 'mousemove', 'pointermove']) ||
    isHeardOn(page, nodes, ['pointerdown'])
  return !hearsOthers && isHeardOn(page, all, ['touchstart', 'touchmove', 'touchend'])
}

/** What is named as a stick, and then what follows a finger, from left to right. */
function sticksOf(page: Page): Element[] {
  const isNamed = (element: Element) => STICK_NAME.test(`${element.id} ${element.getAttribute('class')}`)
  const isHeard = (element: Element) => isHeardOn(page, [element], ['touchmove', 'pointermove'])
  const leftOf = (element: Element) => page.layout.boxOf(element)?.x ?? Infinity
  const sticks = [...page.document.querySelectorAll('body *')].filter(
    (element) => (isNamed(element) || isHeard(element)) && !element.contains(page.renders.view!.canvas),
  )
  return sticks
    .filter((element) => !sticks.some((other) => other !== element && isNamed(other) && other.contains(element)))
    .toSorted((a, b) => Number(isNamed(b)) - Number(isNamed(a)) || leftOf(a) - leftOf(b))
}

function tiltsOf(run: Run, element: Element): Move[] {
  const stick = selectorOf(element)
  const found = findStick(run, stick)
  if ('reason' in found) return []
  const [x, y, range] = [found.middle.x, found.middle.y, found.range].map(Math.round)
  const ends = { up: { x, y: y - range }, right: { x: x + range, y } }
  return Object.entries(ends).map(([way, to]) => ({ ...slideAndHold(`tilts ${stick} ${way}`, { x, y }, to), stick }))
}

export function touchesOf(run: Run): { tilts: Move[]; tap: Move; strokes: Move[] } {
  const { page } = run
  const { width, height } = page.options.viewport
  const { x, y } = openPixel(page) ?? { x: Math.round(width / 2), y: Math.round(height / 2) }
  const thumb = { x: Math.round(width / 4), y: Math.round(0.7 * height) }
  return {
    tilts: sticksOf(page)
      .flatMap((element) => tiltsOf(run, element))
      .slice(0, 2 * MOST_STICKS),
    tap: tapAt({ x, y }),
    strokes: [
      swipe('right', { x, y }, { x: x + SWIPE, y }),
      swipe('up', { x, y }, { x, y: y - SWIPE }),
      slideAndHold('slides a thumb up the left side', thumb, { x: thumb.x, y: thumb.y - SWIPE / 2 }),
    ],
  }
}
