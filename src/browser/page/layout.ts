import { looksDisabled } from '../../page/dom/disabled.ts'
import { nameOf } from '../../page/layout/unknowns.ts'
import type { Box } from '../../page/options.ts'
import type { Clickable, PageLayout, Reveal } from '../../page/page.ts'

type Point = { x: number; y: number }

/** The middle first, then outwards. */
const STEPS = [0.5, 0.25, 0.75, 0.1, 0.9, 0.02, 0.98]
const MOST_PARTS = 50

const by = (element: Element, source: Element) => (source === element ? '' : ` by ${nameOf(source)}`)
const styleOf = (element: Element) => getComputedStyle(element)
const isEmpty = ({ width, height }: Box) => width <= 0 || height <= 0

/** The element and what it is inside, innermost first. */
function lineOf(element: Element): Element[] {
  const parent = element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host
  return parent ? [element, ...lineOf(parent)] : [element]
}

function whyHidden(element: Element): string | undefined {
  if (!element.isConnected) return 'not in the document'
  if (element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return undefined
  const line = lineOf(element)
  const undisplayed = line.findLast((one) => styleOf(one).display === 'none')
  if (undisplayed) return `hidden${by(element, undisplayed)} (display: none)`
  const { visibility, display } = styleOf(element)
  if (visibility !== 'visible') {
    const source = line.findLast((one) => styleOf(one).visibility === visibility)!
    return `hidden${by(element, source)} (visibility: ${visibility})`
  }
  // A transparent control over a drawn one is how pages restyle checkboxes, sliders and menus.
  const faded = line
    .slice(/^(input|select)$/.test(element.localName) ? 1 : 0)
    .find((one) => styleOf(one).opacity === '0')
  if (faded) return `hidden${by(element, faded)} (opacity: 0)`
  if (display === 'contents' || element.checkVisibility()) return undefined
  return `hidden by ${nameOf(line.find((one) => one.checkVisibility()) ?? line.at(-1)!)}, which does not show it`
}

function intersect(a: Box, b: Box): Box {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)]
  const [right, bottom] = [Math.min(a.x + a.width, b.x + b.width), Math.min(a.y + a.height, b.y + b.height)]
  return { x, y, width: right - x, height: bottom - y }
}

const viewportOf = ({ ownerDocument: { defaultView } }: Element): Box => ({
  x: 0,
  y: 0,
  width: defaultView!.innerWidth,
  height: defaultView!.innerHeight,
})

/** Whole pixels, spread over the part of a box that is in the viewport. */
function* pointsOn(element: Element, boxes: Iterable<Box> = element.getClientRects()): Generator<Point, undefined> {
  for (const box of boxes) {
    const seen = intersect(viewportOf(element), box)
    if (isEmpty(seen)) continue
    for (const down of STEPS) {
      for (const across of STEPS)
        yield { x: Math.floor(seen.x + seen.width * across), y: Math.floor(seen.y + seen.height * down) }
    }
  }
}

function elementAt(document: Document, { x, y }: Point): Element | null {
  let found = document.elementFromPoint(x, y)
  for (let inner; (inner = found?.shadowRoot?.elementFromPoint(x, y)) && inner !== found;) found = inner
  return found
}

function hits(element: Element, point: Point): boolean {
  const found = elementAt(element.ownerDocument, point)
  return found !== null && lineOf(found).includes(element)
}

/** Itself, then what is inside it, since a wrapper may have no size. */
const partsOf = (element: Element) => [element, ...element.querySelectorAll('*')].slice(0, MOST_PARTS)

function findPoint(element: Element): Point | undefined {
  for (const part of partsOf(element)) for (const point of pointsOn(part)) if (hits(element, point)) return point
  return undefined
}

/** The turn of the wheel that brings it to the middle of the innermost scroller that is in view and can move. */
function scrollTowards(element: Element): Reveal | undefined {
  const { scrollingElement, documentElement, body } = element.ownerDocument
  let bounds: Box = element.getBoundingClientRect()
  for (const outer of lineOf(element)) {
    const isRoot = outer === documentElement
    const takesWheel = isRoot
      ? [outer, body].every((one) => !/hidden|clip/.test(styleOf(one).overflowY))
      : outer !== element && /auto|scroll/.test(styleOf(outer).overflowY)
    const { scrollTop, scrollHeight, clientHeight } = isRoot ? (scrollingElement ?? outer) : outer
    const port = isRoot ? viewportOf(outer) : outer.getBoundingClientRect()
    const wanted = bounds.y + bounds.height / 2 - (port.y + port.height / 2)
    const deltaY = Math.round(Math.max(-scrollTop, Math.min(wanted, scrollHeight - clientHeight - scrollTop)))
    if (takesWheel && deltaY !== 0) {
      for (const point of pointsOn(outer, [port])) if (hits(outer, point)) return { point, deltaY }
      bounds = port
    }
    if (styleOf(outer).position === 'fixed') break
  }
  return undefined
}

function outsideViewport(element: Element): string {
  const { x, y } = element.getBoundingClientRect()
  return `outside the viewport, at (${Math.round(x)}, ${Math.round(y)})`
}

function whyMissed(element: Element): Clickable {
  const inert = element.closest('[inert]')
  if (inert) return { reason: `made inert${by(element, inert)}` }
  const part = partsOf(element).find((one) => !isEmpty(one.getBoundingClientRect()))
  if (!part) return { reason: 'of no size' }
  const middle = pointsOn(part).next().value
  const reveal = scrollTowards(part)
  if (!middle) return reveal ? { reason: 'scrolled out of the viewport', reveal } : { reason: outsideViewport(part) }
  if (styleOf(element).pointerEvents === 'none') {
    const source = lineOf(element).findLast((one) => styleOf(one).pointerEvents === 'none')!
    return { reason: `made to ignore the pointer${by(element, source)} (pointer-events: none)` }
  }
  const isOutside = (one: Element) => isEmpty(intersect(part.getBoundingClientRect(), one.getBoundingClientRect()))
  const clipper = lineOf(part).find((one) => styleOf(one).overflow !== 'visible' && isOutside(one))
  const cover = elementAt(element.ownerDocument, middle) ?? element.ownerDocument.documentElement
  if (clipper) return { reason: `${reveal ? 'scrolled out of' : 'outside'} ${nameOf(clipper)}`, reveal }
  return { reason: `covered by ${nameOf(cover)}`, reveal }
}

function clickable(element: Element): Clickable {
  const hidden = whyHidden(element)
  const point = findPoint(element)
  // What is transparent may be waiting for the cursor.
  if (hidden) return point ? { reason: hidden, reveal: { point, deltaY: 0 } } : { reason: hidden }
  if (looksDisabled(element)) return { reason: 'disabled' }
  return point ? { point } : whyMissed(element)
}

/** Chromium's own layout. */
export function createLayout(documentOf: () => Document): PageLayout {
  return {
    boxOf(element) {
      if (element.getClientRects().length === 0) return undefined
      const { x, y, width, height } = element.getBoundingClientRect()
      return { x, y, width, height }
    },
    elementAt: (x, y) => elementAt(documentOf(), { x, y }),
    isShown: (element) => !whyHidden(element),
    whyHidden,
    whyOutOfView(element) {
      const isReached =
        element.getClientRects().length === 0 || pointsOn(element).next().value || scrollTowards(element)
      return isReached ? undefined : outsideViewport(element)
    },
    isDisabled: looksDisabled,
    clickable,
  }
}
