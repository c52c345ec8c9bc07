import { isBuiltin } from 'node:module'
import { pathToFileURL } from 'node:url'
import { ESModulesEvaluator } from 'vite/module-runner'
import { createVitest, type TestProject } from 'vitest/node'
import { LAUNCH, type Launch } from './repeat.ts'
import { STAND_INS, type Setting } from './protocol.ts'

export interface ProjectOptions {
  project: string
  filters: string[]
  root?: string
  config?: string
}

/** A Vitest project, as a source of files, of their compiled text and of the workers' environment. */
export interface Project {
  setting: Setting
  files: string[]
  execArgv: string[]
  env: Record<string, string>
  fetchModule(url: string, importer?: string): Promise<object>
  close(): Promise<void>
}

export async function openProject({ project: name, filters, root, config }: ProjectOptions): Promise<Project> {
  // As the `vitest` command does, for a config that reads them.
  Object.assign(process.env, { TEST: 'true', VITEST: 'true', NODE_ENV: process.env.NODE_ENV ?? 'test' })
  const options = { project: [name], watch: false, ...(root && { root }), ...(config && { config }) }
  const vitest = await createVitest('test', options).catch((error: Error) => {
    if (!error.message.includes('No projects matched')) throw error
    throw new Error(`The Vitest config has no project "${name}". Add the plugin with \`npx playthrough init\`.`)
  })
  try {
    const [project] = vitest.projects
    const files = (await vitest.globTestSpecifications(filters)).map(({ moduleId }) => moduleId).sort()
    const unmatched = filters.length > 1 ? await filtersWithNoFile(project, filters) : files.length === 0 ? filters : []
    if (files.length === 0 || unmatched.length > 0) {
      throw new Error(
        `No file of the project "${name}" (${project.config.include.join(', ')}) matches ${unmatched.join(', ') || 'its pattern'}.`,
      )
    }
    const provided: Record<string, unknown> = { ...project.getProvidedContext() }
    const { setupFiles, globals, defines, execArgv, env } = project.config
    return {
      setting: { launch: provided[LAUNCH] as Launch, project: name, setupFiles, globals, defines, provided },
      files,
      execArgv,
      env: { ...process.env, ...project.vite.config.env, ...env } as Record<string, string>,
      fetchModule: await moduleSource(project, files[0]),
      close: () => vitest.close(),
    }
  } catch (error) {
    await vitest.close()
    throw error
  }
}

async function filtersWithNoFile({ vitest }: TestProject, filters: string[]) {
  const found = await Promise.all(filters.map((filter) => vitest.globTestSpecifications([filter])))
  return filters.filter((_, index) => found[index].length === 0)
}

async function moduleSource({ vite }: TestProject, file: string): Promise<Project['fetchModule']> {
  const environment = vite.environments.ssr
  // The lines that the worker's evaluator puts before a module, which its source map must allow for.
  const { startOffset } = new ESModulesEvaluator()
  const resolve = async (url: string, importer?: string) =>
    (await environment.pluginContainer.resolveId(url, importer))?.id.split('?')[0]
  const standIns = new Map<string | undefined, string>()
  for (const [name, standIn] of Object.entries(STAND_INS))
    standIns.set(name, standIn).set((await resolve(name, file)) ?? name, standIn)

  return async (url, importer) => {
    if (isBuiltin(url)) return { externalize: url, type: 'builtin' }
    const id = await resolve(url, importer)
    const standIn = standIns.get(url) ?? standIns.get(id)
    if (standIn) return { externalize: standIn, type: 'module' }
    // Installed code runs natively, as under Vitest.
    if (id && /\/node_modules\/.*\.[cm]?js$/.test(id)) return { externalize: pathToFileURL(id).href, type: 'module' }
    return environment.fetchModule(url, importer, { startOffset })
  }
}
