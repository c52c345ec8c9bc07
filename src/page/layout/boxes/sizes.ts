import { resolve } from '../css/lengths.ts'
import type { Style } from '../style/style.ts'
import type { LayoutBox, Space, Widths } from './box.ts'

export type Axis = 'width' | 'height'

/** The four sides, and their sums along each axis. */
export type Edges = Readonly<Record<'top' | 'right' | 'bottom' | 'left' | Axis, number>>

export const NO_EDGES: Edges = { top: 0, right: 0, bottom: 0, left: 0, width: 0, height: 0 }
export const ENDS = { width: ['left', 'right'], height: ['top', 'bottom'] } as const
const LIMITS = { width: ['min-width', 'max-width'], height: ['min-height', 'max-height'] } as const
const NAMES = Object.fromEntries(
  ['margin-*', 'padding-*', 'border-*-width', 'border-*-style'].map((pattern) => [
    pattern,
    ['top', 'right', 'bottom', 'left'].map((side) => pattern.replace('*', side)),
  ]),
)

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0)
export const most = (values: number[]) => values.reduce((largest, value) => Math.max(largest, value), 0)

function edges([top, right, bottom, left]: number[]): Edges {
  return { top, right, bottom, left, width: left + right, height: top + bottom }
}

type AllEdges = Record<'margin' | 'border' | 'padding', Edges>

export const edgesOf = (style: Style, base: number): AllEdges => style.derived(fixedEdges) ?? measureEdges(style, base)

/** Undefined if any of them is a percentage. */
function fixedEdges(style: Style) {
  const varies = [...NAMES['margin-*'], ...NAMES['padding-*']].some((name) => typeof style.length(name) === 'function')
  return varies ? undefined : measureEdges(style, 0)
}

function measureEdges(style: Style, base: number): AllEdges {
  const borderOf = (name: string, side: number) => {
    const line = style.get(NAMES['border-*-style'][side])
    const width = line === 'none' || line === 'hidden' ? 0 : style.pixels(name)
    // Chromium snaps a border to whole pixels.
    return width > 0 ? Math.max(1, Math.floor(width)) : 0
  }
  return {
    margin: edges(NAMES['margin-*'].map((name) => style.pixels(name, base))),
    border: edges(NAMES['border-*-width'].map(borderOf)),
    padding: edges(NAMES['padding-*'].map((name) => style.pixels(name, base))),
  }
}

export const hasAutoMargin = ({ style }: LayoutBox, side: string) => style.get(`margin-${side}`) === 'auto'

const sizingEdges = (box: LayoutBox, axis: Axis) => (box.style.get('box-sizing') === 'border-box' ? 0 : box.inset(axis))

/** The border-box size that a property such as `max-width` asks for. Edges must have been resolved. */
export function specified(box: LayoutBox, axis: Axis, name: string, base: number | undefined): number | undefined {
  const length = box.style.length(name)
  if (typeof length !== 'string') {
    const size = resolve(length, base)
    return size === undefined ? undefined : Math.max(box.inset(axis), size + sizingEdges(box, axis))
  }
  if (length === 'auto' || length === 'none') return undefined
  const available = base === undefined ? undefined : base - box.margin[axis]
  if (!length.endsWith('content')) return available
  if (axis === 'height' || (length === 'fit-content' && available === undefined)) return undefined
  return fitContent(box, length === 'min-content' ? 0 : length === 'max-content' ? Infinity : available!)
}

export function fitContent(box: LayoutBox, available: number, height?: number): number {
  const { min, max } = box.widthsAt(height ?? specified(box, 'height', 'height', undefined))
  return Math.min(max + box.inset('width'), Math.max(min + box.inset('width'), available))
}

export function clamp(box: LayoutBox, axis: Axis, size: number, space: Partial<Space>): number {
  const [min, max] = LIMITS[axis]
  const largest = specified(box, axis, max, space[axis]) ?? Infinity
  return Math.max(box.inset(axis), specified(box, axis, min, space[axis]) ?? 0, Math.min(size, largest))
}

/** The size on one axis that its aspect ratio gives for a size on the other. */
export function byRatio(box: LayoutBox, axis: Axis, other: number): number | undefined {
  const written = box.style.get('aspect-ratio')
  const natural = written.includes('auto') ? box.shape.format.natural?.(box).ratio : undefined
  if (written === 'auto' && !natural) return undefined
  const [top, bottom = 1] = written.match(/[\d.]+/g)?.map(Number) ?? []
  const ratio = natural ?? top / bottom
  if (!(ratio > 0 && ratio < Infinity)) return undefined
  const around = (along: Axis) => (natural ? box.inset(along) : sizingEdges(box, along))
  return axis === 'width'
    ? (other - around('height')) * ratio + around('width')
    : (other - around('width')) / ratio + around('height')
}

/** The height that it has whatever its content, if any. */
export function preferredHeight(box: LayoutBox, space: Space, width: number): number | undefined {
  const height = specified(box, 'height', 'height', space.height) ?? byRatio(box, 'height', width)
  return height === undefined ? undefined : clamp(box, 'height', height, space)
}

/** The width that it has whatever its content and the room for it, if any. */
export function preferredWidth(box: LayoutBox, space: Partial<Space>, forcedHeight?: number): number | undefined {
  const width = specified(box, 'width', 'width', space.width)
  if (width !== undefined) return width
  const height = forcedHeight ?? specified(box, 'height', 'height', space.height)
  if (height !== undefined) return byRatio(box, 'width', clamp(box, 'height', height, space))
  return naturalWidth(box, space)
}

/** A picture's own width, as the limits on its height leave it. */
export function naturalWidth(box: LayoutBox, space: Partial<Space>): number | undefined {
  const natural = box.shape.format.natural?.(box)
  if (!natural?.ratio || natural.height === undefined) return undefined
  return byRatio(box, 'width', clamp(box, 'height', natural.height + box.inset('height'), space))
}

/** Its border-box width, given room for its margin box. `fills` is whether an `auto` width takes all of that. */
export function widthIn(box: LayoutBox, space: Space, fills: boolean, room = space.width, height?: number): number {
  const available = room - box.resolveEdges(space.width).margin.width
  const natural = box.shape.format.natural?.(box)
  const stretches = natural ? natural.width === undefined : fills
  const width =
    preferredWidth(box, space, height) ??
    (stretches ? available : fitContent(box, available, height ?? specified(box, 'height', 'height', space.height)))
  return clamp(box, 'width', width, space)
}

/** What its margin box adds to the intrinsic widths of its container. */
export function contribution(box: LayoutBox, containerHeight?: number, isStretched = false): Widths {
  const { margin, padding } = box
  box.resolveEdges(0)
  const known = { height: containerHeight }
  const height =
    isStretched && containerHeight !== undefined
      ? containerHeight - box.margin.height
      : specified(box, 'height', 'height', containerHeight)
  const preferred = preferredWidth(box, known, height)
  const outer = (content: 'min' | 'max') =>
    clamp(box, 'width', preferred ?? box.widthsAt(height)[content] + box.inset('width'), known) + box.margin.width
  // A replaced element with a percentage for a width can be squeezed to nothing.
  const isSqueezable =
    box.shape.format.natural && `${box.style.get('width')}${box.style.get('max-width')}`.includes('%')
  const widths = { min: isSqueezable ? box.margin.width : outer('min'), max: outer('max') }
  box.margin = margin
  box.padding = padding
  return widths
}

const hasOverflow = (style: Style) => style.get('overflow-x') !== 'visible' || style.get('overflow-y') !== 'visible'
export const clips = ({ style }: LayoutBox) => style.derived(hasOverflow)

export function isFloating({ style, isOutOfFlow }: LayoutBox): boolean {
  return !isOutOfFlow && style.get('float') !== 'none'
}
