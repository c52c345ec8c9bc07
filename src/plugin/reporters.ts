import type { Reporter, TestModule, Vitest } from 'vitest/node'
import { BeatReporter } from '../reporter/beat-reporter.ts'
import { failIfNothingIsPlayed } from './nothing-played.ts'
import { isOurs } from './projects.ts'
import { mergeShards } from './shards.ts'
import { filterListing } from './vitest-internals.ts'

/** Puts the beat reporter before the user's own, where it cannot spoil their output. */
export function placeReporters(vitest: Vitest): void {
  const beats = new BeatReporter({ toStderr: isStdoutParsed(vitest) })
  vitest.config.reporters.unshift(mergeShards(), beats, failIfNothingIsPlayed(vitest), withoutSecondListing())
}

/** Whether one of the user's reporters writes to standard output what a program will parse. */
function isStdoutParsed({ config, version }: Vitest): boolean {
  return config.reporters.some((reporter) => {
    if (!Array.isArray(reporter)) return false
    const [name, options] = reporter as [string, { outputFile?: string; stdout?: boolean }?]
    if (name === 'tap' || name === 'tap-flat') return true
    if (name !== 'json' && name !== 'junit') return false
    const { outputFile } = config
    const file = options?.outputFile ?? (typeof outputFile === 'string' ? outputFile : outputFile?.[name])
    // Vitest 5 writes these two under .vitest/, unless they are given `stdout`.
    return !file && (version.startsWith('4.') || options?.stdout === true)
  })
}

/** Vitest's own reporters would list every beat again under its file. Their errors and summary stay. */
function withoutSecondListing(): Reporter {
  function isListed({ project, children }: TestModule) {
    if (!isOurs(project) || children.size === 0) return true
    return [...children.allTests()].some((test) => !('beat' in test.meta()) && test.result().state !== 'skipped')
  }
  return { onInit: (vitest) => filterListing(vitest, isListed) }
}

/** A worker also plays the beats before the one that `-t` picks, which Vitest's totals would count as skipped too. */
export function countEarlierBeatsOnce(vitest: Vitest): Reporter {
  return {
    onTestCaseResult(test) {
      const task = vitest.state.idMap.get(test.id)
      const state = task?.result?.state
      if (task?.mode === 'skip' && (state === 'pass' || state === 'fail')) task.mode = 'run'
    },
  }
}
