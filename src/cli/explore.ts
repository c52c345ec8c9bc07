import { availableParallelism } from 'node:os'
import { parseArgs } from 'node:util'
import type { Expedition } from '../explore/expedition.ts'
import { explore } from '../explore/explore.ts'
import { decode } from '../explore/token.ts'
import { traceMode } from '../plugin/trace-settings.ts'
import { exploreLines, progressLine, shareDone } from '../reporter/explore/lines.ts'
import { colorsFor } from '../reporter/lines.ts'
import { setChoices } from './choices.ts'
import { UsageError } from './command.ts'
import { isReport, reportOf, writePages } from './explore-report.ts'
import { checkReportName, INTERRUPTED, interruption, wholeNumber } from './long-run.ts'
import { claimOutput } from './output-file.ts'

const DEFAULT_BUDGET = '3600s'

export const help = `Usage: playthrough explore [files] [options]

Strays from each walkthrough, and reports errors, ways out of the world or through a wall, traps and soft locks.
Exits with 1 if it finds any, or if a walkthrough fails by itself.

  --budget TIME    game time for each playthrough, such as 600s or 90m (default ${DEFAULT_BUDGET})
  --seed N         picks the strays (default 1). The game's own seed is the definition's, or PLAYTHROUGH_SEED
  --workers N      processes to play on (default: one a core). The findings do not depend on it
  --json FILE      also write the findings there; it replaces only an earlier report
  -t NAME          only the playthroughs whose name matches this pattern
  --name NAME      only the playthrough that has just this name
  --repeat CODE    play one finding again, as its repeat command does
  --fps N, --build NAME, --content DIR   as for sweep
  --project NAME   playthrough (default) or playthrough-local
  --root DIR, --config FILE   as for vitest`

const SECONDS_IN: Record<string, number> = { s: 1, m: 60, h: 3600 }

function secondsOf(budget: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)([smh])?$/.exec(budget) ?? []
  const seconds = Number(amount) * SECONDS_IN[unit ?? 's']
  if (seconds > 0 && Number.isFinite(seconds)) return seconds
  throw new Error(`--budget takes a game time above 0, such as 600s or 90m, not ${JSON.stringify(budget)}.`)
}

function parse(args: string[]) {
  const text = { type: 'string' } as const
  const own = { budget: text, seed: text, workers: text, json: text, repeat: text }
  const chosen = { name: text, fps: text, build: text, content: text, project: text, root: text, config: text }
  const options = { ...own, ...chosen, testNamePattern: { ...text, short: 't' } }
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options })
  const { seed = '1', budget = DEFAULT_BUDGET, workers, repeat, testNamePattern, ...rest } = values
  try {
    setChoices(rest)
    checkReportName(rest.json)
    if (!/^\d{1,15}$/.test(seed)) throw new Error(`--seed takes one whole number, not ${JSON.stringify(seed)}.`)
    const token = repeat === undefined ? undefined : decode(repeat)
    if (repeat !== undefined && !token)
      throw new Error('--repeat takes the code that a finding printed, and this is not one. Was it cut short?')
    return {
      ...rest,
      filters: positionals,
      seed: String(Number(seed)),
      budget: secondsOf(budget),
      workers: wholeNumber('--workers', workers) ?? availableParallelism(),
      only: testNamePattern === undefined ? undefined : new RegExp(testNamePattern),
      repeat: token,
      traces: traceMode() !== 'off',
    }
  } catch (error) {
    throw new UsageError((error as Error).message)
  }
}

export async function run(args: string[]): Promise<number> {
  const { json, project: name = 'playthrough', ...options } = parse(args)
  const { budget, seed, repeat } = options
  const report =
    json === undefined
      ? undefined
      : claimOutput(json, { flag: '--json', name: "the explorer's report", isOwn: isReport })

  const { openProject } = await import('../plugin/sweep/project.ts')
  const project = await openProject({ ...options, project: name })
  const signal = interruption()
  const { isTTY } = process.stdout
  const colors = colorsFor(isTTY)
  let tenth = -1
  const onProgress = (expeditions: Expedition[]) => {
    if (repeat) return
    const reached = Math.floor(10 * shareDone(expeditions, budget))
    if (isTTY) process.stdout.write(`\r${progressLine(colors, expeditions, budget)}`)
    else if (reached > tenth) console.log(progressLine(colors, expeditions, budget))
    tenth = reached
  }

  try {
    const only = process.env.PLAYTHROUGH_NAME || undefined
    const expeditions = await explore(project, { ...options, name: only, signal, onProgress })
    const about = { seed, budget, isInterrupted: signal.aborted, isRepeat: repeat !== undefined }
    const written = writePages(expeditions, project.setting, about)
    if (isTTY) console.log()
    console.log(exploreLines(colors, expeditions, written, about).join('\n'))
    report?.write(reportOf(expeditions, written, about))
    if (signal.aborted) return INTERRUPTED
    return expeditions.some(({ findings, broken }) => findings.length > 0 || broken) ? 1 : 0
  } finally {
    await project.close()
  }
}
