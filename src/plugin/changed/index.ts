import { resolve } from 'node:path'
import type { TestSpecification, Vitest } from 'vitest/node'
import { extendRelated } from '../vitest-internals.ts'
import { deletedFiles } from './renames.ts'

/** Vitest's `--changed` and `related` follow imports, and no test imports its game. This adds the games' files. */
export function playWhatChanged(vitest: Vitest, outputDir: string): void {
  const outputDirOf = ({ project }: TestSpecification) => resolve(project.config.root, outputDir)
  /** Until one has run, the server does not know which files should run it again. */
  let notYetRun: TestSpecification[] = []

  extendRelated(vitest, async (leftOut, related) => {
    const { affectedAmong, gameTestsAmong } = await import('./select.ts')
    const gameTests = await gameTestsAmong(leftOut)
    if (gameTests.length === 0) return []
    const { root, changed, experimental } = vitest.config
    const provider = experimental.vcsProvider ?? 'git'
    // This one, of Vitest 5, looks only at the files that tests import.
    if (changed && provider === 'mtime') return gameTests

    const deleted = changed && provider === 'git' ? deletedFiles(root, changed) : []
    const affected = await affectedAmong(gameTests, [...related, ...deleted], outputDirOf)
    notYetRun = gameTests.filter((specification) => !affected.includes(specification))
    return affected
  })

  async function onFileEvent(event: string, file: string) {
    if (notYetRun.length === 0 || event.endsWith('Dir')) return
    const { affectedAmong } = await import('./select.ts')
    const affected = await affectedAmong(notYetRun, [file], outputDirOf)
    notYetRun = notYetRun.filter((specification) => !affected.includes(specification))
    for (const { moduleId } of affected) vitest.watcher.onFileChange(moduleId)
  }
  vitest.vite.watcher.on('all', (event, file) => void onFileEvent(event, file))
}
