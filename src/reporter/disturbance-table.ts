import type { Disturbance } from '../disturb/disturbance.ts'
import type { Sweep } from '../sweep/sweep.ts'
import type { SweptRun } from '../sweep/swept-run.ts'
import { plain, type Colors } from './lines.ts'

const LONGEST_NAME = 32
const GAP = 3
const NOT_PLAYED = 'not played'
/** The table is cut into parts that fit a terminal. */
const WIDEST = 110

interface Column {
  title: string
  width: number
  runs: SweptRun[]
}

/** How many runs passed: a row for each disturbance, and a column for each playthrough. */
export function disturbanceTable(c: Colors, { disturbances, playthroughs }: Sweep): string[] {
  if (disturbances.length === 0) return []
  const rows: (Disturbance | undefined)[] = [undefined, ...disturbances]
  const labelOf = (row: Disturbance | undefined) => row ?? 'undisturbed'
  const labelWidth = Math.max(...rows.map((row) => labelOf(row).length)) + GAP
  const columns = playthroughs.map(({ name, runs }): Column => {
    const title = shortened(plain(name))
    const cells = rows.map((row) => cellOf(runsUnder(runs, row)))
    return { title, runs, width: Math.max(...[title, ...cells].map(({ length }) => length)) + GAP }
  })

  function cell({ runs, width }: Column, row: Disturbance | undefined) {
    const text = cellOf(runsUnder(runs, row))
    const paint = { '✓': c.green, '✗': c.red, '?': c.yellow }[text[0]] ?? c.dim
    return paint(text) + ' '.repeat(width - text.length)
  }
  const line = (label: string, cells: string[]) => ` ${label.padEnd(labelWidth)}${cells.join('')}`.trimEnd()
  return partsOf(columns, WIDEST - labelWidth).flatMap((part) => {
    const titles = part.map(({ title, width }) => title.padEnd(width))
    const cellsOf = (row: Disturbance | undefined) => part.map((column) => cell(column, row))
    return ['', c.bold(line('', titles)), ...rows.map((row) => line(labelOf(row), cellsOf(row)))]
  })
}

/** Names that begin alike differ at their ends. */
function shortened(name: string): string {
  const letters = Array.from(name)
  if (letters.length <= LONGEST_NAME) return name
  return [...letters.slice(0, LONGEST_NAME / 2), '…', ...letters.slice(1 - LONGEST_NAME / 2)].join('')
}

const runsUnder = (runs: SweptRun[], row: Disturbance | undefined) => runs.filter((run) => run.disturbance === row)

function cellOf(runs: SweptRun[]): string {
  if (runs.length === 0) return NOT_PLAYED
  const failed = runs.filter((run) => run.failure).length
  const excused = runs.filter((run) => run.excuse).length
  const mark = failed > 0 ? '✗' : excused > 0 ? '?' : '✓'
  return `${mark} ${runs.length - failed - excused}/${runs.length}${excused > 0 ? `, ${excused} undecided` : ''}`
}

function partsOf(columns: Column[], room: number): Column[][] {
  const parts: Column[][] = []
  let left = 0
  for (const column of columns) {
    if (column.width > left) {
      parts.push([])
      left = room
    }
    parts.at(-1)!.push(column)
    left -= column.width
  }
  return parts
}
