import type { Style } from '../style/style.ts'
import { fractionOf } from './alignment.ts'
import type { Item, LayoutBox, Space, Widths } from './box.ts'
import type { Floats } from './floats.ts'
import { nextLine, piecesOf, type Piece } from './pieces.ts'
import { isQuirky } from '../style/rules.ts'
import { clips, contribution, most, widthIn } from './sizes.ts'
import { metricsOf } from './text.ts'

/** How far something reaches from a line's baseline. */
interface Reach {
  above: number
  below: number
}

const X_HEIGHT = 0.52

export const shrinksToFit = ({ style }: LayoutBox) => style.tag === 'button' || style.get('display').endsWith('table')

export function lineWidths(container: LayoutBox, items: Item[], height: number | undefined): Widths {
  const widest = (size: keyof Widths, room: number) => {
    const pieces = piecesOf(items, container.style, 0, (atom) => contribution(atom, height)[size])
    const widths: number[] = []
    for (let from = 0; from < pieces.length;) {
      const { line, width } = nextLine(pieces, from, room)
      widths.push(width)
      from += line.length
    }
    return most(widths)
  }
  return { min: widest('min', 0), max: widest('max', Infinity) }
}

/** Lays inline content out in lines from `top`, in the container's border box. Returns where they end. */
export function layLines(container: LayoutBox, items: Item[], space: Space, top: number, floats: Floats): number {
  const pieces = piecesOf(items, container.style, space.width, (atom) => {
    atom.lay(space, widthIn(atom, space, false))
    return atom.width + atom.margin.width
  })
  const fraction = fractionOf(container.style.get('text-align'))
  const open: LayoutBox[] = []
  let y = top
  for (let from = 0; from < pieces.length;) {
    let room = floats.roomAt(y)
    let { line, width } = nextLine(pieces, from, room.width)
    if (width > room.width && room.width < space.width) {
      room = floats.roomAt((y = floats.below('both', y)))
      ;({ line, width } = nextLine(pieces, from, room.width))
    }
    from += line.length
    const { above, below } = reachOf(line, container.style, open)
    const left = room.x + Math.max(0, room.width - width) * fraction
    placeLine(line, open, { left, start: room.x, top: y, baseline: y + above, bottom: y + above + below })
    container.extent.width = Math.max(container.extent.width, width)
    if (line.some(({ kind }) => kind === 'word')) container.lines.push({ x: left, y, width, height: above + below })
    if (above + below > 0) container.baselines = { first: container.baselines?.first ?? y + above, last: y + above }
    y += above + below
  }
  return y
}

function atomReach(atom: LayoutBox): Reach {
  const height = atom.height + atom.margin.height
  const alignment = atom.style.get('vertical-align')
  const parent = atom.parent!.style
  const hasBaseline = atom.baselines && (!clips(atom) || !/block/.test(atom.style.get('display')) || shrinksToFit(atom))
  let above = (hasBaseline ? atom.margin.top + atom.baselines!.last : height) + atom.style.pixels('vertical-align')
  if (alignment === 'middle') above = height / 2 + (parent.fontSize * X_HEIGHT) / 2
  else if (alignment === 'text-top') above = metricsOf(parent).ascent
  else if (alignment === 'text-bottom') above = height - metricsOf(parent).descent
  return { above, below: height - above }
}

function reachOf(line: Piece[], container: Style, open: LayoutBox[]): Reach {
  const hasText = line.some(({ kind }) => kind === 'word' || kind === 'break')
  if (!hasText && !line.some(({ kind, width }) => kind === 'atom' || width > 0)) return { above: 0, below: 0 }
  const boxesOf = (wanted: string) => line.filter(({ kind }) => kind === wanted).map(({ box }) => box!)
  const atoms = boxesOf('atom')
  const pinned = atoms.filter(({ style }) => /^(top|bottom)$/.test(style.get('vertical-align')))
  // With no doctype, a line that has no text takes no height from its font.
  const hasStrut = hasText || !isQuirky(container.element.ownerDocument)
  const struts = hasStrut ? [container, ...[...open, ...boxesOf('open')].map(({ style }) => style)].map(metricsOf) : []
  const reaches = [...struts, ...atoms.filter((atom) => !pinned.includes(atom)).map(atomReach)]
  const furthest = (side: keyof Reach) => (reaches.length > 0 ? Math.max(...reaches.map((one) => one[side])) : 0)
  const reach = { above: furthest('above'), below: furthest('below') }
  for (const { style, height, margin } of pinned) {
    const lacking = Math.max(0, height + margin.height - reach.above - reach.below)
    reach[style.get('vertical-align') === 'top' ? 'below' : 'above'] += lacking
  }
  return reach
}

type Line = Record<'left' | 'start' | 'top' | 'baseline' | 'bottom', number>

/** `open` holds the inline boxes that have begun and not ended, and is carried from line to line. */
function placeLine(pieces: Piece[], open: LayoutBox[], line: Line) {
  let x = line.left
  const starts = open.map(() => x)
  for (const { kind, width, box } of pieces) {
    if (kind === 'open') {
      box!.fragments = []
      open.push(box!)
      starts.push(x + box!.margin.left)
    } else if (kind === 'close') addFragment(open.pop()!, starts.pop()!, x + width - box!.margin.right, line.baseline)
    else if (kind === 'atom') placeAtom(box!, x, line)
    else if (kind === 'out-of-flow') {
      const isInline = box!.style.get('display').startsWith('inline')
      const at = isInline ? { x, y: line.top } : { x: line.start, y: x > line.left ? line.bottom : line.top }
      box!.resting = { ...at, width: 0, height: 0, alongX: 0, alongY: 0 }
    }
    x += width
  }
  for (const [index, box] of open.entries()) addFragment(box, starts[index], x, line.baseline)
}

function placeAtom(atom: LayoutBox, x: number, line: Line) {
  const alignment = atom.style.get('vertical-align')
  const { above, below } = atomReach(atom)
  const top =
    alignment === 'top' ? line.top : alignment === 'bottom' ? line.bottom - above - below : line.baseline - above
  atom.x = x + atom.margin.left
  atom.y = top + atom.margin.top
}

function addFragment(box: LayoutBox, left: number, right: number, baseline: number) {
  const { ascent, descent } = metricsOf(box.style)
  const y = baseline - ascent - box.inset('top')
  const height = ascent + descent + box.inset('height')
  if (box.fragments.length === 0) Object.assign(box, { x: left, y, width: 0 })
  box.fragments.push({ x: left, y, width: right - left, height })
  const x = Math.min(box.x, left)
  Object.assign(box, { x, width: Math.max(box.x + box.width, right) - x, height: y + height - box.y })
}
