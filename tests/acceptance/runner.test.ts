import { join } from 'node:path'
import { expect, test } from 'vitest'
import { makeProject, REPO } from '../synthetic/vitest-run.ts'

test("the package behaves under Vitest's flags and its own", { timeout: 15 * 60_000 }, async () => {
  const { run } = makeProject({ copy: { shed: 'tests/verdicts/shed' } })
  const { code, output } = await run('bash', [join(REPO, 'tests/verdicts/runner.sh')])
  expect(output.split('\n').filter((line) => line && !line.startsWith('holds'))).toEqual([
    '15 of 15 runner checks hold',
  ])
  expect(code).toBe(0)
})
