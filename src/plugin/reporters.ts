import type { Reporter, TestModule, Vitest } from 'vitest/node'
import { BeatReporter } from '../reporter/beat-reporter.ts'
import { isOurs } from './projects.ts'
import { mergeShards } from './shards.ts'

/** Unless given a file, these write to standard output what a program will parse. */
const FOR_PROGRAMS = ['json', 'junit', 'tap', 'tap-flat']

/** Puts the beat reporter before the user's own, where it cannot spoil their output. */
export function placeReporter(vitest: Vitest): void {
  const { reporters, outputFile } = vitest.config
  const takesStdout = reporters.some((reporter) => {
    if (!Array.isArray(reporter) || !FOR_PROGRAMS.includes(reporter[0])) return false
    const [name, options] = reporter as [string, { outputFile?: string }?]
    const file = options?.outputFile ?? (typeof outputFile === 'string' ? outputFile : outputFile?.[name])
    return !file || name.startsWith('tap')
  })
  reporters.unshift(mergeShards(), new BeatReporter({ toStderr: takesStdout }), withoutSecondListing())
}

/** Vitest's own reporters would list every beat again under its file. Their errors and summary stay. */
function withoutSecondListing(): Reporter {
  return {
    onInit(vitest) {
      for (const reporter of Reflect.get(vitest, 'reporters') as { printTestModule?: (module: TestModule) => void }[]) {
        const print = reporter.printTestModule?.bind(reporter)
        if (!print) continue
        reporter.printTestModule = (module) => {
          const hasOtherTests = [...module.children.allTests()].some(
            (test) => !('beat' in test.meta()) && test.result().state !== 'skipped',
          )
          if (!isOurs(module.project) || module.children.size === 0 || hasOtherTests) print(module)
        }
      }
    },
  }
}
