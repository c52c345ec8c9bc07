import { relative } from 'node:path'
import type { Variant } from '../session/host.ts'
import { isOneSeed } from '../session/lists.ts'
import { commandLine } from './command-line.ts'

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

export interface Repeated {
  /** Empty for a project that has no name. */
  project: string
  file: string
  /** The playthrough's name, if its file has others. */
  only?: string
  variant: Variant
}

/** The command that plays one run again under Vitest. */
export const repeatCommand = (launch: Launch, run: Repeated): string =>
  commandLine(['run', ...argumentsFor(launch, run, 'seed')])

/** The command that plays it again in Chromium. */
export const replayCommand = (launch: Launch, run: Repeated, compares: boolean): string =>
  commandLine(['replay', ...argumentsFor(launch, run, 'seed'), ...(compares ? ['--compare'] : [])])

/** The command that plays it twice and compares, which Vitest would not. */
export const verifyCommand = (launch: Launch, run: Repeated): string =>
  commandLine(['sweep', ...argumentsFor(launch, run, 'seeds'), '--verify'])

/** The arguments that pick the run. With no `seedFlag` they leave out its seed. */
export function argumentsFor(launch: Launch, { project, file, only, variant }: Repeated, seedFlag?: string): string[] {
  const { seed, fps, build, disturbance } = variant
  const flags = {
    project: project === 'playthrough' ? undefined : project,
    name: only,
    // A seed that would be read as a list can only have come from the definition, which will give it again.
    ...(seedFlag && isOneSeed(seed) && { [seedFlag]: seed }),
    fps: String(fps),
    content: (build && process.env.PLAYTHROUGH_CONTENT) || undefined,
    build: build?.name,
    disturb: disturbance?.name,
    beat: disturbance?.beat,
  }
  const path = relative(launch.cwd, file).replaceAll('\\', '/')
  return [path, ...launch.flags, ...Object.entries(flags).flatMap(([name, value]) => flag(name, value))]
}

function flag(name: string, value: string | undefined): string[] {
  if (value === undefined) return []
  // Alone, an empty value is dropped by PowerShell, and one with a dash before it is taken for a flag.
  return /^(-|$)/.test(value) ? [`--${name}=${value}`] : [`--${name}`, value]
}
