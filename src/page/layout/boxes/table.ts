import { parseLength, resolve } from '../css/lengths.ts'
import { split } from '../css/syntax.ts'
import { takeBaseline } from './alignment.ts'
import type { Format, LayoutBox, Widths } from './box.ts'
import { contribution, most, sum } from './sizes.ts'

const MOST_COLUMNS = 1000

const boxesIn = (box: LayoutBox) => (box.shape.items as LayoutBox[]).filter((item) => !item.isOutOfFlow)
const isRow = ({ style }: LayoutBox) => style.get('display') === 'table-row'
const isGroup = ({ style }: LayoutBox) => /^table-(row|header|footer)-group$/.test(style.get('display'))
const spanOf = ({ style }: LayoutBox) =>
  Math.max(1, Math.min(MOST_COLUMNS, Number.parseInt(style.element.getAttribute('colspan') ?? '') || 1))

/** Each row as its cells. Cells that are in no row share one, and anything else has a row to itself. */
function rowsOf(box: LayoutBox): LayoutBox[][] {
  const items = boxesIn(box)
  if (items.length > 0 && items.every(({ style }) => style.get('display') === 'table-cell')) return [items]
  return items.flatMap((item) => (isGroup(item) ? rowsOf(item) : [isRow(item) ? boxesIn(item) : [item]]))
}

function spacingOf({ style }: LayoutBox) {
  const [x, y = x] = style.get('border-collapse') === 'collapse' ? ['0'] : split(style.get('border-spacing'))
  return [x, y].map((length) => resolve(parseLength(length, style), 0) ?? 0)
}

function columnsOf(rows: LayoutBox[][]): Widths[] {
  const columns: Widths[] = []
  for (const row of rows) {
    let index = 0
    for (const cell of row) {
      const [{ min, max }, span] = [contribution(cell), spanOf(cell)]
      for (const end = index + span; index < end; index++) {
        const column = (columns[index] ??= { min: 0, max: 0 })
        column.min = Math.max(column.min, min / span)
        column.max = Math.max(column.max, max / span)
      }
    }
  }
  return columns
}

/** Automatic table layout, without `rowspan`. */
export const table: Format = {
  widths(box) {
    const columns = columnsOf(rowsOf(box))
    const gaps = spacingOf(box)[0] * (columns.length + 1)
    return { min: sum(columns.map(({ min }) => min)) + gaps, max: sum(columns.map(({ max }) => max)) + gaps }
  },

  lay(box, space, height) {
    const rows = rowsOf(box)
    const columns = columnsOf(rows)
    const [gapX, gapY] = spacingOf(box)
    const room = space.width - gapX * (columns.length + 1)
    const [least, widest] = [sum(columns.map(({ min }) => min)), sum(columns.map(({ max }) => max))]
    const widths = columns.map(({ min, max }) => {
      if (room >= widest) return widest > 0 ? (max * room) / widest : room / columns.length
      return min + (room > least ? ((max - min) * (room - least)) / (widest - least) : 0)
    })
    const cellWidths = rows.map((row) => {
      const left = [...widths]
      return row.map((cell) => sum(left.splice(0, spanOf(cell))) + gapX * (spanOf(cell) - 1))
    })
    const heights = rows.map((row, at) =>
      most(row.map((cell, index) => cell.measure(space, cellWidths[at][index]).height)),
    )
    const used = sum(heights) + gapY * (rows.length + 1)
    const extra = Math.max(0, (height ?? 0) - used) / rows.length

    let y = box.inset('top') + gapY
    for (const [at, row] of rows.entries()) {
      let x = box.inset('left') + gapX
      for (const [index, cell] of row.entries()) {
        cell.lay(space, cellWidths[at][index], heights[at] + extra)
        Object.assign(cell, { x, y })
        x += cell.width + gapX
      }
      y += heights[at] + extra + gapY
    }
    takeBaseline(box, rows[0]?.[0])
    for (const part of boxesIn(box)) enclose(part, { x: box.inset('left') + gapX, width: space.width - 2 * gapX })
    return used
  },
}

/** Fits a row or a group of rows around its cells, whose places then become relative to it. */
function enclose(part: LayoutBox, across: { x: number; width: number }) {
  if (!isRow(part) && !isGroup(part)) return
  const inner = boxesIn(part)
  for (const each of inner) enclose(each, across)
  const y = inner[0]?.y ?? 0
  Object.assign(part, across, { y, height: most(inner.map((each) => each.y + each.height - y)) })
  for (const each of inner) Object.assign(each, { x: each.x - part.x, y: each.y - y })
}
