import { basename, dirname, relative, resolve } from 'node:path'
import type { Plugin } from 'vitest/config'
import type { TestProject, Vitest } from 'vitest/node'
import { rememberEnv } from '../server/index.ts'
import type { Launch } from '../sweep/repeat.ts'
import { playWhatChanged } from './changed/index.ts'
import { refuseWithoutRootPlugin } from './monorepo.ts'
import { declareProjects, isOurs, keepAskedFor, replaceRootStandIn } from './projects.ts'
import { provide } from './provide.ts'
import { countEarlierBeatsOnce, placeReporters } from './reporters.ts'
import { shardByRun } from './shards.ts'
import { gameSite } from './site.ts'
import { listGameTests } from './test-sources.ts'
import { useEveryCore } from './workers.ts'

export interface PlaythroughOptions {
  /** Where the playthrough files are, from the Vite root. Default 'playthroughs'. */
  dir?: string
  /** Where traces and logs are written, from the Vite root. Default '.playthrough'. */
  outputDir?: string
  /** Run before each playthrough file. The config's own `setupFiles` are not. */
  setupFiles?: string[]
}

const OPTIONS = ['dir', 'outputDir', 'setupFiles']
/** Each project loads the config again, and with it perhaps another copy of this module. */
const CONFIGURED = Symbol.for('vitest-playthrough:configured')
/** The name of the plugin in a project that the root config has given it to. */
const INHERITED = 'playthrough:run-project'

/**
 * Adds two projects that a bare `vitest` leaves out. `playthrough` runs the `*.playthrough.{ts,js}` files under
 * `dir` (default playthroughs/) except its local/; `playthrough-local` runs local/, whose content is not in the repo.
 */
export function playthroughs(options: PlaythroughOptions = {}): Plugin[] {
  const unknown = Object.keys(options).find((key) => !OPTIONS.includes(key))
  if (unknown) throw new Error(`playthroughs() has no option "${unknown}". It takes ${OPTIONS.join(', ')}.`)
  const { dir = 'playthroughs', outputDir = '.playthrough', setupFiles = [] } = options
  rememberEnv()

  const run = (name: string): Plugin => ({
    name,
    configureVitest({ vitest, project }) {
      // Vitest makes a new config when it restarts.
      if (!(CONFIGURED in vitest.config)) {
        Object.defineProperty(vitest.config, CONFIGURED, { value: true })
        configure(vitest, outputDir)
      }
      // In a monorepo, the project may have options of its own.
      provide(project, 'launch', launchOf(vitest, project, outputDir))
    },
  })

  const projects: Plugin = {
    name: 'playthrough:projects',
    config(config) {
      const isInherited = config.plugins
        ?.flat()
        .some((plugin) => plugin && 'name' in plugin && plugin.name === INHERITED)
      if (isInherited) return
      refuseWithoutRootPlugin(config)
      const root = config.root ?? '.'
      const folder = { dir: relative(root, resolve(root, dir)) || '.', setupFiles }
      declareProjects(config, folder, () => [run(INHERITED), gameSite()])
    },
  }
  return [projects, run('playthrough:run'), gameSite()]
}

function configure(vitest: Vitest, outputDir: string) {
  replaceRootStandIn(vitest)
  keepAskedFor(vitest)
  for (const project of vitest.projects) provide(project, 'launch', launchOf(vitest, project, outputDir))
  playWhatChanged(vitest, outputDir)
  vitest.config.reporters.unshift(countEarlierBeatsOnce(vitest), listGameTests())
  if (!vitest.projects.some(isOurs)) return
  placeReporters(vitest)
  useEveryCore(vitest)
  shardByRun(vitest)
  collectByRunning(vitest)
}

/** Vitest 5 looks for tests by reading a file's text, and finds no beat that way. */
function collectByRunning(vitest: Vitest) {
  const collect = vitest.collect.bind(vitest)
  vitest.collect = (filters, options) => collect(filters, { ...options, staticParse: false })
  Object.assign(vitest.config.experimental, { preParse: false })
}

function launchOf(vitest: Vitest, project: TestProject, outputDir: string): Launch {
  const { root, testTimeout, hookTimeout } = project.config
  return {
    root,
    cwd: process.cwd(),
    outputDir: resolve(root, outputDir),
    flags: flagsOf(vitest),
    hasDefaultTimeout: testTimeout === 5000 && hookTimeout === 10_000,
  }
}

/** The flags that chose the root and the config, where they are not the default. */
function flagsOf({ config, vite }: Vitest): string[] {
  const flags: string[] = []
  const root = resolve(config.root)
  if (vite.config.inlineConfig.root && root !== process.cwd()) flags.push('--root', relative(process.cwd(), root))
  const file = vite.config.configFile
  const isDefault = !file || (resolve(dirname(file)) === root && /^vite(st)?\.config\./.test(basename(file)))
  if (!isDefault) flags.push('--config', relative(root, file))
  return flags.map((flag) => flag.replaceAll('\\', '/'))
}
