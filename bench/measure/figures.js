export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

export const rounded = (value) => Number(value.toPrecision(3)).toLocaleString('en-US')

/** The median, and the least and the most if there are several. */
export function spread(values, unit = 1) {
  const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)].map((one) =>
    rounded(one / unit),
  )
  return values.length > 1 ? `${middle} (${least}–${most})` : middle
}

export const megabytes = (bytes) => (Number.isFinite(bytes) ? String(Math.round(bytes / 2 ** 20)) : 'not measured')

/** Takes each way in turn, `rounds` times over, so that a machine that slows down slows them all. */
export async function sideBySide(rounds, ways) {
  const results = Object.fromEntries(Object.keys(ways).map((name) => [name, []]))
  for (let round = 0; round < rounds; round++) {
    for (const [name, take] of Object.entries(ways)) results[name].push(await take())
  }
  return results
}

/** The ratio within each round. */
export const ratios = (ours, theirs, read) => ours.map((one, round) => read(one) / read(theirs[round % theirs.length]))

/** A row of the last table. `goal` is `{ most }` or `{ least }`, or nothing for a figure that has no target. */
export function verdict(figure, values, { most, least } = {}) {
  const value = median(values)
  const target = most ? `at most ${most}` : least ? `at least ${least}` : ''
  const holds = most ? value <= most : value >= least
  return { Figure: figure, Measured: spread(values), Target: target, Holds: target && (holds ? 'yes' : '**no**') }
}

/** Prints a Markdown table, as docs/speed.md has them. */
export function printTable(title, rows) {
  const names = Object.keys(rows[0])
  const widths = names.map((name) => Math.max(name.length, ...rows.map((row) => String(row[name]).length)))
  const line = (cells) => `| ${cells.map((cell, at) => String(cell).padEnd(widths[at])).join(' | ')} |`
  const rule = widths.map((width) => '-'.repeat(width))
  console.log([`\n${title}\n`, ...[names, rule, ...rows.map(Object.values)].map(line)].join('\n'))
}
