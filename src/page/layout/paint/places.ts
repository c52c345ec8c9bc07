import type { Box } from '../../options.ts'
import type { LayoutBox } from '../boxes/box.ts'

import { paddingBoxOf, shiftOf, type BoxTree } from '../boxes/tree.ts'
import { GIVEN } from '../style/given.ts'
import { isInClipPath, isPastCorner } from './outlines.ts'
import type { Scroller, Scrolling } from './scrolling.ts'
import {
  flatten,
  IDENTITY,
  multiply,
  perspectiveOf,
  project,
  transformOf,
  translate,
  unproject,
  type Matrix,
  type Point,
} from './transforms.ts'

interface Place {
  version: number
  /** From its border box to the viewport. */
  matrix: Matrix
  /** The boxes that scroll or clip it, from the inside out. */
  scrollers: Scroller[]
  /** How far down `position: sticky` has moved it. */
  stuck: number
}

const within = ({ x, y }: Point, box: Box) =>
  x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height

/** Where boxes are on the screen, after scrolling and transforms. */
export class Places {
  readonly #places = new WeakMap<LayoutBox, Place>()
  readonly #boxes: BoxTree
  readonly #scrolling: Scrolling

  constructor(boxes: BoxTree, scrolling: Scrolling) {
    this.#boxes = boxes
    this.#scrolling = scrolling
  }

  of(box: LayoutBox): Place {
    let place = this.#places.get(box)
    if (place?.version !== this.#boxes.version) this.#places.set(box, (place = this.#locate(this.#boxes.laid(box))))
    return place
  }

  /** Its border box, or each of its fragments if it is inline, from its own corner. */
  partsOf(box: LayoutBox): Box[] {
    if (this.#boxes.laid(box).shape.level !== 'inline') return [{ x: 0, y: 0, width: box.width, height: box.height }]
    return box.fragments.map((part) => ({ ...part, x: part.x - box.x, y: part.y - box.y }))
  }

  /** The bounds, in the viewport, of a box or of a part of it. */
  boundsOf(box: LayoutBox, part?: Box): Box {
    const { matrix } = this.of(box)
    const { x, y, width, height } = part ?? { x: 0, y: 0, width: box.width, height: box.height }
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
    for (let corner = 0; corner < 4; corner++) {
      const point = project(matrix, corner & 1 ? x + width : x, corner & 2 ? y + height : y)
      if (!point) continue
      left = Math.min(left, point.x)
      top = Math.min(top, point.y)
      right = Math.max(right, point.x)
      bottom = Math.max(bottom, point.y)
    }
    if (left > right) return { x: 0, y: 0, width: 0, height: 0 }
    // Chromium keeps layout in 64ths of a pixel, which also sheds the error of sums of fractions.
    const snap = (value: number) => Math.round(value * 64) / 64 + 0
    return { x: snap(left), y: snap(top), width: snap(right - left), height: snap(bottom - top) }
  }

  /** The bounds of the window through which a scroller shows its content. */
  portOf(scroller: Scroller): Box {
    return scroller ? this.boundsOf(scroller, paddingBoxOf(this.#boxes.laid(scroller))) : this.#boxes.viewport
  }

  /** Whether a point is on the box, and not clipped away. */
  contains(box: LayoutBox, point: Point): boolean {
    const { matrix, scrollers } = this.of(box)
    const local = unproject(matrix, point)
    if (!local) return false
    const isOnBox = this.partsOf(box).some((part) => within(local, part)) && !isPastCorner(box, local)
    if (!isOnBox && !(box.lines.some((line) => within(local, line)) && !this.#scrolling.clips(box))) return false
    if (box.style.get('backface-visibility') === 'hidden' && matrix[0] * matrix[5] < matrix[1] * matrix[4]) return false
    for (let above: LayoutBox | undefined = box; above; above = above.parent) {
      if (above.style.get('clip-path') === 'none') continue
      const inside = unproject(this.of(above).matrix, point)
      if (!inside || !isInClipPath(above, inside)) return false
    }
    return scrollers.every((scroller) => {
      const inside = scroller && unproject(this.of(scroller).matrix, point)
      return !scroller || (inside && within(inside, paddingBoxOf(scroller)))
    })
  }

  #locate(box: LayoutBox): Place {
    const { version } = this.#boxes
    const { style } = box
    const given = style.own.get(GIVEN)?.split(' ').map(Number)
    if (given) return { version, matrix: translate(IDENTITY, given[0], given[1]), scrollers: [], stuck: 0 }

    const holder = this.#boxes.holderOf(box)
    let matrix = IDENTITY
    let scrollers: Scroller[] = []
    if (holder) {
      ;({ matrix, scrollers } = this.of(holder))
      if (holder.style.get('transform-style') !== 'preserve-3d') matrix = flatten(matrix)
      if (holder.style.holdsFixed) matrix = multiply(matrix, perspectiveOf(holder.style, holder))
    }
    if (holder ? this.#scrolling.clips(holder) : style.get('position') !== 'fixed') {
      const { x, y } = this.#scrolling.positionOf(holder)
      matrix = translate(matrix, -x, -y)
      scrollers = [holder, ...scrollers]
    }
    const shift = shiftOf(box)
    matrix = translate(matrix, box.x + shift.x, box.y + shift.y)
    const stuck =
      style.get('position') === 'sticky' && holder ? this.#stuckBy(box, holder, matrix[13], scrollers[0]) : 0
    matrix = translate(matrix, 0, stuck)
    if (style.holdsFixed && box.shape.level !== 'inline') matrix = multiply(matrix, transformOf(style, box))
    return { version, matrix, scrollers, stuck }
  }

  /** How far down a sticky box at `y` on the screen moves to stay in its scroller's port. */
  #stuckBy(box: LayoutBox, holder: LayoutBox, y: number, scroller: Scroller) {
    const { style, height } = box
    const port = this.portOf(scroller)
    const end =
      holder === scroller ? holder.inset('top') + holder.extent.height : holder.height - holder.inset('bottom')
    const down = port.y + (scroller?.padding.top ?? 0) + style.pixels('top', port.height) - y
    if (style.get('top') !== 'auto' && down > 0) return Math.max(0, Math.min(down, end - box.y - height))
    const up =
      y + height - (port.y + port.height - (scroller?.padding.bottom ?? 0) - style.pixels('bottom', port.height))
    return style.get('bottom') !== 'auto' && up > 0 ? -Math.min(up, box.y - holder.inset('top')) : 0
  }
}
