import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { configWith, makeProject, REPO } from '../synthetic/vitest-run.ts'
import expected from '../verdicts/expected.json' with { type: 'json' }

const shed = () =>
  makeProject({
    copy: { '.': 'tests/verdicts', 'check.mjs': 'tests/failures/check.mjs' },
    files: { 'vitest.config.ts': configWith("{ dir: '.' }") },
  })

test('each broken game is red, and its failure names the cause', { timeout: 600_000 }, async () => {
  const { code, output } = await shed().run(process.execPath, ['check.mjs', 'expected.json'], { PLAYTHROUGH_TRACE: '' })
  const { length } = Object.keys(expected)
  expect(output.trim()).toBe(`${length} of ${length} fail as they should`)
  expect(code).toBe(0)
})

test('each healthy game is green', { timeout: 300_000 }, async () => {
  const { code, output, tests } = await shed().vitest(['--project', 'playthrough', 'healthy/'])
  expect(code, output).toBe(0)
  expect(tests.filter(({ status }) => status !== 'passed')).toEqual([])
  expect(output).toMatch(/takes the bucket.*\[unproved\]/)
  expect(output.match(/did not load \/shed\/saves\/slot-1.json/g)).toHaveLength(1)
  const files = readdirSync(join(REPO, 'tests/verdicts/healthy'))
  expect(tests.filter(({ title }) => title === 'boots')).toHaveLength(files.length)
})
