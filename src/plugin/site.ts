import { resolve } from 'node:path'
import type { Plugin } from 'vitest/config'
import type { TestProject, Vitest } from 'vitest/node'
import { startSiteHost, type SiteHost } from '../page/site/index.ts'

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

function serve(vitest: Vitest, projects: TestProject[]) {
  const owners = new Map<string, Set<string>>()
  const onUse = (file: string, owner: string) => {
    if (!vitest.config.watch) return
    if (!owners.has(file) && !file.startsWith(resolve(vitest.config.root))) vitest.vite.watcher.add(file)
    owners.set(file, (owners.get(file) ?? new Set<string>()).add(owner))
  }

  const hosts = new Map<string, SiteHost>()
  for (const project of projects) {
    served.add(project)
    const { root } = project.config
    const configFile = project.vite.config.configFile ?? false
    const key = JSON.stringify([root, configFile])
    const host = hosts.get(key) ?? startSiteHost({ root, configFile, onUse })
    hosts.set(key, host)
    project.config.execArgv = [...project.config.execArgv, ...host.execArgv]
    project.config.env = { ...project.config.env, ...host.env }
  }
  vitest.onClose(async () => {
    for (const host of hosts.values()) await host.close()
  })

  vitest.vite.watcher.on('all', (event, file) => {
    if (event !== 'change') for (const host of hosts.values()) host.invalidate()
    for (const owner of owners.get(resolve(file)) ?? []) vitest.watcher.onFileChange(owner)
  })
}
