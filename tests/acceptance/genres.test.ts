import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { configWith, makeProject, REPO } from '../synthetic/vitest-run.ts'

const RATES = [30, 60, 144]
const GAMES = readdirSync(join(REPO, 'tests/genres'), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name)

test.for(GAMES)('%s is won at each frame rate', { timeout: 300_000 }, async (name) => {
  const project = makeProject({
    copy: { [name]: `tests/genres/${name}` },
    files: { 'vitest.config.ts': configWith("{ dir: '.' }") },
  })
  const { code, output, tests } = await project.vitest(['--project', 'playthrough'], { PLAYTHROUGH_FPS: RATES.join() })
  expect(code, output).toBe(0)
  expect(tests.filter(({ status }) => status !== 'passed')).toEqual([])
  expect(tests.filter(({ title }) => title === 'boots')).toHaveLength(RATES.length)
})
