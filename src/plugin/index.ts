import { basename, dirname, relative, resolve } from 'node:path'
import type { Plugin } from 'vitest/config'
import type { TestProject, Vitest } from 'vitest/node'
import { LAUNCH, type Launch } from '../sweep/repeat.ts'
import { declareProjects, isOurs, keepAskedFor } from './projects.ts'
import { placeReporter } from './reporters.ts'
import { shardByRun } from './shards.ts'
import { gameSite } from './site.ts'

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

/**
 * Adds two projects that a bare `vitest` leaves out. `playthrough` runs the `*.playthrough.{ts,js}` files under
 * `dir` (default playthroughs/) except its local/; `playthrough-local` runs local/, whose content is not in the repo.
 */
export function playthroughs(options: PlaythroughOptions = {}): Plugin[] {
  const unknown = Object.keys(options).find((key) => !OPTIONS.includes(key))
  if (unknown) throw new Error(`playthroughs() has no option "${unknown}". It takes ${OPTIONS.join(', ')}.`)
  const { dir = 'playthroughs', outputDir = '.playthrough', setupFiles = [] } = options
  const folderIn = (root = '.') => ({ dir: relative(root, resolve(root, dir)) || '.', setupFiles })

  const run = (): Plugin => ({
    name: 'playthrough:run',
    configureVitest({ vitest }) {
      // Vitest makes a new list of projects when it restarts.
      if (CONFIGURED in vitest.projects) return
      Object.assign(vitest.projects, { [CONFIGURED]: true })
      keepAskedFor(vitest, folderIn(vitest.config.root))
      for (const project of vitest.projects) {
        const provide = project.provide as (key: string, value: Launch) => void
        provide(LAUNCH, launchOf(vitest, project, outputDir))
      }
      if (!vitest.projects.some(isOurs)) return
      placeReporter(vitest)
      shardByRun(vitest)
    },
  })

  const projects: Plugin = {
    name: 'playthrough:projects',
    config(config) {
      const isProject = config.plugins
        ?.flat()
        .some((plugin) => plugin && 'name' in plugin && plugin.name === 'playthrough:run-project')
      if (isProject) return
      declareProjects(config, folderIn(config.root), () => [{ ...run(), name: 'playthrough:run-project' }, gameSite()])
    },
  }
  return [projects, run(), gameSite()]
}

function launchOf({ config, vite }: Vitest, project: TestProject, outputDir: string): Launch {
  const { root, testTimeout, hookTimeout } = project.config
  const cwd = process.cwd()
  const file = vite.config.configFile
  const isFound =
    !file || (resolve(dirname(file)) === resolve(config.root) && /^vite(st)?\.config\./.test(basename(file)))
  const flags = [
    ...(vite.config.inlineConfig.root && resolve(config.root) !== cwd ? ['--root', relative(cwd, config.root)] : []),
    ...(isFound ? [] : ['--config', relative(config.root, file)]),
  ]
  return {
    root,
    cwd,
    outputDir: resolve(root, outputDir),
    flags,
    hasDefaultTimeout: testTimeout === 5000 && hookTimeout === 10_000,
  }
}
