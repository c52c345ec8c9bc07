// Where a thumb goes on an on-screen stick.

import type { Box } from '../page/options.ts'
import { clamp } from './aim/angles.ts'
import { coverAt, type Pixel } from './aim/view.ts'
import { boxOfElement, clickable, elementAt, elementsOf, findControl, isShown, viewportOf } from './elements.ts'
import type { Run } from './run.ts'
import { PAST_A_TAP } from './touch.ts'

export interface StickPlace {
  middle: Pixel
  /** How far the thumb goes for a full tilt, in pixels. */
  range: number
}

/** The width of a stick that is drawn, in pixels. What is larger is an area. */
const WIDTH = { least: 60, most: 260 }
/** A stick that is named by its knob has more range than that shows. */
const RANGE = { least: 40, floating: 60 }
/** Shares of an area. One as wide as the screen is mostly split, with the stick on the left. */
const PLACES = {
  wide: [0.25, 0.35].flatMap((x) => [0.7, 0.5].map((y) => ({ x, y }))),
  narrow: [0.5, 0.3, 0.7].map((y) => ({ x: 0.5, y })),
}

const isSquare = ({ width, height }: Box) => width <= WIDTH.most && width > 0 && Math.abs(width / height - 1) < 0.2
const placeIn = (box: Box, share: Pixel) => ({ x: box.x + share.x * box.width, y: box.y + share.y * box.height })

/** The stick itself, or the one that is drawn in an area. */
function drawnStick(run: Run, element: Element): Box | undefined {
  const own = boxOfElement(run, element)
  if (own && isSquare(own)) return own
  if (element.contains(run.view.canvas)) return undefined
  const inside = [...element.querySelectorAll(':not(button)')].filter((each) => isShown(run, each))
  const boxes = inside.flatMap((each) => boxOfElement(run, each) ?? [])
  return boxes.find((box) => isSquare(box) && box.width >= WIDTH.least)
}

function* placesOn(run: Run, element: Element): Generator<StickPlace> {
  const stick = drawnStick(run, element)
  if (stick) yield { middle: placeIn(stick, { x: 0.5, y: 0.5 }), range: Math.max(RANGE.least, stick.width / 2 - 1) }
  const screen = { x: 0, y: 0, ...viewportOf(run) }
  const own = boxOfElement(run, element)
  const area = own?.height === 0 && element.contains(run.view.canvas) ? screen : own
  if (!area || area.width * area.height === 0 || isSquare(area)) return
  for (const share of PLACES[area.width > 0.8 * screen.width ? 'wide' : 'narrow'])
    yield { middle: placeIn(area, share), range: RANGE.floating }
}

/** A stick may be only a picture, over a canvas that listens. An area may be transparent. */
function takesThumb(run: Run, element: Element, middle: Pixel): boolean {
  if (element.contains(elementAt(run, middle))) return true
  const found = clickable(run, element)
  return 'reason' in found && found.reason.includes('pointer-events') && !coverAt(run, middle)
}

/** Where to put the thumb down, or why it cannot be, as a clause. */
export function findStick(run: Run, selector: string): StickPlace | { reason: string } {
  const found = findControl(run, selector)
  const { width, height } = viewportOf(run)
  for (const element of 'element' in found ? [found.element] : elementsOf(run, selector)) {
    for (const { middle, range } of placesOn(run, element)) {
      const room = Math.min(middle.x, middle.y, width - middle.x, height - middle.y)
      if (room > 0 && takesThumb(run, element, middle)) return { middle, range: clamp(room, 2 * PAST_A_TAP, range) }
    }
  }
  return 'reason' in found ? found : { reason: 'its middle is covered, or off the screen' }
}
