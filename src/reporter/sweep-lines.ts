import { relative } from 'node:path'
import { BOOT } from '../beats/results.ts'
import { titleOf } from '../disturb/plans.ts'
import { show, some } from '../text/wording.ts'
import { groupFailures, type FailureGroup } from '../sweep/groups.ts'
import type { Sweep } from '../sweep/sweep.ts'
import type { SweptRun } from '../sweep/swept-run.ts'
import { disturbanceTable } from './disturbance-table.ts'
import { count, excuseLine, noticeLines, plain, type Colors } from './lines.ts'

const BAR = 30
const MOST_SEEDS = 12

export function progressLine(c: Colors, { finished, planned, failed }: Sweep): string {
  const full = Math.floor((BAR * finished) / planned)
  return ` ${'█'.repeat(full)}${c.dim('░'.repeat(BAR - full))} ${finished}/${planned}${failed > 0 ? c.red(`  ${failed} failed`) : ''}`
}

export function sweepLines(c: Colors, sweep: Sweep, stoppedBy?: string): string[] {
  const { planned, finished, failed, unswept } = sweep
  const verdict = `${finished - failed} of ${count(finished, 'run')} passed`
  return [
    ...sweep.playthroughs.flatMap(({ name, file, beats, runs }) =>
      runs.length === 0
        ? []
        : [
            '',
            ` ${c.bold(plain(name))}  ${c.dim(plain(relative(process.cwd(), file)))}`,
            ...table(
              c,
              [BOOT, ...beats],
              runs.filter((run) => !run.disturbance),
            ),
            ...noticeLines(
              c,
              runs.flatMap((run) => run.beats),
            ),
            ...excuseLines(c, runs),
            ...groupFailures(runs).flatMap((group) => groupLines(c, group)),
          ],
    ),
    ...disturbanceTable(c, sweep),
    '',
    ` ${(failed > 0 ? c.red : c.green)(verdict)}${finished < planned ? c.yellow(`; ${planned - finished} more not played (${stoppedBy})`) : ''}`,
    ...(unswept > 0
      ? [c.dim(` ${count(unswept, 'ordinary test')} in these files did not run: a sweep plays only playthroughs.`)]
      : []),
  ]
}

function table(c: Colors, names: string[], runs: SweptRun[]): string[] {
  const width = Math.max(...names.map((name) => plain(name).length))
  const row = (name: string, ...cells: string[]) => name.padEnd(width) + cells.map((cell) => cell.padStart(11)).join('')
  const rows = names.map((name, index) => {
    const reached = runs.flatMap((run) => run.beats[index] ?? [])
    const times = reached
      .filter(({ failure }) => !failure)
      .map(({ from, to }) => to - from)
      .sort((a, b) => a - b)
    if (reached.length === 0) return c.dim(` ↓ ${row(plain(name), '0/0')}`)
    // Rounded down, so that one failure in many never shows as 100%.
    const rate = `${Math.floor((100 * times.length) / reached.length)}%`
    const spans =
      times.length > 0 ? [times[times.length >> 1], times.at(-1)!].map((time) => `${time.toFixed(1)} s`) : []
    const bypasses = [...new Set(reached.flatMap((result) => result.bypasses))]
    const mark = times.length === reached.length ? c.green('✓') : c.red('✗')
    return ` ${mark} ${row(plain(name), `${times.length}/${reached.length}`, rate, ...spans)}${bypasses.length > 0 ? c.yellow(`  [${bypasses.join(', ')}]`) : ''}`
  })
  return [c.dim(`   ${row('beat', 'passed', 'rate', 'median', 'longest')}`), ...rows]
}

function excuseLines(c: Colors, runs: SweptRun[]): string[] {
  const lines = runs.flatMap(({ disturbance: name, beat, excuse }) =>
    name && excuse ? excuseLine(c, `${titleOf({ name, beat })}: ${excuse}`) : [],
  )
  return [...new Set(lines)]
}

function groupLines(c: Colors, { runs, shortest }: FailureGroup): string[] {
  const { beat, message, place } = shortest.failure!
  const distinct = (values: unknown[]) => [...new Set(values)].map(String)
  const seeds = distinct(runs.map(({ seed }) => seed))
  const builds = distinct(runs.flatMap(({ build }) => build ?? []))
  const struck = distinct(runs.flatMap((run) => (run.beat === undefined ? [] : show(run.beat))))
  const where = [
    ...(shortest.disturbance ? [shortest.disturbance + (struck.length > 0 ? ` in ${some(struck, 3)}` : '')] : []),
    `${seeds.length === 1 ? 'seed' : 'seeds'} ${seeds.slice(0, MOST_SEEDS).join(', ')}${seeds.length > MOST_SEEDS ? ` and ${seeds.length - MOST_SEEDS} more` : ''}`,
    `${distinct(runs.map(({ fps }) => fps)).join(', ')} fps`,
    ...(builds.length > 0 ? [`build ${builds.join(', ')}`] : []),
  ]
  return [
    '',
    ` ${c.red('✗')} ${plain(beat)}  ${c.dim(plain(`${count(runs.length, 'run')}: ${where.join('; ')}`))}`,
    ...message.split('\n').map((line, index) => `   ${(index === 0 ? c.red : c.dim)(plain(line))}`),
    ...(place ? [`   ${c.cyan(plain(relative(process.cwd(), place)))}`] : []),
    `   ${c.dim('repeat')}  ${plain(shortest.repeat)}`,
  ]
}
