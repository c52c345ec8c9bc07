import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Reporter, TestSpecification } from 'vitest/node'
import { isFile, isPackaged } from '../server/files.ts'
import { provide } from './provide.ts'

const SCRIPT = /\.[cm]?[jt]sx?$/
const IMPORTS_PACKAGE = /["']vitest-playthrough["']/

/** A test file, its setup files and all of the user's files that they import. None of them is run. */
export async function sourcesOf({ project, moduleId }: TestSpecification): Promise<string[]> {
  const { ssr } = project.vite.environments
  const files = new Set<string>()
  const seen = new Set<string>()

  async function add(url: string, file?: string | null) {
    if (seen.has(url) || (file && isPackaged(file) && file !== moduleId)) return
    seen.add(url)
    if (file && isFile(file)) files.add(resolve(file))
    // A file that does not compile is reported by the test that imports it.
    await ssr.transformRequest(url).catch(() => {})
    const module = await ssr.moduleGraph.getModuleByUrl(url)
    await Promise.all(Array.from(module?.importedModules ?? [], (imported) => add(imported.url, imported.file)))
  }

  await Promise.all([moduleId, ...project.config.setupFiles].map((file) => add(file, file)))
  return [...files]
}

export const importsPackage = (sources: string[]): boolean =>
  sources.some((file) => SCRIPT.test(file) && IMPORTS_PACKAGE.test(readFileSync(file, 'utf8')))

/** A worker that runs several files cannot tell by itself which of them import the package. */
export function listGameTests(): Reporter {
  return {
    async onTestRunStart(specifications) {
      for (const project of new Set(specifications.map((specification) => specification.project))) {
        if (project.config.isolate) continue
        const gameTests: string[] = []
        for (const specification of specifications) {
          if (specification.project !== project) continue
          if (importsPackage(await sourcesOf(specification))) gameTests.push(specification.moduleId)
        }
        provide(project, 'gameTests', gameTests)
      }
    },
  }
}
