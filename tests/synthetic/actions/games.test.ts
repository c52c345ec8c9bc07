import { expect, test } from 'vitest'
import { makeProject, shared } from '../vitest-run.ts'

const notPassed = (tests: { status: string }[]) => tests.filter(({ status }) => status !== 'passed')

const RATES = [30, 60, 144]

const played = shared(() => {
  // One file, so that the harness is loaded and optimised once.
  const all = `import.meta.glob('../*/*.playthrough.ts', { eager: true })`
  const project = makeProject({ copy: { '.': 'tests/games' }, files: { 'playthroughs/all.playthrough.ts': all } })
  return project.vitest(['--project', 'playthrough'], { PLAYTHROUGH_FPS: RATES.join() })
})

test.for(RATES)('the small games are won at %i fps', { timeout: 300_000 }, async (fps) => {
  const { code, tests } = await played()
  const atRate = tests.filter(({ suite }) => suite.endsWith(`[${fps} fps]`))
  expect(notPassed(atRate)).toEqual([])
  expect(new Set(atRate.map(({ suite }) => suite)).size).toBe(4)
  expect(code).toBe(0)
})
