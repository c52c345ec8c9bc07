import { isBuiltin } from 'node:module'
import { pathToFileURL } from 'node:url'
import { ESModulesEvaluator } from 'vite/module-runner'
import { createVitest, type TestProject } from 'vitest/node'
import { rethrowMessage } from '../../rpc/in-worker.ts'
import { keyOf } from '../provide.ts'
import type { Launch } from '../../sweep/repeat.ts'
import type { Project } from '../../sweep/protocol.ts'
import { SWEEP_FLAGS } from '../../sweep/v8-flags.ts'
import { STAND_INS } from './stand-in-ids.ts'

export interface ProjectOptions {
  project: string
  filters: string[]
  root?: string
  config?: string
}

export async function openProject({ project: name, filters, root, config }: ProjectOptions): Promise<Project> {
  // As the `vitest` command does, for a config that reads them.
  Object.assign(process.env, { TEST: 'true', VITEST: 'true', NODE_ENV: process.env.NODE_ENV ?? 'test' })
  const options = { project: [name], watch: false, ...(root && { root }), ...(config && { config }) }
  const vitest = await createVitest('test', options).catch((error: Error) => {
    if (!/No projects matched|filter matched no projects/.test(error.message)) throw error
    throw new Error(
      `The Vitest config has no project "${name}". Add playthroughs() to the root config, as \`npx playthrough init\` does.`,
    )
  })
  try {
    const [project] = vitest.projects
    const files = (await vitest.globTestSpecifications(filters)).map(({ moduleId }) => moduleId).sort()
    await requireMatches(project, filters, files)
    const provided: Record<string, unknown> = { ...project.getProvidedContext() }
    const { setupFiles, globals, defines, execArgv, env } = project.config
    return {
      setting: { launch: provided[keyOf('launch')] as Launch, project: name, setupFiles, globals, defines, provided },
      files,
      worker: {
        entry: new URL('../plugin/sweep-worker.js', import.meta.url),
        execArgv: [...SWEEP_FLAGS, ...execArgv],
        env: { ...process.env, ...project.vite.config.env, ...env },
      },
      fetchModule: await moduleSource(project, files[0]),
      close: () => vitest.close(),
    }
  } catch (error) {
    await vitest.close()
    throw error
  }
}

async function requireMatches({ vitest, name, config }: TestProject, filters: string[], files: string[]) {
  const matches = await Promise.all(filters.map((filter) => vitest.globTestSpecifications([filter])))
  const unmatched = filters.filter((_, index) => matches[index].length === 0)
  if (files.length > 0 && unmatched.length === 0) return
  const wanted = unmatched.join(', ') || 'its pattern'
  throw new Error(`No file of the project "${name}" (${config.include.join(', ')}) matches ${wanted}.`)
}

async function moduleSource({ vite }: TestProject, file: string): Promise<Project['fetchModule']> {
  const environment = vite.environments.ssr
  // The lines that the worker's evaluator puts before a module, which its source map must allow for.
  const { startOffset } = new ESModulesEvaluator()
  const resolve = async (url: string, importer?: string) =>
    (await environment.pluginContainer.resolveId(url, importer))?.id.split('?')[0]
  const standIns = new Map<string | undefined, string>()
  for (const [name, standIn] of Object.entries(STAND_INS)) {
    standIns.set(name, standIn)
    standIns.set((await resolve(name, file)) ?? name, standIn)
  }

  return async (url, importer) => {
    if (isBuiltin(url)) return { externalize: url, type: 'builtin' }
    const id = await resolve(url, importer)
    const standIn = standIns.get(url) ?? standIns.get(id)
    if (standIn) return { externalize: standIn, type: 'module' }
    // Installed code runs natively, as under Vitest.
    if (id && /\/node_modules\/.*\.[cm]?js$/.test(id)) return { externalize: pathToFileURL(id).href, type: 'module' }
    return environment.fetchModule(url, importer, { startOffset }).catch(rethrowMessage)
  }
}
