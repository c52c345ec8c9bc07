import { unicodeEscape } from '../text/unicode-escape.ts'

type Id = string | number

interface Outcome {
  is: string
  reason?: string
}

/** Control characters from a game's data are shown, not sent to the terminal. */
export function printable(text: Id): string {
  return String(text).replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, unicodeEscape)
}

/**
 * The shortest axis runs across and the others down. `outcomes` are in the order of the axes, last axis fastest.
 * A known exception carries the number of its note, and a problem carries "!".
 */
export function matrixTable(
  axes: Record<string, readonly Id[]>,
  outcomes: (Outcome & { cell: Record<string, Id> })[],
  expected: string,
): string {
  const names = Object.keys(axes)
  const across =
    names.length > 1 ? names.reduce((best, name) => (axes[name].length <= axes[best].length ? name : best)) : undefined
  const down = names.filter((name) => name !== across)
  const notes = [...new Set(outcomes.flatMap(({ reason }) => reason ?? []))]
  const marked = ({ is, reason }: Outcome) =>
    is === expected ? is : reason === undefined ? `${is} !` : `${is} [${notes.indexOf(reason) + 1}]`

  const rows = new Map<string, Id[]>()
  for (const outcome of outcomes) {
    const heads = down.map((name) => outcome.cell[name])
    const key = JSON.stringify(heads)
    rows.set(key, [...(rows.get(key) ?? heads), marked(outcome)])
  }
  const header = [...down, ...(across === undefined ? ['is'] : axes[across].map((value) => `${across}=${value}`))]
  const grid = [header, ...rows.values()].map((row) => row.map(printable))
  const widths = header.map((_, column) => grid.reduce((widest, row) => Math.max(widest, row[column].length), 0))
  const lines = grid.map((row) =>
    row
      .map((text, column) => text.padEnd(widths[column]))
      .join('  ')
      .trimEnd(),
  )

  const good = outcomes.filter(({ is }) => is === expected).length
  const excused = outcomes.filter(({ reason }) => reason !== undefined).length
  return [
    ...lines,
    '',
    `${good} ${printable(expected)}, ${excused} known, ${outcomes.length - good - excused} unexpected`,
    ...notes.map((note, i) => `[${i + 1}] ${printable(note)}`),
  ].join('\n')
}
