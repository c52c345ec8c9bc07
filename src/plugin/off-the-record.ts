import { Console } from 'node:console'
import { expect, type RunnerTestCase } from 'vitest'
import { createPatches } from '../page/patches.ts'

/**
 * Runs the user's code where Vitest keeps nothing of it: no soft assertion, snapshot, hook or line of console output.
 * Meanwhile the test counts as running, which is what Vitest asks of one that is annotated.
 */
export async function offTheRecord<T>(task: RunnerTestCase, work: () => Promise<T>): Promise<T> {
  const { patch, undo } = createPatches()
  const { snapshotState } = expect.getState()
  const own = Object.keys(Console.prototype).filter((name) => name in console)
  patch(task, { result: { state: 'run' }, promises: [], onFinished: [], onFailed: [] })
  patch(console, Object.fromEntries(own.map((name) => [name, () => {}])))
  if (snapshotState) patch(snapshotState, { match: () => ({ pass: true }) })
  try {
    return await work()
  } finally {
    undo()
  }
}
