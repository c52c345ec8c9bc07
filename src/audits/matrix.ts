import { show } from '../text/wording.ts'
import { matrixTable, printable } from './matrix-table.ts'

type Id = string | number

export type Axes = Record<string, readonly Id[]>
export type Cell<A extends Axes> = { [K in keyof A]: A[K][number] }

export interface MatrixOptions<A extends Axes> {
  /** Every value of each axis, written out in the test. */
  axes: A
  /** The values that the game has. One that its axis does not list is a problem. */
  found?: { [K in keyof NoInfer<A>]?: Iterable<Id> }
  /** Called for one cell at a time, in order, with the last axis changing fastest. */
  classify: (cell: Cell<A>) => string | Promise<string>
  expected: string
  /** Accepted exceptions. `reason` names the work-list item that will mend it. */
  known?: readonly { where: Partial<Cell<NoInfer<A>>>; is: string; reason: string }[]
}

export interface MatrixAudit<A extends Axes> {
  problems: string[]
  cells: { cell: Cell<A>; is: string; reason?: string }[]
  table: string
}

/**
 * Classifies every combination. Its problems: an outcome that is neither expected nor known, a `known` entry that no
 * longer matches, and a value that the game has (`found`) but no axis lists.
 */
export async function auditMatrix<const A extends Axes>(options: MatrixOptions<A>): Promise<MatrixAudit<A>> {
  validate(options)
  const { axes, found = {}, classify, expected, known = [] } = options
  const problems = unlisted(axes, found)

  const cells: MatrixAudit<A>['cells'] = []
  const used = new Set<unknown>()
  for (const cell of combinations(axes)) {
    const is = await outcomeOf(cell, classify)
    const excuses = is === expected ? [] : known.filter((entry) => entry.is === is && covers(entry.where, cell))
    for (const entry of excuses) used.add(entry)
    cells.push(excuses.length > 0 ? { cell, is, reason: excuses[0].reason } : { cell, is })
    if (is !== expected && excuses.length === 0)
      problems.push(`${nameOf(cell)}: ${printable(is)}, not ${printable(expected)}`)
  }

  for (const entry of known) {
    const covered = cells.filter(({ cell }) => covers(entry.where, cell))
    const title = `known entry ${nameOf(entry.where) || 'for every cell'} (${printable(entry.is)}: ${printable(entry.reason)})`
    if (covered.length === 0) problems.push(`${title} no longer matches: the axes have no such cell`)
    else if (!used.has(entry)) {
      const outcomes = new Set(covered.map(({ is }) => printable(is)))
      problems.push(`${title} no longer matches: it is now ${[...outcomes].join(' or ')}`)
    }
  }
  return { problems, cells, table: matrixTable(axes, cells, expected) }
}

function validate<A extends Axes>({ axes, found, classify, expected, known = [] }: MatrixOptions<A>): void {
  const names = Object.keys(axes ?? {})
  if (names.length === 0) throw new Error('auditMatrix was given no axes, so it would check nothing')
  for (const name of names) {
    const values: readonly Id[] = axes[name]
    if (!Array.isArray(values))
      throw new TypeError(`auditMatrix needs a list for the axis "${name}", not ${show(values)}`)
    if (values.length === 0) throw new Error(`auditMatrix would check nothing: the axis "${name}" has no values`)
    const twice = values.find((value, i) => values.indexOf(value) !== i)
    if (twice !== undefined) throw new Error(`auditMatrix's axis "${name}" lists ${show(twice)} twice`)
  }
  const stray = Object.keys(found ?? {}).find((name) => !names.includes(name))
  if (stray !== undefined)
    throw new Error(`auditMatrix's \`found\` names "${stray}", but the axes are ${names.join(', ')}`)
  if (typeof classify !== 'function')
    throw new TypeError(`auditMatrix needs a function as \`classify\`, not ${show(classify)}`)
  if (typeof expected !== 'string')
    throw new TypeError(`auditMatrix needs a string as \`expected\`, not ${show(expected)}`)
  for (const [i, entry] of known.entries()) {
    if (!entry?.where || typeof entry.reason !== 'string' || entry.reason.trim() === '') {
      throw new TypeError(
        `auditMatrix's \`known[${i}]\` needs a \`where\`, and a \`reason\` that names the work that will mend it`,
      )
    }
  }
}

function unlisted(axes: Axes, found: Record<string, Iterable<Id> | undefined>): string[] {
  return Object.entries(found).flatMap(([name, values]) =>
    [...new Set(values)]
      .filter((value) => !axes[name].includes(value))
      .map((value) => `${nameOf({ [name]: value })}: the game has it, but the axis does not list it`),
  )
}

function combinations<A extends Axes>(axes: A): Cell<A>[] {
  let cells: Record<string, Id>[] = [{}]
  for (const [name, values] of Object.entries(axes)) {
    cells = cells.flatMap((cell) => values.map((value) => ({ ...cell, [name]: value })))
  }
  return cells as Cell<A>[]
}

async function outcomeOf<A extends Axes>(cell: Cell<A>, classify: MatrixOptions<A>['classify']): Promise<string> {
  let outcome: unknown
  try {
    outcome = await classify({ ...cell })
  } catch (cause) {
    throw new Error(
      `auditMatrix could not classify ${nameOf(cell)}: ${(cause as Error | undefined)?.message ?? show(cause)}`,
      { cause },
    )
  }
  if (typeof outcome !== 'string')
    throw new TypeError(`auditMatrix's \`classify\` gave ${show(outcome)} for ${nameOf(cell)}, not a string`)
  return outcome
}

function covers(where: Record<string, Id | undefined>, cell: Record<string, Id>): boolean {
  return Object.entries(where).every(([name, value]) => value === undefined || cell[name] === value)
}

function nameOf(cell: Record<string, Id | undefined>): string {
  return Object.entries(cell)
    .map(([name, value]) => printable(`${name}=${value}`))
    .join(', ')
}
