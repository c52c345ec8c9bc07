import { parseArgs } from 'node:util'
import { CHOICES, CHOICES_HELP, setChoices } from './choices.ts'
import { UsageError } from './command.ts'
import { runVitest } from './vitest.ts'

export const help = `Usage: playthrough run [files] [options]

Plays under Vitest, and writes a trace whether or not the run fails. A failure's repeat command is one of these.

  --seed LIST      such as 7 (default: PLAYTHROUGH_SEED, or the definition's)
${CHOICES_HELP}
  --project NAME   playthrough (default) or playthrough-local

Any other flag, such as --root, -t or --inspect-brk, goes to vitest.`

const OPTIONS = { ...CHOICES, seed: { type: 'string' }, project: { type: 'string' } } as const

/** Parts our own flags from the files and flags that are Vitest's. */
function parse(args: string[]) {
  const { tokens } = parseArgs({ args, options: OPTIONS, strict: false, tokens: true })
  const ours = new Set(
    tokens.flatMap((token) => {
      if (token.kind !== 'option' || !Object.hasOwn(OPTIONS, token.name)) return []
      return token.inlineValue ? [token.index] : [token.index, token.index + 1]
    }),
  )
  const { values } = parseArgs({ args: args.filter((_, index) => ours.has(index)), options: OPTIONS })
  try {
    setChoices(values)
  } catch (error) {
    throw new UsageError((error as Error).message)
  }
  return { project: values.project ?? 'playthrough', rest: args.filter((_, index) => !ours.has(index)) }
}

export async function run(args: string[]): Promise<number> {
  const { project, rest } = parse(args)
  return runVitest([...(project ? [`--project=${project}`] : []), ...rest])
}
