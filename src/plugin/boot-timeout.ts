import { TestRunner, vi } from 'vitest'
import { provided } from './inject.ts'
import { beforeEachTestFile, currentTestFile } from './vitest-internals.ts'

/** In place of Vitest's 5 s, which a cold boot can take by itself. The backstop has its turn first. */
const BOOT_TEST_MS = 45_000

function lengthenTimeouts() {
  if (provided('launch')?.hasDefaultTimeout) vi.setConfig({ testTimeout: BOOT_TEST_MS, hookTimeout: BOOT_TEST_MS })
}

/** Vitest reads a test's timeout as it is declared, so a file that may boot a game is given its own as it imports us. */
export function allowTimeToBoot(): void {
  if (!currentTestFile()) return
  lengthenTimeouts()
  // Under --no-isolate, the worker's later files find the package loaded already.
  if (!provided('gameTests')) return
  beforeEachTestFile(TestRunner, (file) => {
    if (provided('gameTests')?.includes(file)) lengthenTimeouts()
  })
}
