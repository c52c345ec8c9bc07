import type { Style } from '../style/style.ts'
import type { LayoutBox } from './box.ts'
import { MOST_TRACKS, type Template } from './grid-template.ts'
import { most } from './sizes.ts'

/** A run of tracks. */
export interface Span {
  from: number
  count: number
}

export interface Cell {
  box: LayoutBox
  column: Span
  row: Span
}

/** `from` is NaN where the item is to be placed automatically. */
function spanOf(style: Style, axis: 'row' | 'column', { tracks, lines }: Template): Span {
  const [start, end] = (['start', 'end'] as const).map((edge) => {
    const value = style.get(`grid-${axis}-${edge}`)
    const number = Math.min(MOST_TRACKS, Math.trunc(Number(value)) || Number.NaN)
    const numbered = number > 0 ? number - 1 : Math.max(0, tracks.length + 1 + number)
    const span = Math.min(MOST_TRACKS, Number(/^span\s+(\d+)/.exec(value)?.[1] ?? 0))
    return { line: lines.get(`${value}-${edge}`) ?? lines.get(value) ?? numbered, span }
  })
  const count = Math.abs(end.line - start.line) || start.span || end.span || 1
  if (Number.isNaN(start.line)) return { from: Math.max(0, end.line - count), count }
  return { from: end.line < start.line ? end.line : start.line, count }
}

/** Gives each item its cells: first those that say where they go, then the rest, in the direction of the flow. */
export function placeItems(items: LayoutBox[], style: Style, columns: Template, rows: Template): Cell[] {
  const flow = style.get('grid-auto-flow')
  const [major, minor] = flow.includes('column') ? (['column', 'row'] as const) : (['row', 'column'] as const)
  const cells = items.map((box) => ({
    box,
    column: spanOf(box.style, 'column', columns),
    row: spanOf(box.style, 'row', rows),
  }))
  const explicit = (minor === 'column' ? columns : rows).tracks.length
  const breadth = most([explicit, ...cells.map((cell) => (cell[minor].from || 0) + cell[minor].count)])
  const taken = new Set<string>()
  const squaresOf = ({ column, row }: Cell) =>
    Array.from({ length: column.count * row.count }, (_, at) => {
      return `${column.from + (at % column.count)} ${row.from + Math.floor(at / column.count)}`
    })
  const isFree = (cell: Cell) => !squaresOf(cell).some((square) => taken.has(square))
  const rank = (cell: Cell) => (Number.isNaN(cell[major].from) ? 2 : Number.isNaN(cell[minor].from) ? 1 : 0)

  let cursor = { line: 0, along: 0 }
  for (const cell of cells.toSorted((a, b) => rank(a) - rank(b))) {
    const [line, along] = [cell[major], cell[minor]]
    if (rank(cell) === 1) for (along.from = 0; !isFree(cell);) along.from++
    else if (rank(cell) === 2) {
      if (flow.includes('dense')) cursor = { line: 0, along: 0 }
      const isPinned = !Number.isNaN(along.from)
      line.from = cursor.line + (along.from < cursor.along ? 1 : 0)
      if (!isPinned) along.from = cursor.along
      while (along.from + along.count > breadth || !isFree(cell)) {
        if (isPinned) line.from++
        else if (++along.from + along.count > breadth) [line.from, along.from] = [line.from + 1, 0]
      }
      cursor = { line: line.from, along: along.from }
    }
    for (const square of squaresOf(cell)) taken.add(square)
  }
  return cells
}
