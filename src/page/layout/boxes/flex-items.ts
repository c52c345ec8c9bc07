import { selfAlignment, stretches } from './alignment.ts'
import type { LayoutBox, Space, Widths } from './box.ts'
import { byRatio, clamp, clips, fitContent, naturalWidth, specified, sum, widthIn, type Axis } from './sizes.ts'

/** Sizes are of the border box, along the main axis. */
export interface FlexItem {
  box: LayoutBox
  basis: number
  size: number
  margins: number
  inset: number
  limit(size: number): number
}

export function flexItem(box: LayoutBox, main: Axis, space: Space, isOnlyLine: boolean): FlexItem {
  box.resolveEdges(space.width)
  const preferred = specified(box, main, main, space[main])
  const content = main === 'width' ? contentWidth(box, space, isOnlyLine) : contentHeight(box, space)
  const written = box.style.get('flex-basis') === 'auto' ? preferred : specified(box, main, 'flex-basis', space[main])
  const basis = written ?? content(Infinity)
  // An item does not shrink below its content, unless it says how far it may or it scrolls.
  const keepsContent = box.style.get(`min-${main}`) === 'auto' && !clips(box)
  let floor: number | undefined
  const limit = (size: number) => {
    const isRoomy = !keepsContent || size >= (preferred ?? (written === undefined ? basis : Infinity))
    return clamp(
      box,
      main,
      isRoomy ? size : Math.max(size, (floor ??= Math.min(preferred ?? Infinity, content(0)))),
      space,
    )
  }
  return { box, basis, size: limit(basis), margins: box.margin[main], inset: box.inset(main), limit }
}

/**
 * What an item adds to the width of a single row that fits its content. One that cannot grow or shrink from a fixed basis to
 * the size that it `wants` adds that basis: https://www.w3.org/TR/css-flexbox-1/#intrinsic-item-contributions
 */
export function rowContribution(box: LayoutBox, wants: Widths, height: number | undefined): Widths {
  if (typeof box.style.length('flex-basis') !== 'number') return wants
  const { margin, padding } = box
  const { basis, size, margins } = flexItem(box, 'width', { width: wants.max, height }, false)
  Object.assign(box, { margin, padding })
  const reached = (wanted: number) => {
    const factor = box.style.pixels(wanted > basis + margins ? 'flex-grow' : 'flex-shrink')
    return factor > 0 ? wanted : size + margins
  }
  return { min: reached(wants.min), max: reached(wants.max) }
}

function contentWidth(box: LayoutBox, space: Space, isOnlyLine: boolean) {
  const fills = isOnlyLine && space.height !== undefined && stretches(box, 'height', selfAlignment(box, 'align'))
  const height = fills ? space.height! - box.margin.height : specified(box, 'height', 'height', space.height)
  const byShape =
    height === undefined ? naturalWidth(box, space) : byRatio(box, 'width', clamp(box, 'height', height, space))
  return (room: number) => byShape ?? fitContent(box, room, height)
}

function contentHeight(box: LayoutBox, space: Space) {
  return () => {
    const fills = stretches(box, 'width', selfAlignment(box, 'align'))
    const width = fills ? clamp(box, 'width', space.width - box.margin.width, space) : widthIn(box, space, false)
    return byRatio(box, 'height', width) ?? box.measure(space, width, true).height
  }
}

/** Grows or shrinks the items of a line to fill `room`, freezing each that meets a limit (CSS Flexbox, 9.7). */
export function resolveSizes(line: FlexItem[], room: number): void {
  const grows = sum(line.map(({ size, margins }) => size + margins)) < room
  const factorOf = ({ box }: FlexItem) => box.style.pixels(grows ? 'flex-grow' : 'flex-shrink')
  let flexible = line.filter(
    (item) => factorOf(item) > 0 && (grows ? item.basis <= item.size : item.basis >= item.size),
  )
  while (flexible.length > 0) {
    for (const item of flexible) item.size = item.basis
    const free =
      (room - sum(line.map(({ size, margins }) => size + margins))) * Math.min(1, sum(flexible.map(factorOf)))
    const weights = flexible.map((item) => factorOf(item) * (grows ? 1 : item.basis - item.inset))
    const total = sum(weights)
    const violations = flexible.map((item, index) => {
      const wanted = item.basis + (total > 0 ? (free * weights[index]) / total : 0)
      item.size = item.limit(wanted)
      return item.size - wanted
    })
    const direction = Math.sign(sum(violations))
    flexible = direction ? flexible.filter((_, index) => Math.sign(violations[index]) !== direction) : []
  }
}
