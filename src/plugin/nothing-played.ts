import type { Reporter, TestCase, TestModule, Vitest } from 'vitest/node'
import { colorsFor, plain } from '../reporter/lines.ts'
import { provide } from './provide.ts'

const MOST_LISTED = 20

const testsOf = (modules: readonly TestModule[]) => modules.flatMap((module) => [...module.children.allTests()])
const areAllSkipped = (tests: TestCase[]) =>
  tests.length > 0 && tests.every((test) => test.result().state === 'skipped')

/** Vitest calls a run green when a mistyped `-t` has skipped every test. This fails it. */
export function failIfNothingIsPlayed(vitest: Vitest): Reporter {
  const start = vitest.start.bind(vitest)
  vitest.start = async (filters) => {
    const result = await start(filters)
    // The match may be on another shard, and nothing can be collected while the run is still being reported.
    if (vitest.config.shard && areAllSkipped(testsOf(result.testModules))) {
      const tests = await testsOfEveryShard(vitest, filters)
      if (areAllSkipped(tests)) fail(vitest, tests)
    }
    return result
  }
  return {
    onTestRunEnd(modules) {
      const tests = testsOf(modules)
      if (!vitest.config.shard && areAllSkipped(tests)) fail(vitest, tests)
    },
  }
}

async function testsOfEveryShard(vitest: Vitest, filters?: string[]): Promise<TestCase[]> {
  const { shard } = vitest.config
  vitest.config.shard = undefined
  for (const project of vitest.projects) provide(project, 'shard', undefined)
  try {
    const { testModules } = await vitest.collectTests(await vitest.globTestSpecifications(filters))
    return testsOf(testModules)
  } finally {
    vitest.config.shard = shard
  }
}

function fail(vitest: Vitest, tests: TestCase[]) {
  const pattern = vitest.getGlobalTestNamePattern()
  const why = pattern ? `: none matches ${plain(String(pattern))}` : ''
  const names = tests.slice(0, MOST_LISTED).map((test) => `   ${plain(test.fullName)}`)
  const { red } = colorsFor(process.stderr.isTTY)
  vitest.logger.error(['', red(` No beat was played${why}. There are:`), ...names].join('\n'))
  process.exitCode = 1
}
