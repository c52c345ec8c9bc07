import type { LayoutBox } from '../boxes/box.ts'
import { boxFor } from '../boxes/shape.ts'
import type { BoxTree } from '../boxes/tree.ts'
import { isModal } from '../css/pseudo-classes.ts'
import type { Style } from '../style/style.ts'
import type { StyleTree } from '../style/tree.ts'
import { isStackingContext, paintOrder } from './order.ts'
import type { Places } from './places.ts'
import type { Point } from './transforms.ts'

const REORDERS = /^(display|position|float|content|z-index|visibility|pointer-events|interactivity|-playthrough-place)$/
const MAY_STACK =
  /^(opacity|transform|translate|rotate|scale|perspective|will-change|contain|isolation|clip-path|mix-)|filter$/

export const isInert = (style: Style) => style.get('interactivity') === 'inert'

const takesPointer = (style: Style) =>
  style.get('pointer-events') !== 'none' && style.get('visibility') === 'visible' && !isInert(style)

/** What a pointer hits. The order of boxes is kept while they only move, resize or change their text. */
export class Hits {
  #order: LayoutBox[] | undefined
  #modal: Element | undefined
  #topLayer: Element[] = []
  readonly #stacking = new WeakSet<Style>()
  readonly #styles: StyleTree
  readonly #boxes: BoxTree
  readonly #places: Places

  constructor(styles: StyleTree, boxes: BoxTree, places: Places) {
    this.#styles = styles
    this.#boxes = boxes
    this.#places = places
    styles.listeners.push({
      restyled: (style, names) => {
        if (names.some((name) => REORDERS.test(name))) this.#order = undefined
        if (!names.some((name) => name === 'position' || MAY_STACK.test(name))) return
        if (isStackingContext(style) === this.#stacking.has(style)) return
        if (!this.#stacking.delete(style)) this.#stacking.add(style)
        this.#order = undefined
      },
      refilled: (_, elementsChanged) => {
        if (elementsChanged) this.#order = undefined
      },
    })
  }

  /** From the front to the back, each element once. The root is behind everything. */
  *at(point: Point): Generator<Element, undefined> {
    const { viewport, root } = this.#boxes
    if (!root || !(point.x >= 0 && point.y >= 0 && point.x < viewport.width && point.y < viewport.height)) return
    if (this.#topLayer !== this.#styles.states.topLayer) this.#order = undefined
    this.#order ??= this.#sort(root)
    for (const box of this.#order) if (this.#places.contains(box, point)) yield box.style.element
    // Its backdrop fills the viewport.
    if (this.#modal) yield this.#modal
    yield root.style.element
  }

  #sort(root: LayoutBox) {
    this.#topLayer = this.#styles.states.topLayer
    const lifted = this.#topLayer.filter((element) => this.#styles.rendered(element))
    this.#modal = lifted.findLast(isModal)
    const tops = lifted.map((element) => boxFor(this.#styles.rendered(element)!))
    const layers = this.#modal ? tops.slice(lifted.indexOf(this.#modal)) : [root, ...tops]
    const order = layers.flatMap((box) => (box ? paintOrder(box, lifted) : []))
    return order.filter((box) => box !== root && takesPointer(box.style)).reverse()
  }
}
