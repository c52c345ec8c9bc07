// The flags that choose which runs are played. They reach the playthrough files as environment variables.

import { NAMES, parseDisturbances } from '../disturb/plans.ts'
import { parseRates, parseSeeds } from '../session/lists.ts'

const text = { type: 'string' } as const

export const CHOICES = { fps: text, disturb: text, beat: text, name: text, build: text, content: text }

export const CHOICES_HELP = `  --fps LIST       such as 30,60,144 (default: PLAYTHROUGH_FPS, or the definition's)
  --disturb LIST   all, or any of ${NAMES.join(', ')}
  --beat NAME      a timed disturbance strikes only in this beat (default: a run for each beat)
  --name NAME      only the playthrough that has just this name
  --build NAME     only this build of the local content
  --content DIR    where the builds are`

const VARIABLES = {
  seed: 'PLAYTHROUGH_SEED',
  seeds: 'PLAYTHROUGH_SEED',
  fps: 'PLAYTHROUGH_FPS',
  disturb: 'PLAYTHROUGH_DISTURB',
  beat: 'PLAYTHROUGH_BEAT',
  name: 'PLAYTHROUGH_NAME',
  build: 'PLAYTHROUGH_BUILD',
  content: 'PLAYTHROUGH_CONTENT',
}

type Flag = keyof typeof VARIABLES

const PARSERS: Partial<Record<Flag, (text: string, source: string) => unknown>> = {
  seed: parseSeeds,
  seeds: parseSeeds,
  fps: parseRates,
  disturb: parseDisturbances,
}

/** Checks the flags that were given, and puts them in this process's environment. */
export function setChoices(values: Partial<Record<Flag, string>>): void {
  for (const flag of Object.keys(VARIABLES) as Flag[]) {
    const value = values[flag]
    if (value === undefined) continue
    PARSERS[flag]?.(value, `--${flag}`)
    if (value === '') throw new Error(`--${flag} is empty.`)
    process.env[VARIABLES[flag]] = value
  }
  if (values.beat !== undefined && !process.env.PLAYTHROUGH_DISTURB)
    throw new Error('--beat says where a disturbance strikes, so it needs --disturb.')
}
