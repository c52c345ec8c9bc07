import { relative } from 'node:path'
import type { Variant } from '../session/host.ts'
import { isOneSeed } from '../session/lists.ts'
import { unicodeEscape } from '../text/unicode-escape.ts'

/** How Vitest was started, as the plugin tells the workers. */
export interface Launch {
  root: string
  cwd: string
  outputDir: string
  /** Whether the project leaves Vitest's timeouts as they come. */
  hasDefaultTimeout: boolean
  /** The flags that chose the root and the config, where they are not the default. */
  flags: string[]
}

/** A word for a POSIX shell. */
export function quote(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word
  if (!/\p{Cc}/u.test(word)) return `'${word.replaceAll("'", `'\\''`)}'`
  return `$'${word.replaceAll(/[\p{Cc}'\\]/gu, unicodeEscape)}'`
}

/** The command that plays one run again. `only` narrows a file of several playthroughs to one. */
export function repeatCommand(
  launch: Launch,
  run: { project?: string; file: string; only?: string; variant: Variant },
): string {
  const { seed, fps, build } = run.variant
  const settings = {
    // A seed that would be read as a list can only have come from the definition, which will give it again.
    PLAYTHROUGH_SEED: isOneSeed(seed) ? seed : undefined,
    PLAYTHROUGH_FPS: String(fps),
    PLAYTHROUGH_CONTENT: build && process.env.PLAYTHROUGH_CONTENT,
    PLAYTHROUGH_BUILD: build?.name,
  }
  const words = [
    ...launch.flags,
    ...(run.project ? ['--project', run.project] : []),
    relative(launch.cwd, run.file).replaceAll('\\', '/'),
    ...(run.only ? ['-t', run.only.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/^-/, '[-]')] : []),
  ]
  const assignments = Object.entries(settings).flatMap(([name, value]) => (value ? [`${name}=${quote(value)}`] : []))
  return [...assignments, 'npx vitest run', ...words.map(quote)].join(' ')
}
