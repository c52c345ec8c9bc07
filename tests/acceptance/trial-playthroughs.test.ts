import { expect, test } from 'vitest'
import { configWith, makeProject } from '../synthetic/vitest-run.ts'

const PLAYED = ['respawn-mid-walk', 'quick-start-long-coast', 'shader-placed-enemy', 'crowded-describe']

test("the trials' playthroughs pass at each frame rate", { timeout: 300_000 }, async () => {
  const project = makeProject({
    copy: { '.': 'tests/trials' },
    files: { 'vitest.config.ts': configWith("{ dir: '.' }") },
  })
  const { code, output, tests } = await project.vitest(['--project', 'playthrough', ...PLAYED], {
    PLAYTHROUGH_FPS: '30,60,144',
  })
  expect(code, output).toBe(0)
  expect(tests.filter(({ status }) => status !== 'passed')).toEqual([])
  expect(tests.filter(({ title }) => title === 'boots')).toHaveLength(3 * PLAYED.length)
})
