import { resolve } from 'node:path'
import type { UserConfig } from 'vite'
import type { Plugin } from 'vitest/config'
import type { Reporter, TestProject, Vitest } from 'vitest/node'
import { startSiteHost, type SiteHost } from '../server/index.ts'
import { pageCoverage } from './coverage.ts'
import { isOurs } from './projects.ts'

const SETTINGS = ['resolve', 'define', 'publicDir', 'assetsInclude', 'css', 'json', 'envDir', 'envPrefix'] as const

const served = new WeakSet<TestProject>()

/** Serves the game's pages to the tests of every project, and reruns a test when a file of its game changes. */
export function gameSite(): Plugin {
  return {
    name: 'playthrough:site',
    configureVitest({ vitest }) {
      const projects = vitest.projects.filter((project) => !served.has(project))
      if (projects.length > 0) serve(vitest, projects)
    },
  }
}

/** What an inline project sets for itself, which is in no config file's top level. */
function overridesOf({ vite, config }: TestProject): UserConfig | undefined {
  const { inlineConfig, configFile } = vite.config
  const plugins = ((inlineConfig.plugins ?? []) as unknown[]).flat(Infinity) as (Plugin | undefined)[]
  const own = plugins.filter((plugin) => plugin && !/^(vitest|playthrough)\b/.test(plugin.name))
  const entries = SETTINGS.flatMap((name) => (inlineConfig[name] === undefined ? [] : [[name, inlineConfig[name]]]))
  if (own.length > 0) entries.push(['plugins', own])
  if (entries.length === 0) return undefined
  const overrides = Object.fromEntries(entries) as UserConfig
  if (configFile) return overrides
  // Vitest has taken these out of the object that they were written in.
  const taken = Object.entries(config.defines ?? {}).map(([name, value]) => [name, JSON.stringify(value)])
  return { ...overrides, define: { ...Object.fromEntries(taken), ...overrides.define } }
}

const fetchingAhead = (project: TestProject, host: SiteHost): Reporter => ({
  onTestRunStart(specifications) {
    for (const { project: own, moduleId } of specifications) if (own === project) host.fetchAhead(moduleId)
  },
})

function serve(vitest: Vitest, projects: TestProject[]) {
  const testFilesUsing = new Map<string, Set<string>>()
  const onUse = (file: string, testFile: string) => {
    if (!vitest.config.watch) return
    if (!testFilesUsing.has(file) && !file.startsWith(resolve(vitest.config.root))) vitest.vite.watcher.add(file)
    const testFiles = testFilesUsing.get(file) ?? new Set<string>()
    testFilesUsing.set(file, testFiles.add(testFile))
  }

  const hosts = new Map<string, SiteHost>()
  for (const project of projects) {
    served.add(project)
    const { root } = project.config
    const configFile = project.vite.config.configFile ?? vitest.vite.config.configFile ?? false
    const overrides = overridesOf(project)
    const key = JSON.stringify([root, configFile, overrides && project.name])
    const host = hosts.get(key) ?? startSiteHost({ root, configFile, overrides, onUse, coverage: pageCoverage(vitest) })
    hosts.set(key, host)
    // These surely open a page, so Vite starts while their workers do.
    if (isOurs(project)) {
      host.warm()
      vitest.config.reporters.push(fetchingAhead(project, host))
    }
    project.config.execArgv = [...project.config.execArgv, ...host.execArgv]
    project.config.env = { ...project.config.env, ...host.env }
  }
  vitest.onClose(async () => {
    for (const host of hosts.values()) await host.close()
  })

  // A changed config marks its tests and then restarts Vitest. Vitest 4 keeps the marks, and never reruns those again.
  vitest.watcher.changedTests.clear()
  vitest.vite.watcher.on('all', (event, file) => {
    if (event !== 'change') for (const host of hosts.values()) host.invalidate()
    for (const testFile of testFilesUsing.get(resolve(file)) ?? []) vitest.watcher.onFileChange(testFile)
  })
}
