import { resolve } from 'node:path'
import { createVitest } from 'vitest/node'
import { PLAYTHROUGH } from '../../plugin/projects.ts'

/** Where Vitest will look for playthroughs, and for their pages. */
export interface ProjectLayout {
  root: string
  dir: string
  configFile?: string
}

/** Loads the config as `vitest` does. It throws if that fails, or if the plugin is not in it. */
export async function readProjectLayout(): Promise<ProjectLayout> {
  const { exitCode } = process
  // Asked for by its whole name, the project would have to have files already.
  const options = { project: [`${PLAYTHROUGH}*`], watch: false }
  const vitest = await createVitest('test', options, { logLevel: 'silent' }).finally(
    () => (process.exitCode = exitCode),
  )
  try {
    const project = vitest.projects.find(({ name }) => name === PLAYTHROUGH)
    if (!project) throw new Error(`It has no project "${PLAYTHROUGH}".`)
    const { root, include } = project.config
    const dir = include[0].slice(0, include[0].indexOf('**/')).replaceAll('\\', '')
    return { root, dir: resolve(root, dir), configFile: vitest.vite.config.configFile }
  } finally {
    await vitest.close()
  }
}
