import { looksDisabled } from '../dom/disabled.ts'
import type { Box } from '../options.ts'
import type { Clickable, Reveal } from '../page.ts'
import type { LayoutBox } from './boxes/box.ts'
import { isInsideSvg } from './boxes/shape.ts'
import type { Engine } from './engine.ts'
import { isInert } from './paint/hits.ts'
import type { Point } from './paint/transforms.ts'
import type { Style } from './style/style.ts'
import { nameOf, POINT_TO_LAYOUT } from './unknowns.ts'

/** The middle first, then outwards. */
const STEPS = [0.5, 0.25, 0.75, 0.1, 0.9, 0.02, 0.98]

const by = (element: Element, source: Element) => (source === element ? '' : ` by ${nameOf(source)}`)

function fadedOut(style: Style | undefined): Style | undefined {
  return !style || Number(style.get('opacity')) <= 0 ? style : fadedOut(style.parent)
}

/** Why it is not displayed or not visible. */
export function whyInvisible({ styles, flush }: Engine, element: Element): string | undefined {
  if (!element.isConnected) return 'not in the document'
  flush()
  let nearest = element
  while (!styles.rendered(nearest)) nearest = nearest.parentElement ?? (nearest.parentNode as ShadowRoot).host
  const style = styles.rendered(nearest)!
  if (style.get('display') === 'none') return `hidden${by(element, nearest)} (display: none)`
  if (nearest !== element) return `hidden by ${nameOf(nearest)}, which does not show it`
  const visibility = style.get('visibility')
  if (visibility !== 'visible')
    return `hidden${by(element, style.sourceOf('visibility').element)} (visibility: ${visibility})`
  return undefined
}

/** Why a player cannot see it, wherever it may be. */
export function whyHidden(engine: Engine, element: Element): string | undefined {
  const invisible = whyInvisible(engine, element)
  if (invisible) return invisible
  const style = engine.styles.rendered(element)!
  // A transparent control over a drawn one is how pages restyle checkboxes, sliders and menus.
  const faded = fadedOut(/^(input|select)$/.test(element.localName) ? style.parent : style)
  return faded && `hidden${by(element, faded.element)} (opacity: 0)`
}

export function clickable(engine: Engine, element: Element): Clickable {
  const hidden = whyHidden(engine, element)
  const style = engine.styles.rendered(element)
  const point = style && findPoint(engine, element, boxesIn(engine, style))
  // What is transparent may be waiting for the cursor.
  if (hidden) return point ? { reason: hidden, reveal: { point, deltaY: 0 } } : { reason: hidden }
  if (looksDisabled(element)) return { reason: 'disabled' }
  return point ? { point } : whyMissed(engine, element, style!)
}

/** Its own box, then those inside it, since a wrapper may have no size. */
function* boxesIn(engine: Engine, style: Style): Generator<LayoutBox> {
  const box = style.pseudo ? style.box : engine.boxes.of(style.element)
  if (box) yield box
  for (const child of style.children) if (typeof child !== 'string') yield* boxesIn(engine, child)
}

export function intersect(a: Box, b: Box): Box {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)]
  return {
    x,
    y,
    width: Math.min(a.x + a.width, b.x + b.width) - x,
    height: Math.min(a.y + a.height, b.y + b.height) - y,
  }
}

const isEmpty = ({ width, height }: Box) => width <= 0 || height <= 0

/** Whole pixels, spread over the part of a box that is in view. */
function* pointsOn({ places, boxes }: Engine, box: LayoutBox): Generator<Point, undefined> {
  const ports = [boxes.viewport, ...places.of(box).scrollers.map((scroller) => places.portOf(scroller))]
  for (const part of places.partsOf(box)) {
    const seen = ports.reduce(intersect, places.boundsOf(box, part))
    if (isEmpty(seen)) continue
    for (const down of STEPS) {
      for (const across of STEPS)
        yield { x: Math.floor(seen.x + seen.width * across), y: Math.floor(seen.y + seen.height * down) }
    }
  }
}

function holds(element: Element, other: Element | undefined): boolean {
  return !!other && (element.contains(other) || holds(element, (other.getRootNode() as ShadowRoot).host))
}

function findPoint(engine: Engine, element: Element, boxes: Iterable<LayoutBox>) {
  for (const box of boxes) {
    for (const point of pointsOn(engine, box)) if (holds(element, engine.hits.at(point).next().value)) return point
  }
  return undefined
}

function whyMissed(engine: Engine, element: Element, style: Style): Clickable {
  const { places, hits, boxes } = engine
  if (isInert(style)) return { reason: `made inert${by(element, style.sourceOf('interactivity').element)}` }
  if (!style.box && isInsideSvg(style)) {
    return { reason: 'drawn inside an <svg>, whose shapes are not laid out: give its box in the definition’s `layout`' }
  }
  const box = [...boxesIn(engine, style)].find((each) => !isEmpty(places.boundsOf(each)))
  if (!box) return { reason: `of no size (${POINT_TO_LAYOUT})` }
  const middle = pointsOn(engine, box).next().value
  const reveal = scrollTowards(engine, box)
  if (!middle) return outOfView(engine, box, reveal)
  if (style.get('pointer-events') === 'none') {
    return {
      reason: `made to ignore the pointer${by(element, style.sourceOf('pointer-events').element)} (pointer-events: none)`,
    }
  }
  const cover = hits.at(middle).next().value!
  const over = places.boundsOf(boxes.of(cover)!)
  // Text sizes are estimates, which can matter only if the cover is small.
  const isSure = over.width * over.height > (boxes.viewport.width * boxes.viewport.height) / 2
  const reason = `covered by ${nameOf(cover)}${isSure ? '' : ` (${POINT_TO_LAYOUT})`}`
  return reveal ? { reason, reveal } : { reason }
}

function outOfView(
  { places }: Engine,
  box: LayoutBox,
  reveal: Reveal | undefined,
): { reason: string; reveal?: Reveal } {
  const bounds = places.boundsOf(box)
  const clipper = places.of(box).scrollers.find((one) => isEmpty(intersect(bounds, places.portOf(one))))
  const port = clipper ? nameOf(clipper.style.element) : 'the viewport'
  if (reveal) return { reason: `scrolled out of ${port}`, reveal }
  return { reason: `outside ${port}, at (${Math.round(bounds.x)}, ${Math.round(bounds.y)}) (${POINT_TO_LAYOUT})` }
}

export function whyOutOfView(engine: Engine, element: Element): string | undefined {
  const box = engine.boxOf(element)
  if (!box || pointsOn(engine, box).next().value || scrollTowards(engine, box)) return undefined
  return outOfView(engine, box, undefined).reason
}

/** The turn of the wheel that brings a box to the middle of the innermost scroller that is in view and can move. */
function scrollTowards(engine: Engine, box: LayoutBox): Reveal | undefined {
  const { places, scrolling, hits, boxes } = engine
  let bounds = places.boundsOf(box)
  for (const scroller of places.of(box).scrollers) {
    const port = places.portOf(scroller)
    const { y } = scrolling.positionOf(scroller)
    const wanted = bounds.y + bounds.height / 2 - (port.y + port.height / 2)
    const deltaY = Math.round(Math.max(-y, Math.min(wanted, scrolling.rangeOf(scroller).y - y)))
    if (deltaY !== 0 && scrolling.takesWheel(scroller, 'y')) {
      for (const point of pointsOn(engine, scroller ?? boxes.root!)) {
        const under = boxes.of(hits.at(point).next().value!)
        if (under && scrollerFor(engine, under, { x: 0, y: deltaY })?.scroller === scroller) return { point, deltaY }
      }
      bounds = port
    } else if (isEmpty(intersect(bounds, port))) return undefined
  }
  return undefined
}

/** What a wheel over a box scrolls: the innermost scroller that can still move that way. */
export function scrollerFor({ places, scrolling }: Engine, box: LayoutBox, delta: Point) {
  const scrollers = [box, ...places.of(box).scrollers, undefined]
  const index = scrollers.findIndex((scroller) =>
    (['x', 'y'] as const).some((axis) => {
      if (delta[axis] === 0 || !scrolling.takesWheel(scroller, axis)) return false
      const at = scrolling.positionOf(scroller)[axis]
      return delta[axis] < 0 ? at > 0 : at < scrolling.rangeOf(scroller)[axis]
    }),
  )
  return index < 0 ? undefined : { scroller: scrollers[index] }
}
