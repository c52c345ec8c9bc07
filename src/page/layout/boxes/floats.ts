import type { LayoutBox, Space } from './box.ts'
import { widthIn } from './sizes.ts'

export interface Float {
  isLeft: boolean
  /** The edge that faces the content. */
  edge: number
  top: number
  bottom: number
}

/** The floats among a block's children, and those that hang out of them. They do not reach into a later sibling. */
export class Floats {
  readonly #placed: Float[] = []
  readonly #left: number
  readonly #space: Space

  constructor(left: number, space: Space) {
    this.#left = left
    this.#space = space
  }

  roomAt(y: number): { x: number; width: number } {
    let left = this.#left
    let right = left + this.#space.width
    for (const { isLeft, edge, top, bottom } of this.#placed) {
      if (y < top || y >= bottom) continue
      if (isLeft) left = Math.max(left, edge)
      else right = Math.min(right, edge)
    }
    return { x: left, width: right - left }
  }

  /** The first place from `y` down that is clear of the floats on a side. */
  below(side: string, y: number): number {
    const cleared = this.#placed.filter(({ isLeft }) => side === 'both' || side === (isLeft ? 'left' : 'right'))
    return Math.max(y, ...cleared.map(({ bottom }) => bottom))
  }

  get all(): Float[] {
    return this.#placed
  }

  adopt({ x, y, floats }: LayoutBox): void {
    for (const { isLeft, edge, top, bottom } of floats)
      this.#placed.push({ isLeft, edge: edge + x, top: top + y, bottom: bottom + y })
  }

  place(box: LayoutBox, from: number): void {
    box.lay(this.#space, widthIn(box, this.#space, false))
    const width = box.width + box.margin.width
    let top = this.below(box.style.get('clear'), Math.max(from, this.#placed.at(-1)?.top ?? from))
    for (const bottom of this.#placed.map((float) => float.bottom).sort((a, b) => a - b)) {
      if (bottom > top && this.roomAt(top).width + 0.01 < width) top = bottom
    }
    const room = this.roomAt(top)
    const isLeft = !/right|end/.test(box.style.get('float'))
    const x = isLeft ? room.x : room.x + room.width - width
    box.x = x + box.margin.left
    box.y = top + box.margin.top
    this.#placed.push({ isLeft, edge: isLeft ? x + width : x, top, bottom: top + box.height + box.margin.height })
  }
}
