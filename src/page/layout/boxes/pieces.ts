import type { Style } from '../style/style.ts'
import type { Item, LayoutBox } from './box.ts'
import { isFloating } from './sizes.ts'
import { fontOfStyle, textWidth } from './text.ts'

/** The smallest part of a line. `open` and `close` are the ends of an inline box. */
export interface Piece {
  kind: 'word' | 'space' | 'break' | 'open' | 'close' | 'atom' | 'out-of-flow'
  width: number
  /** Whether a line may end before it. */
  mayBreak: boolean
  box?: LayoutBox
}

/** A word ends at a space or after a hyphen, and each ideograph is a word. */
const WORDS = /\n|[ \t\r\f]+|[\u2e80-\ud7af]|[^ \t\r\f\n\u2e80-\ud7af-]+-*|-+/g

/** Flattens inline content, collapsing white space. `widthOf` gives the margin-box width of an atom. */
export function piecesOf(items: Item[], container: Style, base: number, widthOf: (atom: LayoutBox) => number): Piece[] {
  const pieces: Piece[] = []
  let afterSpace = true
  let breakable = false

  function add(kind: Piece['kind'], width: number, box?: LayoutBox) {
    const takesBreak = kind === 'word' || kind === 'atom' || kind === 'open'
    pieces.push({ kind, width, box, mayBreak: takesBreak && breakable })
    if (takesBreak) breakable = false
    if (kind !== 'open' && kind !== 'close' && kind !== 'out-of-flow') afterSpace = kind === 'space' || kind === 'break'
  }

  function addText(written: string, style: Style) {
    const mode = style.get('white-space')
    const [keepsLines, keepsSpaces] = [/^pre|break-spaces/.test(mode), /^(pre|pre-wrap|break-spaces)$/.test(mode)]
    const font = fontOfStyle(style)
    const spacing = style.sourceOf('letter-spacing').pixels('letter-spacing')
    const measure = (text: string) => textWidth(text, font) + spacing * text.length
    const text = style.get('text-transform') === 'uppercase' ? written.toUpperCase() : written
    for (const word of text.match(WORDS) ?? []) {
      const isSpace = /^[ \t\r\f\n]/.test(word)
      if (word === '\n' && keepsLines) add('break', 0)
      else if (!isSpace || keepsSpaces) add('word', measure(word))
      else if (!afterSpace) add('space', measure(' '))
      if (isSpace || /[-\u2e80-\ud7af]$/.test(word)) breakable ||= wraps(style)
    }
  }

  function addAll(list: Item[], style: Style) {
    for (const item of list) {
      if (typeof item === 'string') addText(item, style)
      else if (item.isOutOfFlow) add('out-of-flow', 0, item)
      else if (item.shape.level === 'inline') {
        const { margin } = item.resolveEdges(base)
        add('open', margin.left + item.inset('left'), item)
        addAll(item.shape.items, item.style)
        add('close', margin.right + item.inset('right'), item)
        if (item.style.tag === 'br') add('break', 0)
      } else if (!isFloating(item)) {
        breakable ||= wraps(style)
        add('atom', widthOf(item), item)
        breakable = wraps(style)
      }
    }
  }

  addAll(items, container)
  return pieces
}

const wraps = (style: Style) => !/^(nowrap|pre)$/.test(style.get('white-space'))

/** Sums of fractions must still fit the width that they were measured to need. */
const SLACK = 0.01

/** The pieces of the line that begins at `from`, with the space at its end taken out of its width. */
export function nextLine(pieces: Piece[], from: number, room: number): { line: Piece[]; width: number } {
  let end = from
  let lastChance = from
  for (let used = 0; end < pieces.length; end++) {
    const piece = pieces[end]
    if (piece.mayBreak && used > 0) lastChance = end
    used += piece.width
    if (piece.kind !== 'space' && used > room + SLACK && lastChance > from) {
      end = lastChance
      break
    }
    if (piece.kind === 'break') {
      end++
      break
    }
  }
  const line = pieces.slice(from, end)
  const last = line.findLastIndex(({ kind }) => kind === 'word' || kind === 'atom')
  let width = 0
  for (const [index, piece] of line.entries()) {
    if (piece.kind === 'space' && index > last) line[index] = { ...piece, width: 0 }
    width += line[index].width
  }
  return { line, width }
}
