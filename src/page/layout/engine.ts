import type { Tab } from '../tab.ts'
import { installMutationObserver } from './api/mutation-observer.ts'
import type { LayoutBox } from './boxes/box.ts'
import { BoxTree } from './boxes/tree.ts'
import { watchAnimations } from './motion/css-animations.ts'
import { Timeline } from './motion/timeline.ts'
import { watchTransitions } from './motion/transitions.ts'
import { Hits } from './paint/hits.ts'
import { Places } from './paint/places.ts'
import { Scrolling } from './paint/scrolling.ts'
import { watchChanges } from './style/changes.ts'
import { installInlineStyles } from './style/inline.ts'
import { StyleTree } from './style/tree.ts'
import { remarkUnknowns } from './unknowns.ts'

/** Styles, then boxes, then their places on the screen. Each stage works only when it is read. */
export interface Engine {
  readonly styles: StyleTree
  readonly boxes: BoxTree
  readonly scrolling: Scrolling
  readonly places: Places
  readonly hits: Hits
  readonly timeline: Timeline
  /** Brings styles up to date with the document and the clock. Call it before reading any stage. */
  flush: () => void
  /** Flushes, and gives the element's box, laid out. */
  boxOf: (element: Element) => LayoutBox | undefined
}

export function createEngine(tab: Tab): Engine {
  const styles = new StyleTree(tab, installInlineStyles(tab))
  const boxes = new BoxTree(styles, tab.options.viewport)
  const scrolling = new Scrolling(tab, boxes)
  const places = new Places(boxes, scrolling)
  const hits = new Hits(styles, boxes, places)
  const timeline = new Timeline(tab, styles)
  styles.listeners.push(
    watchTransitions(tab, timeline),
    watchAnimations(tab, timeline, styles),
    remarkUnknowns(tab.faults),
  )
  watchChanges(tab, styles, installMutationObserver(tab))
  function flush() {
    styles.flush()
    timeline.sample()
    styles.flush()
  }
  function boxOf(element: Element) {
    flush()
    return boxes.of(element)
  }
  return { styles, boxes, scrolling, places, hits, timeline, flush, boxOf }
}
