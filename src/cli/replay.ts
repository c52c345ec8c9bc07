import { mkdirSync } from 'node:fs'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { requireChromium } from '../browser/node/chromium.ts'
import { REPLAY_VARIABLE, type ReplaySettings } from '../plugin/replay/settings.ts'
import { setChoices } from './choices.ts'
import { UsageError } from './command.ts'
import { runVitest } from './vitest.ts'

export const help = `Usage: playthrough replay [files] [options]

Plays the same walkthroughs in real Chromium, with real WebGL, layout and input, and writes a trace with screenshots.
It needs the package playwright-core, and a Chromium on PATH or at CHROMIUM_PATH.

  -t PATTERN       only as far as the beats or playthroughs whose name matches, as for vitest
  --seed LIST      such as 7 (default: PLAYTHROUGH_SEED, or the definition's)
  --fps LIST       such as 30 (default: PLAYTHROUGH_FPS, or the definition's)
  --headed         show the game at its own speed, and stay open at a failure
  --video DIR      write a WebM there for each playthrough
  --compare        also play with no browser, and fail at the first beat whose outcome differs
  --name NAME      only the playthrough that has just this name
  --build NAME     only this build of the local content
  --content DIR    where the builds are
  --project NAME   playthrough (default) or playthrough-local
  --root DIR, --config FILE   as for vitest`

/** Such a name after --video was meant as a file to play. */
const SCRIPT = /\.[cm]?[jt]sx?$/i

function parse(args: string[]) {
  const [text, flag] = [{ type: 'string' }, { type: 'boolean' }] as const
  const choices = { seed: text, fps: text, name: text, build: text, content: text }
  const places = { project: text, root: text, config: text, testNamePattern: { ...text, short: 't' } }
  const options = { ...choices, ...places, headed: flag, compare: flag, video: text }
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options })
  try {
    setChoices(values)
    const { video, testNamePattern } = values
    if (video === '' || SCRIPT.test(video ?? ''))
      throw new Error(`--video takes the folder to write to, not ${JSON.stringify(video)}.`)
    if (testNamePattern !== undefined) RegExp(testNamePattern)
    if (process.env.PLAYTHROUGH_DISTURB)
      throw new Error('PLAYTHROUGH_DISTURB is set, but disturbances are played only without a browser. Unset it.')
  } catch (error) {
    throw new UsageError((error as Error).message)
  }
  return { ...values, files: positionals }
}

function claimFolder(folder: string): string {
  try {
    mkdirSync(folder, { recursive: true })
  } catch (error) {
    throw new UsageError(`--video cannot write to ${JSON.stringify(folder)}: ${(error as Error).message}`)
  }
  return resolve(folder)
}

export async function run(args: string[]): Promise<number> {
  const {
    files,
    headed = false,
    compare = false,
    video,
    project = 'playthrough',
    root,
    config,
    testNamePattern,
  } = parse(args)
  requireChromium()
  const { DISPLAY, WAYLAND_DISPLAY } = process.env
  if (headed && process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY)
    throw new Error('--headed needs a display, and DISPLAY is not set. To see the game from here, use --video DIR.')

  const settings: ReplaySettings = { isHeaded: headed, compares: compare, videoDir: video && claimFolder(video) }
  process.env[REPLAY_VARIABLE] = JSON.stringify(settings)
  const flags = Object.entries({ project, root, config, testNamePattern }).flatMap(([name, value]) =>
    value ? `--${name}=${value}` : [],
  )
  // One Chromium takes every core that it finds.
  return runVitest([...flags, '--no-file-parallelism', ...files])
}
