import type { Box } from '../../options.ts'
import { resolve } from '../css/lengths.ts'
import { fractionOf } from './alignment.ts'
import type { LayoutBox } from './box.ts'
import { clamp, ENDS, hasAutoMargin, widthIn, type Axis } from './sizes.ts'

/** Sizes and places an absolute or fixed box in its containing block. `rest` is where it would have been in flow. */
export function layAbsolute(box: LayoutBox, area: Box, rest: LayoutBox['resting']): void {
  const { style } = box
  const insetsOf = (axis: Axis) => ENDS[axis].map((side) => resolve(style.length(side), area[axis]))
  const [[left, right], [top, bottom]] = [insetsOf('width'), insetsOf('height')]
  const alignments = { width: style.get('justify-self'), height: style.get('align-self') }
  const fills = (axis: Axis) => !box.shape.format.natural && /auto|normal|stretch/.test(alignments[axis])

  box.resolveEdges(area.width)
  const spansDown = top !== undefined && bottom !== undefined && style.get('height') === 'auto' && fills('height')
  const spansAcross =
    left !== undefined && right !== undefined && fills('width') && !style.get('display').endsWith('table')
  const hasRatio = style.get('aspect-ratio') !== 'auto' && (spansAcross || style.get('width') !== 'auto')
  const height =
    spansDown && !hasRatio ? clamp(box, 'height', area.height - top - bottom - box.margin.height, area) : undefined
  const start = left ?? (right === undefined && rest.alongX === 0 ? rest.x - area.x : 0)
  box.lay(area, widthIn(box, area, spansAcross, area.width - start - (right ?? 0), height), height)

  function offsetOf(axis: Axis, before: number | undefined, after: number | undefined) {
    const [first, last] = ENDS[axis]
    const free = area[axis] - (before ?? 0) - (after ?? 0) - box[axis] - box.margin[axis]
    if (before === undefined) return after === undefined ? undefined : free
    if (after === undefined) return before
    if (!hasAutoMargin(box, first)) return before + (hasAutoMargin(box, last) ? 0 : free * fractionOf(alignments[axis]))
    return before + (hasAutoMargin(box, last) ? (axis === 'width' ? Math.max(0, free) : free) / 2 : free)
  }

  const [x, y] = [offsetOf('width', left, right), offsetOf('height', top, bottom)]
  box.x =
    box.margin.left +
    (x === undefined ? rest.x + (rest.width - box.width - box.margin.width) * rest.alongX : area.x + x)
  box.y =
    box.margin.top +
    (y === undefined ? rest.y + (rest.height - box.height - box.margin.height) * rest.alongY : area.y + y)
}
