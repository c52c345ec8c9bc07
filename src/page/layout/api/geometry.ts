import type { Box } from '../../options.ts'
import type { Tab } from '../../tab.ts'
import type { LayoutBox } from '../boxes/box.ts'
import { paddingBoxOf } from '../boxes/tree.ts'
import type { Engine } from '../engine.ts'
import { isQuirky } from '../style/rules.ts'
import type { Style } from '../style/style.ts'

const NO_BOX: Box = { x: 0, y: 0, width: 0, height: 0 }

/** The element whose `clientHeight` and `scrollTop` are the viewport's. */
export const scrollingElementOf = (document: Document) =>
  isQuirky(document) ? document.body : document.documentElement

/** What CSSOM View lets a page read of its boxes. An element that is not displayed measures 0, as in a browser. */
export function installGeometry({ window, document, patch }: Tab, engine: Engine): void {
  const { boxes, places, hits } = engine
  const rectOf = ({ x, y, width, height }: Box) => new window.DOMRect(x, y, width, height)
  const listOf = (rects: DOMRect[]) => Object.assign(rects, { item: (index: number) => rects[index] ?? null })

  function clientBox(element: Element): Box {
    if (element === scrollingElementOf(document)) return boxes.viewport
    const box = engine.boxOf(element)
    return box && box.shape.level !== 'inline' ? paddingBoxOf(box) : NO_BOX
  }

  function offsetParentOf(box: LayoutBox | undefined) {
    if (!box || box.style.element === document.body) return undefined
    if (box.style.get('position') === 'fixed') return boxes.holderOf(box)
    const isAnchor = ({ style }: LayoutBox) =>
      style.get('position') !== 'static' || style.holdsFixed || /^(body|td|th|table)$/.test(style.element.localName)
    let parent = box.parent
    while (parent && !isAnchor(parent)) parent = parent.parent
    return parent
  }

  function offsetOf(element: Element, axis: 'x' | 'y') {
    const box = engine.boxOf(element)
    if (!box || element === document.body) return 0
    const parent = offsetParentOf(box)
    const isPage = !parent || (parent.style.element === document.body && parent.style.get('position') === 'static')
    const origin = isPage ? 0 : boxes.offsetOf(parent)[axis] + paddingBoxOf(parent)[axis]
    return boxes.offsetOf(box)[axis] - origin + (axis === 'y' ? places.of(box).stuck : 0)
  }

  const measures: Record<string, (element: Element) => number> = {
    clientWidth: (element) => clientBox(element).width,
    clientHeight: (element) => clientBox(element).height,
    clientLeft: (element) => clientBox(element).x,
    clientTop: (element) => clientBox(element).y,
    offsetWidth: (element) => engine.boxOf(element)?.width ?? 0,
    offsetHeight: (element) => engine.boxOf(element)?.height ?? 0,
    offsetLeft: (element) => offsetOf(element, 'x'),
    offsetTop: (element) => offsetOf(element, 'y'),
  }
  for (const [name, measure] of Object.entries(measures)) {
    const member = {
      get [name](): number {
        return Math.round(measure(this as unknown as Element))
      },
    }
    patch(window.HTMLElement.prototype, member)
    if (name.startsWith('client')) patch(window.Element.prototype, member)
  }

  patch(window.HTMLElement.prototype, {
    get offsetParent() {
      return offsetParentOf(engine.boxOf(this as Element))?.style.element ?? null
    },
  })

  patch(window.Element.prototype, {
    getBoundingClientRect() {
      const box = engine.boxOf(this)
      return rectOf(box ? places.boundsOf(box) : NO_BOX)
    },
    getClientRects() {
      const box = engine.boxOf(this)
      return listOf(box ? places.partsOf(box).map((part) => rectOf(places.boundsOf(box, part))) : [])
    },
    checkVisibility(options: CheckVisibilityOptions = {}) {
      const style = engine.boxOf(this)?.style
      if (!style) return false
      if ((options.visibilityProperty || options.checkVisibilityCSS) && style.get('visibility') !== 'visible')
        return false
      const isOpaque = (one?: Style): boolean => !one || (Number(one.get('opacity')) > 0 && isOpaque(one.parent))
      return !(options.opacityProperty || options.checkOpacity) || isOpaque(style)
    },
  })

  // The place of a part of a text is not kept. The nearest that is known is the box of what holds it.
  const holderOf = ({ commonAncestorContainer: node }: Range) =>
    node.nodeType === 1 ? (node as Element) : node.parentElement
  patch(Object.getPrototypeOf(document.createRange()) as Range, {
    getBoundingClientRect() {
      return holderOf(this)?.getBoundingClientRect() ?? rectOf(NO_BOX)
    },
    getClientRects() {
      return holderOf(this)?.getClientRects() ?? listOf([])
    },
  })

  function* elementsAt(x: number, y: number) {
    if (!Number.isFinite(Number(x) + Number(y))) throw new TypeError('elementFromPoint: the point is not finite.')
    engine.flush()
    for (let element of hits.at({ x: Number(x), y: Number(y) })) {
      while (element.getRootNode() !== document) element = (element.getRootNode() as ShadowRoot).host
      yield element
    }
  }
  patch(document, {
    elementFromPoint: (x: number, y: number) => elementsAt(x, y).next().value ?? null,
    elementsFromPoint: (x: number, y: number) => [...new Set(elementsAt(x, y))],
  })
}
