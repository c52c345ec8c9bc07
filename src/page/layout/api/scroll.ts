import type { Tab } from '../../tab.ts'
import type { Engine } from '../engine.ts'
import type { Scroller } from '../paint/scrolling.ts'
import type { Point } from '../paint/transforms.ts'
import { scrollingElementOf } from './geometry.ts'

type Destination = [options?: ScrollToOptions] | [x: number, y: number]

function pointOf([first, second]: Destination): Partial<Point> {
  const { left, top } = typeof first === 'object' ? first : { left: first, top: second }
  return { x: left === undefined ? undefined : Number(left), y: top === undefined ? undefined : Number(top) }
}

/** How far to scroll along one axis to align a span within a port, as `scrollIntoView` names alignments. */
function distanceTo(alignment: string, start: number, size: number, port: number) {
  const end = start + size - port
  if (alignment !== 'nearest') return alignment === 'start' ? start : alignment === 'end' ? end : (start + end) / 2
  return start < 0 === end > 0 ? 0 : Math.abs(start) < Math.abs(end) ? start : end
}

/** Scrolling by script. Smooth scrolling arrives at once. */
export function installScroll({ window, document, realm, patch }: Tab, engine: Engine): void {
  const { scrolling, places } = engine

  /** Undefined for an element that has no box. */
  function using<T>(element: Element | undefined, use: (scroller: Scroller) => T): T | undefined {
    engine.flush()
    if (!element || element === scrollingElementOf(document)) return use(undefined)
    const box = engine.boxOf(element)
    return box && use(box)
  }
  const positionOf = (element?: Element) =>
    using(element, (scroller) => scrolling.positionOf(scroller)) ?? { x: 0, y: 0 }
  const sizeOf = (element: Element) =>
    using(element, (scroller) => scrolling.sizeOf(scroller)) ?? { width: 0, height: 0 }
  const scrollTo = (element: Element | undefined, to: Partial<Point>) =>
    void using(element, (scroller) => scrolling.scrollTo(scroller, to))
  function scrollBy(element: Element | undefined, { x = 0, y = 0 }: Partial<Point>) {
    const from = positionOf(element)
    scrollTo(element, { x: from.x + x, y: from.y + y })
  }

  const positions = { scrollLeft: 'x', scrollTop: 'y' } as const
  for (const [name, axis] of Object.entries(positions)) {
    patch(window.Element.prototype, {
      get [name](): number {
        return positionOf(this as Element)[axis]
      },
      set [name](value: number) {
        scrollTo(this as Element, { [axis]: Number(value) })
      },
    })
  }
  patch(window.Element.prototype, {
    get scrollWidth() {
      return Math.round(sizeOf(this as Element).width)
    },
    get scrollHeight() {
      return Math.round(sizeOf(this as Element).height)
    },
    scroll(...to: Destination) {
      scrollTo(this, pointOf(to))
    },
    scrollBy(...by: Destination) {
      scrollBy(this, pointOf(by))
    },
    scrollIntoView(options?: boolean | ScrollIntoViewOptions) {
      const { block = options === false ? 'end' : 'start', inline = 'nearest' } = Object(
        options,
      ) as ScrollIntoViewOptions
      const box = engine.boxOf(this)
      for (const scroller of box ? places.of(box).scrollers : []) {
        const [bounds, port, from] = [places.boundsOf(box!), places.portOf(scroller), scrolling.positionOf(scroller)]
        scrolling.scrollTo(scroller, {
          x: from.x + distanceTo(inline, bounds.x - port.x, bounds.width, port.width),
          y: from.y + distanceTo(block, bounds.y - port.y, bounds.height, port.height),
        })
      }
    },
  })

  const scroll = (...to: Destination) => scrollTo(undefined, pointOf(to))
  realm.expose({ scroll, scrollTo: scroll, scrollBy: (...by: Destination) => scrollBy(undefined, pointOf(by)) })
  for (const [name, axis] of [
    ['scrollX', 'x'],
    ['pageXOffset', 'x'],
    ['scrollY', 'y'],
    ['pageYOffset', 'y'],
  ] as const) {
    realm.expose({
      get [name](): number {
        return positionOf()[axis]
      },
      // A classic script's `var scrollY` takes the name over.
      set [name](value: unknown) {
        realm.expose({ [name]: value })
      },
    })
  }
  patch(document, {
    get scrollingElement() {
      return scrollingElementOf(document)
    },
  })
}
