import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { parseArgs } from 'node:util'
import { CHOICES, CHOICES_HELP, setChoices } from './choices.ts'
import { UsageError } from './command.ts'

export const help = `Usage: playthrough run [files] [options]

Plays under Vitest, and writes a trace whether or not the run fails. A failure's repeat command is one of these.

  --seed LIST      such as 7 (default: PLAYTHROUGH_SEED, or the definition's)
${CHOICES_HELP}
  --project NAME   playthrough (default) or playthrough-local
  --root DIR, --config FILE   as for vitest`

const INTERRUPTED = 130

export async function run(args: string[]): Promise<number> {
  const text = { type: 'string' } as const
  const options = { ...CHOICES, seed: text, project: text, root: text, config: text }
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options })
  try {
    setChoices(values)
  } catch (error) {
    throw new UsageError((error as Error).message)
  }
  process.env.PLAYTHROUGH_TRACE ||= 'on'

  const { project = 'playthrough', root, config } = values
  const flags = Object.entries({ project, root, config }).flatMap(([name, value]) =>
    value ? `--${name}=${value}` : [],
  )
  const vitest = join(dirname(createRequire(import.meta.url).resolve('vitest/package.json')), 'vitest.mjs')
  const child = spawn(process.execPath, [vitest, 'run', ...flags, ...positionals], { stdio: 'inherit' })
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal))
  const [code] = await once(child, 'exit')
  return code ?? INTERRUPTED
}
