import type { Box } from '../options.ts'
import type { Tab } from '../tab.ts'
import { installGeometry } from './api/geometry.ts'
import { clickable, scrollerFor, whyHidden, type Clickable } from './clickable.ts'
import { createEngine } from './engine.ts'

export type { Clickable }

export interface Layout {
  /** The border box, in the viewport. Undefined when the element is not displayed. */
  boxOf(element: Element): Box | undefined
  /** The element that a pointer at this place hits. */
  elementAt(x: number, y: number): Element | null
  /** Whether it is displayed, visible and not wholly transparent. */
  isShown(element: Element): boolean
  /** `reason` completes "it is …": 'hidden by div.closed (display: none)', 'covered by div#menu', 'disabled'. */
  clickable(element: Element): Clickable
  /** What a wheel event over an element does, if it is not cancelled. */
  scroll(target: Element, deltaX: number, deltaY: number): void
  /** A frame's rendering step, after its callbacks: transitions, animations and observers. Usually has nothing to do. */
  update(): Promise<void> | undefined
}

export async function installLayout(tab: Tab): Promise<Layout> {
  const engine = createEngine(tab)
  const { places, hits, scrolling } = engine
  installGeometry(tab, engine)
  return {
    boxOf(element) {
      const box = engine.boxOf(element)
      return box && places.boundsOf(box)
    },
    elementAt(x, y) {
      engine.flush()
      return hits.at({ x, y }).next().value ?? null
    },
    isShown: (element) => !whyHidden(engine, element),
    clickable: (element) => clickable(engine, element),
    scroll(target, deltaX, deltaY) {
      const box = engine.boxOf(target)
      const found = box && scrollerFor(engine, box, { x: deltaX, y: deltaY })
      if (!found) return
      const { x, y } = scrolling.positionOf(found.scroller)
      scrolling.scrollTo(found.scroller, { x: x + deltaX, y: y + deltaY })
    },
    update: () => undefined,
  }
}
