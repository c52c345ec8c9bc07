import { expect, test } from 'vitest'
import expected from '../failures/expected.json' with { type: 'json' }
import { configWith, makeProject } from '../synthetic/vitest-run.ts'

test.for(Object.entries(expected))('%s fails as it should', async ([name, wanted]) => {
  const project = makeProject({
    copy: { '.': 'tests/failures' },
    files: { 'vitest.config.ts': configWith("{ dir: '.' }"), 'one.json': JSON.stringify({ [name]: wanted }) },
  })
  const { code, output } = await project.run(process.execPath, ['check.mjs', 'one.json'], { PLAYTHROUGH_TRACE: '' })
  expect(output.trim()).toBe('1 of 1 fail as they should')
  expect(code).toBe(0)
})
