import type { TestSpecification } from 'vitest/node'
import { isInside } from '../../server/files.ts'
import { isOurs } from '../projects.ts'
import { importsPackage, sourcesOf } from '../test-sources.ts'
import { isAffected } from './affects.ts'
import { Disk, realPath } from './disk.ts'
import { pagesOf } from './pages.ts'

/** The files that play a game, and so depend on more than they import. */
export async function gameTestsAmong(specifications: TestSpecification[]): Promise<TestSpecification[]> {
  const playsGame = await Promise.all(
    specifications.map(async (one) => isOurs(one.project) || importsPackage(await sourcesOf(one))),
  )
  return specifications.filter((_, index) => playsGame[index])
}

/** Those of the game tests that the changed files can affect. What we write to `outputDirs` affects none. */
export async function affectedAmong(
  gameTests: TestSpecification[],
  changed: string[],
  outputDirOf: (specification: TestSpecification) => string,
): Promise<TestSpecification[]> {
  const disk = new Disk()
  const files = changed.map(realPath)
  const affected: TestSpecification[] = []
  for (const specification of gameTests) {
    const { config, vite } = specification.project
    const root = realPath(config.root)
    const sources = (await sourcesOf(specification)).map(realPath)
    const configs = vite.config.configFileDependencies.map(realPath)
    const test = { root, sources, configs, pages: pagesOf(sources, root) }
    const outputDir = realPath(outputDirOf(specification))
    const inputs = files.filter((file) => !isOutput(file, outputDir))
    if (isAffected(test, inputs, disk)) affected.push(specification)
  }
  return affected
}

/** The folder may be one that holds a game as well. */
const isOutput = (file: string, outputDir: string) =>
  isInside(outputDir, file) && /(-[\da-f]{10}\.(html|ndjson)|describe\.png)$/.test(file)
