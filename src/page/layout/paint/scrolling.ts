import type { Tab } from '../../tab.ts'
import type { LayoutBox } from '../boxes/box.ts'
import { clips } from '../boxes/sizes.ts'
import { paddingBoxOf, shiftOf, type BoxTree } from '../boxes/tree.ts'
import type { Style } from '../style/style.ts'
import type { Point } from './transforms.ts'

/** A box that scrolls, or undefined for the viewport. */
export type Scroller = LayoutBox | undefined

const ORIGIN: Point = { x: 0, y: 0 }
const OVERFLOW = { x: 'overflow-x', y: 'overflow-y' }

/** Scroll positions and ranges. Scroll bars take no room, as with overlay scroll bars. */
export class Scrolling {
  /** What has scrolled since the last frame, and so is owed a `scroll` event. */
  readonly moved = new Set<Element | Document>()
  readonly #positions = new WeakMap<object, Point>()
  readonly #boxes: BoxTree
  readonly #document: Document

  constructor({ document }: Tab, boxes: BoxTree) {
    this.#boxes = boxes
    this.#document = document
  }

  /** The root, or the body under a root that says nothing, hands its `overflow` to the viewport. */
  #viewportStyle(): Style | undefined {
    const { root } = this.#boxes
    if (!root || clips(root)) return root?.style
    return root.style.children.find((child) => (child as Style).element === this.#document.body) as Style | undefined
  }

  clips(box: LayoutBox): boolean {
    if (!clips(box) || box.shape.level === 'inline') return false
    return box.parent !== undefined && (box.parent.parent !== undefined || box.style !== this.#viewportStyle())
  }

  /** Whether a player can scroll it. A script can also scroll `overflow: hidden`. */
  takesWheel(box: Scroller, axis: keyof Point): boolean {
    if (box && !this.clips(box)) return false
    return !/hidden|clip/.test((box?.style ?? this.#viewportStyle())?.get(OVERFLOW[axis]) ?? '')
  }

  positionOf(box: Scroller): Point {
    const position = this.#positions.get(box?.style ?? this)
    if (!position) return ORIGIN
    const range = this.rangeOf(box)
    return { x: Math.min(position.x, range.x), y: Math.min(position.y, range.y) }
  }

  /** Returns whether it moved. */
  scrollTo(box: Scroller, to: Partial<Point>): boolean {
    const [from, range] = [this.positionOf(box), this.rangeOf(box)]
    const [x, y] = (['x', 'y'] as const).map((axis) =>
      Math.round(Math.max(0, Math.min((to[axis] ?? from[axis]) || 0, range[axis]))),
    )
    if (x === from.x && y === from.y) return false
    this.#positions.set(box?.style ?? this, { x, y })
    this.#boxes.version++
    this.moved.add(box?.style.element ?? this.#document)
    return true
  }

  rangeOf(box: Scroller): Point {
    if (box && !this.clips(box)) return ORIGIN
    const port = box ? paddingBoxOf(this.#boxes.laid(box)) : this.#boxes.viewport
    const { width, height } = this.sizeOf(box)
    return { x: Math.round(width - port.width), y: Math.round(height - port.height) }
  }

  /** The size of all that can be scrolled to. */
  sizeOf(scroller: Scroller): { width: number; height: number } {
    const boxes = this.#boxes
    const port = scroller ? paddingBoxOf(boxes.laid(scroller)) : boxes.viewport
    const size = { width: port.width, height: port.height }
    const reach = (x: number, y: number) => {
      size.width = Math.max(size.width, x - port.x)
      size.height = Math.max(size.height, y - port.y)
    }
    const corners = new Map<Scroller, Point>([[scroller, ORIGIN]])
    const visit = (box: LayoutBox) => {
      const holder = boxes.holderOf(box)
      const from = !holder && box.style.get('position') === 'fixed' ? undefined : corners.get(holder)
      if (from) {
        const shift = shiftOf(boxes.laid(box))
        const [x, y] = [from.x + box.x + shift.x, from.y + box.y + shift.y]
        const isPadded = scroller && holder === scroller && !box.isOutOfFlow
        reach(x + box.width, y + box.height + (isPadded ? scroller.padding.bottom + box.margin.bottom : 0))
        if (!this.clips(box)) corners.set(box, { x, y })
      }
      for (const item of box.shape.items) if (typeof item !== 'string') visit(item)
    }
    if (!scroller) {
      if (boxes.root) visit(boxes.root)
      return size
    }
    const { extent, padding, shape } = scroller
    if (!shape.format.natural) reach(port.x + padding.left + extent.width, port.y + padding.height + extent.height)
    for (const item of shape.items) if (typeof item !== 'string') visit(item)
    return size
  }
}
