import type { LayoutBox } from './box.ts'
import { ENDS, hasAutoMargin, type Axis } from './sizes.ts'

/** How much of the free space goes before something aligned in this way. */
export function fractionOf(alignment: string): number {
  if (/center|space-around|space-evenly/.test(alignment)) return 0.5
  return /end|right/.test(alignment) ? 1 : 0
}

/** An item's `align-self` or `justify-self`, which defaults to what its container says. */
export function selfAlignment(item: LayoutBox, prefix: 'align' | 'justify'): string {
  const own = item.style.get(`${prefix}-self`)
  return own === 'auto' ? item.parent!.style.get(`${prefix}-items`) : own
}

export function stretches(item: LayoutBox, axis: Axis, alignment: string): boolean {
  const isAuto = item.style.get(axis) === 'auto' && !ENDS[axis].some((side) => hasAutoMargin(item, side))
  return isAuto && (alignment === 'stretch' || alignment === 'normal')
}

/** The offset of its border box within an area. Auto margins take the free space first. */
export function offsetWithin(box: LayoutBox, axis: Axis, area: number, fraction: number): number {
  const [start, end] = ENDS[axis]
  const free = area - box[axis] - box.margin[axis]
  const [before, after] = [hasAutoMargin(box, start), hasAutoMargin(box, end)]
  if (!before && !after) return box.margin[start] + free * fraction
  return box.margin[start] + Math.max(0, free) * (before ? (after ? 0.5 : 1) : 0)
}

/** Shares free space out as `justify-content` or `align-content` says. */
export function distribute(alignment: string, free: number, count: number): { start: number; between: number } {
  const spare = Math.max(0, free)
  if (alignment === 'space-between') return { start: 0, between: count > 1 ? spare / (count - 1) : 0 }
  if (alignment === 'space-around') return { start: spare / count / 2, between: spare / count }
  if (alignment === 'space-evenly') return { start: spare / (count + 1), between: spare / (count + 1) }
  return { start: (alignment.startsWith('safe') ? spare : free) * fractionOf(alignment), between: 0 }
}

/** The items of a flex or grid container that take up room, in the order that `order` gives. */
export function itemsInFlow(box: LayoutBox): LayoutBox[] {
  return (box.shape.items as LayoutBox[])
    .filter((item) => !item.isOutOfFlow)
    .sort((a, b) => a.style.pixels('order') - b.style.pixels('order'))
}

/** Its out-of-flow items rest where each would be if it were the only item. */
export function restItems(box: LayoutBox, width: number, height: number, along: (item: LayoutBox) => number[]): void {
  for (const item of box.shape.items as LayoutBox[]) {
    if (!item.isOutOfFlow) continue
    const [alongX, alongY] = along(item)
    item.resting = { x: box.inset('left'), y: box.inset('top'), width, height, alongX, alongY }
  }
}

export function takeBaseline(box: LayoutBox, item: LayoutBox | undefined): void {
  if (!item) return
  const first = item.y + (item.baselines?.first ?? item.height)
  box.baselines = { first, last: first }
}
