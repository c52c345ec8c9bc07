import {
  distribute,
  fractionOf,
  itemsInFlow,
  offsetWithin,
  restItems,
  selfAlignment,
  stretches,
  takeBaseline,
} from './alignment.ts'
import type { Format, LayoutBox, Space } from './box.ts'
import { flexItem, resolveSizes, rowContribution, type FlexItem } from './flex-items.ts'
import { clamp, contribution, ENDS, hasAutoMargin, most, sum, widthIn, type Axis } from './sizes.ts'

const GAPS = { width: 'column-gap', height: 'row-gap' }
const POSITION = { width: 'x', height: 'y' } as const

const isRow = ({ style }: LayoutBox) => style.get('flex-direction').startsWith('row')
const wraps = ({ style }: LayoutBox) => style.get('flex-wrap') !== 'nowrap'

export const flex: Format = {
  widths(box, height) {
    const fills = (item: LayoutBox) =>
      isRow(box) && !wraps(box) && stretches(item, 'height', selfAlignment(item, 'align'))
    const widths = itemsInFlow(box).map((item) => {
      const wants = contribution(item, height, fills(item))
      return isRow(box) && !wraps(box) ? rowContribution(item, wants, height) : wants
    })
    const [mins, maxes] = [widths.map(({ min }) => min), widths.map(({ max }) => max)]
    if (!isRow(box)) return { min: most(mins), max: most(maxes) }
    const gaps = box.style.pixels('column-gap') * Math.max(0, widths.length - 1)
    return { min: wraps(box) ? most(mins) : sum(mins) + gaps, max: sum(maxes) + gaps }
  },

  lay(box, space, height) {
    const { style } = box
    const [main, cross]: Axis[] = isRow(box) ? ['width', 'height'] : ['height', 'width']
    const inner = { width: space.width, height }
    const [mainGap, crossGap] = [main, cross].map((axis) => style.pixels(GAPS[axis], space[axis]))
    const items = itemsInFlow(box).map((item) => flexItem(item, main, space, !wraps(box)))
    const lines = breakLines(items, (wraps(box) ? inner[main] : undefined) ?? Infinity, mainGap)
    const spanOf = (line: FlexItem[]) => sum(line.map((item) => item.size + item.box.margin[main] + mainGap)) - mainGap
    const mainSize = inner[main] ?? most(lines.map(spanOf))
    for (const line of lines) resolveSizes(line, mainSize - mainGap * (line.length - 1))

    const isWhole = !wraps(box) && inner[cross] !== undefined
    const thickness = lines.map((line) => (isWhole ? inner[cross]! : thicknessOf(line, main, space)))
    const used = Math.max(0, sum(thickness) + crossGap * (lines.length - 1))
    const crossSize = inner[cross] ?? used
    const alignment = style.get('align-content')
    const extra = /normal|stretch/.test(alignment) ? Math.max(0, crossSize - used) / lines.length : 0
    const { start, between } = distribute(alignment, crossSize - used, lines.length)
    let at = start
    for (const [index, line] of lines.entries()) {
      const size = thickness[index] + extra
      const from = style.get('flex-wrap') === 'wrap-reverse' ? crossSize - at - size : at
      for (const item of line) sizeItem(item, main, space, size)
      placeAcross(line, cross, box.inset(ENDS[cross][0]) + from, size)
      placeAlong(box, line, main, { size: mainSize, free: mainSize - spanOf(line), gap: mainGap })
      at += size + crossGap + between
    }

    const contentHeight = isRow(box) ? crossSize : mainSize
    takeBaseline(box, lines[0]?.at(isReversed(box) ? -1 : 0)?.box)
    restItems(box, space.width, contentHeight, (item) => {
      const packed = fractionOf(style.get('justify-content'))
      const along = [isReversed(box) ? 1 - packed : packed, fractionOf(selfAlignment(item, 'align'))]
      return isRow(box) ? along : along.reverse()
    })
    return contentHeight
  },
}

const isReversed = ({ style }: LayoutBox) => style.get('flex-direction').endsWith('reverse')

function breakLines(items: FlexItem[], room: number, gap: number) {
  const lines: FlexItem[][] = []
  let used = 0
  for (const item of items) {
    const size = item.size + item.margins
    if (lines.length === 0 || used + size > room + 0.01) {
      lines.push([])
      used = 0
    }
    lines.at(-1)!.push(item)
    used += size + gap
  }
  return lines
}

function thicknessOf(line: FlexItem[], main: Axis, space: Space) {
  if (main === 'height') return most(line.map(({ box }) => widthIn(box, space, false) + box.margin.width))
  return most(line.map(({ box, size }) => box.measure(space, size).height + box.margin.height))
}

function sizeItem({ box, size }: FlexItem, main: Axis, space: Space, thickness: number) {
  const cross = main === 'width' ? 'height' : 'width'
  const fills = stretches(box, cross, selfAlignment(box, 'align'))
  const stretched = fills ? clamp(box, cross, thickness - box.margin[cross], space) : undefined
  if (main === 'width') return box.lay(space, size, stretched)
  const isDefinite =
    space.height !== undefined ||
    typeof box.style.length(box.style.get('flex-basis') === 'auto' ? 'height' : 'flex-basis') === 'number'
  box.lay(space, stretched ?? widthIn(box, space, false, thickness, size), size, isDefinite)
}

function placeAcross(line: FlexItem[], cross: Axis, from: number, thickness: number) {
  const isOnBaseline = (box: LayoutBox) => cross === 'height' && selfAlignment(box, 'align').endsWith('baseline')
  const ascentOf = (box: LayoutBox) => box.baselines?.first ?? box.height
  const baseline = most(line.map(({ box }) => (isOnBaseline(box) ? box.margin.top + ascentOf(box) : 0)))
  for (const { box } of line) {
    const offset = offsetWithin(box, cross, thickness, fractionOf(selfAlignment(box, 'align')))
    box[POSITION[cross]] = from + (isOnBaseline(box) ? baseline - ascentOf(box) : offset)
  }
}

function placeAlong(container: LayoutBox, line: FlexItem[], main: Axis, room: Record<'size' | 'free' | 'gap', number>) {
  const reversed = isReversed(container)
  const [before, after] = reversed ? ENDS[main].toReversed() : ENDS[main]
  const autos = sum(line.flatMap(({ box }) => [+hasAutoMargin(box, before), +hasAutoMargin(box, after)]))
  const share = autos > 0 && room.free > 0 ? room.free / autos : 0
  const { start, between } = distribute(container.style.get('justify-content'), share ? 0 : room.free, line.length)
  let at = start
  for (const { box, size } of line) {
    at += hasAutoMargin(box, before) ? share : box.margin[before]
    box[POSITION[main]] = container.inset(ENDS[main][0]) + (reversed ? room.size - at - size : at)
    at += size + (hasAutoMargin(box, after) ? share : box.margin[after]) + room.gap + between
  }
}
