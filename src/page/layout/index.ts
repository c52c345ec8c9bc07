import { looksDisabled } from '../dom/disabled.ts'
import type { Steps } from '../dom/steps.ts'
import type { PageLayout } from '../page.ts'
import type { Tab } from '../tab.ts'
import { installAnimate } from './api/animate.ts'
import { installBoxObservers } from './api/box-observers.ts'
import { installComputedStyle } from './api/computed-style.ts'
import { installGeometry } from './api/geometry.ts'
import { installScreen } from './api/screen.ts'
import { installScroll } from './api/scroll.ts'
import { watchStates } from './api/states.ts'
import { installTopLayer } from './api/top-layer.ts'
import { clickable, scrollerFor, whyHidden, whyInvisible, whyOutOfView } from './clickable.ts'
import { createEngine } from './engine.ts'
import { isInert } from './paint/hits.ts'

export interface Layout extends PageLayout {
  /** Whether it is displayed, visible and not inert. Opacity does not count. */
  allowsFocus(element: Element): boolean
  /** What a wheel event over an element does, if it is not cancelled. */
  scroll(target: Element, deltaX: number, deltaY: number): void
  resize(width: number, height: number): Steps
  /** A frame's rendering step, after its callbacks: transitions, animations and observers. Usually has nothing to do. */
  update(): Promise<void> | undefined
}

export async function installLayout(tab: Tab): Promise<Layout> {
  const engine = createEngine(tab)
  const { styles, places, hits, scrolling, timeline } = engine
  const { window, document, events } = tab
  installGeometry(tab, engine)
  installComputedStyle(tab, engine)
  installScroll(tab, engine)
  const screen = installScreen(tab)
  installAnimate(tab, engine)
  installTopLayer(tab, engine)
  watchStates(tab, engine)
  const observers = installBoxObservers(tab, engine)

  async function fire(due: [EventTarget, Event][]) {
    for (const [target, event] of due) await events.fire(target, event)
    // What the listeners changed is drawn in this frame too.
    styles.flush()
    await observers.deliver()
  }

  function update() {
    // A transition starts from the values of the last frame, so styles are kept up to date. Boxes are not.
    styles.flush()
    if (!timeline.isDue && scrolling.moved.size === 0) return observers.deliver()
    const scrolls = [...scrolling.moved].map((target): [EventTarget, Event] => [
      target,
      new window.Event('scroll', { bubbles: target === document }),
    ])
    scrolling.moved.clear()
    return fire([...scrolls, ...timeline.advance()])
  }

  return {
    boxOf(element) {
      const box = engine.boxOf(element)
      return box && places.boundsOf(box)
    },
    elementAt(x, y) {
      engine.flush()
      return hits.at({ x, y }).next().value ?? null
    },
    allowsFocus: (element) => !whyInvisible(engine, element) && !isInert(styles.rendered(element)!),
    isShown: (element) => !whyHidden(engine, element),
    whyHidden: (element) => whyHidden(engine, element),
    whyOutOfView: (element) => whyOutOfView(engine, element),
    isDisabled: looksDisabled,
    clickable: (element) => clickable(engine, element),
    scroll(target, deltaX, deltaY) {
      const box = engine.boxOf(target)
      const found = box && scrollerFor(engine, box, { x: deltaX, y: deltaY })
      if (!found) return
      const { x, y } = scrolling.positionOf(found.scroller)
      scrolling.scrollTo(found.scroller, { x: x + deltaX, y: y + deltaY })
    },
    *resize(width, height) {
      const { viewport } = tab.options
      if (width === viewport.width && height === viewport.height) return
      Object.assign(viewport, { width, height })
      styles.viewportChanged()
      engine.boxes.resize(viewport)
      yield* screen.announceResize()
    },
    update,
  }
}
