import { createHash } from 'node:crypto'
import { basename } from 'node:path'
import { show } from '../text/wording.ts'
import type { RunHeading } from '../beats/results.ts'

export type TraceMode = 'on' | 'off' | 'failures'

export function traceMode(): TraceMode {
  const text = process.env.PLAYTHROUGH_TRACE
  if (!text) return 'failures'
  if (text === 'on' || text === 'off') return text
  throw new Error(`PLAYTHROUGH_TRACE is "on" or "off", not ${show(text)}. Left unset, only a failure writes a trace.`)
}

function slug(text: string, length: number): string {
  const letters = text.normalize('NFKD').replaceAll(/\p{M}/gu, '').toLowerCase()
  return (letters.match(/[a-z\d]+/g) ?? []).join('-').slice(0, length).replace(/-$/, '')
}

/**
 * A file name, less its ending, that any file system and shell takes as it is. The words are for people, and the digest
 * keeps runs apart. `namesakes` counts the earlier playthroughs of this name in the file.
 */
export function traceName(
  { name, build, seed, fps, disturbance, inChromium }: RunHeading,
  { project, file, namesakes }: { project?: string; file: string; namesakes: number },
): string {
  const identity = JSON.stringify([
    project,
    file,
    name,
    build,
    seed,
    fps,
    namesakes,
    ...Object.values(disturbance ?? {}),
  ])
  const digest = createHash('sha256').update(identity).digest('hex').slice(0, 10)
  const words = [
    slug(basename(file).split('.')[0], 24),
    slug(name, 40),
    slug(build ?? '', 20),
    slug(`seed ${seed}`, 20),
  ]
  return [...words, slug(`${fps}fps`, 12), disturbance?.name, inChromium && 'chromium', digest]
    .filter(Boolean)
    .join('-')
}
