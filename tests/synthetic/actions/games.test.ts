import { expect, test } from 'vitest'
import { configWith, makeProject } from '../vitest-run.ts'

const notPassed = (tests: { status: string }[]) => tests.filter(({ status }) => status !== 'passed')

test.for(['30', '60', '144'])('the small games are won at %s fps', { timeout: 300_000 }, async (fps) => {
  const project = makeProject({
    copy: { '.': 'tests/games' },
    files: { 'vitest.config.ts': configWith("{ dir: '.' }") },
  })
  const { code, tests } = await project.vitest(['--project', 'playthrough'], { PLAYTHROUGH_FPS: fps })
  expect(notPassed(tests)).toEqual([])
  expect(new Set(tests.map(({ suite }) => suite)).size).toBe(4)
  expect(code).toBe(0)
})
