import { availableParallelism } from 'node:os'
import { parseArgs } from 'node:util'
import { colorsFor } from '../reporter/lines.ts'
import { progressLine, sweepLines } from '../reporter/sweep-lines.ts'
import { askedDisturbances } from '../session/node/asked-disturbances.ts'
import { sweep, type Sweep } from '../sweep/sweep.ts'
import { UsageError } from './command.ts'
import { checkReportName, INTERRUPTED, interruption, wholeNumber } from './long-run.ts'
import { claimOutput } from './output-file.ts'
import { CHOICES, CHOICES_HELP, setChoices } from './choices.ts'
import { isReport, reportOf } from './sweep-report.ts'

export const help = `Usage: playthrough sweep [files] [options]

Plays each playthrough once for every seed and frame rate, and again under each disturbance.
Exits with 1 if any run fails.

  --seeds LIST     such as 1..200 or 1,5,dawn (default: PLAYTHROUGH_SEED, or 1..20; with --disturb, the definition's)
${CHOICES_HELP}
  --verify         play each run twice, and name the first tick at which the two differ
  --bail [N]       stop after N failed runs (default 1)
  --workers N      processes to play on (default: one a core)
  --json FILE      also write every run's result there; it replaces only an earlier report
  -t NAME          only the playthroughs whose name matches this pattern
  --project NAME   playthrough (default) or playthrough-local
  --root DIR, --config FILE   as for vitest`

function parse(args: string[]) {
  const text = { type: 'string' } as const
  const withCounts = args.map((arg, index) =>
    arg === '--bail' && !/^\d+$/.test(args[index + 1] ?? '') ? '--bail=1' : arg,
  )
  const { values, positionals } = parseArgs({
    args: withCounts,
    allowPositionals: true,
    options: {
      ...CHOICES,
      seeds: text,
      bail: text,
      workers: text,
      json: text,
      project: text,
      root: text,
      config: text,
      testNamePattern: { ...text, short: 't' },
      verify: { type: 'boolean' },
    },
  })
  try {
    setChoices(values)
    checkReportName(values.json)
    const only = values.testNamePattern === undefined ? undefined : new RegExp(values.testNamePattern)
    return {
      ...values,
      only,
      disturbances: askedDisturbances(),
      filters: positionals,
      bail: wholeNumber('--bail', values.bail) ?? Infinity,
      workers: wholeNumber('--workers', values.workers) ?? availableParallelism(),
    }
  } catch (error) {
    throw new UsageError((error as Error).message)
  }
}

export async function run(args: string[]): Promise<number> {
  const { json, verify = false, project: name = 'playthrough', ...options } = parse(args)
  const report =
    json === undefined ? undefined : claimOutput(json, { flag: '--json', name: "a sweep's report", isOwn: isReport })
  if (options.disturbances.names.length === 0) process.env.PLAYTHROUGH_SEED ||= '1..20'

  const { openProject } = await import('../plugin/sweep/project.ts')
  const project = await openProject({ ...options, project: name })
  const signal = interruption()
  const { isTTY } = process.stdout
  const colors = colorsFor(isTTY)
  let tenth = 0
  const onProgress = (state: Sweep) => {
    const reached = Math.floor((10 * state.finished) / state.planned)
    if (isTTY) process.stdout.write(`\r${progressLine(colors, state)}`)
    else if (reached > tenth) console.log(progressLine(colors, state))
    tenth = reached
  }

  try {
    const result = await sweep(project, {
      ...options,
      verify,
      name: process.env.PLAYTHROUGH_NAME || undefined,
      hashes: Boolean(json),
      signal,
      onProgress,
    })
    const { aborted } = signal
    if (isTTY) console.log()
    console.log(sweepLines(colors, result, aborted ? 'interrupted' : '--bail').join('\n'))
    report?.write(reportOf(result, aborted))
    if (aborted) return INTERRUPTED
    return result.failed > 0 ? 1 : 0
  } finally {
    await project.close()
  }
}
