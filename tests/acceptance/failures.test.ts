import { expect, test } from 'vitest'
import { configWith, makeProject } from '../synthetic/vitest-run.ts'
import { checkFailures } from './check-failures.ts'

test('each of the failures fails as it should', { timeout: 600_000 }, async () => {
  const { write, run } = makeProject({
    copy: { '.': 'tests/failures' },
    files: { 'vitest.config.ts': configWith("{ dir: '.' }") },
  })
  async function node(args, env) {
    const { code, output } = await run(process.execPath, args, { PLAYTHROUGH_TRACE: '', ...env })
    expect.soft(code, output).toBe(0)
    return output
  }
  await checkFailures({ write, node })
})
