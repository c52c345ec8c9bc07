import type { RunnerTask, RunnerTestFile, RunnerTestSuite } from 'vitest'
import type { Meta } from '../beats/results.ts'
import { isOurs } from './projects.ts'

const metaOf = (task: RunnerTask) => (task.type === 'suite' ? (task.tasks[0]?.meta ?? {}) : task.meta) as Meta

/** One file for each playthrough file, with the runs of all the shards in the order that an unsharded run has. */
export function mergeParts(files: RunnerTestFile[]): RunnerTestFile[] {
  const wholes = new Map<unknown, RunnerTestFile>()
  for (const file of files) {
    const key = isOurs({ name: file.projectName ?? '' }) ? file.id : file
    const whole = wholes.get(key)
    if (whole) mergeInto(whole, file)
    else wholes.set(key, file)
  }
  for (const [key, file] of wholes) if (key !== file) orderAndNumber(file, file)
  return [...wholes.values()]
}

function mergeInto(whole: RunnerTestSuite, part: RunnerTestSuite) {
  const others = [...whole.tasks]
  let at = 0
  for (const task of part.tasks) {
    const index = others.findIndex((other) => other.name === task.name && metaOf(other).order === metaOf(task).order)
    const [same] = index < 0 ? [] : others.splice(index, 1)
    at = same ? whole.tasks.indexOf(same) : at
    if (!same) whole.tasks.splice(at, 0, task)
    else if (same.type === 'suite' && task.type === 'suite') mergeInto(same, task)
    // An ordinary test in a playthrough file has run on every shard.
    else if (task.result?.state === 'fail') whole.tasks[at] = task
    at++
  }
  const isFirstFailure = part.result?.state === 'fail' && whole.result?.state !== 'fail'
  const hasNotRun = whole.result?.state === 'skip'
  if (isFirstFailure || hasNotRun) Object.assign(whole, { result: part.result, mode: part.mode })
}

function orderAndNumber(suite: RunnerTestSuite, file: RunnerTestFile) {
  const tasks = suite.tasks.filter((task) => !metaOf(task).elsewhere)
  const runs = tasks
    .filter((task) => metaOf(task).order !== undefined)
    .sort((a, b) => metaOf(a).order! - metaOf(b).order!)
  suite.tasks = tasks.map((task) => (metaOf(task).order === undefined ? task : runs.shift()!))
  for (const [index, task] of suite.tasks.entries()) {
    Object.assign(task, { id: `${suite.id}_${index}`, file, suite: suite === file ? undefined : suite })
    if (task.type === 'suite') orderAndNumber(task, file)
  }
}
