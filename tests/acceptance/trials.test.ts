import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { configWith, makeProject, REPO } from '../synthetic/vitest-run.ts'

const PLAYED = [
  'respawn-mid-walk',
  'quick-start-long-coast',
  'shader-placed-enemy',
  'crowded-describe',
  'diagonal-leap',
]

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
  // diagonal-leap has two playthroughs.
  expect(tests.filter(({ title }) => title === 'boots')).toHaveLength(3 * (PLAYED.length + 1))
})

test.for(['three-r90', 'three-r113'])('a textured mesh is pictured with %s installed', async (version) => {
  const project = makeProject({
    copy: { 'old-three-picture': 'tests/trials/old-three-picture' },
    files: { 'vitest.config.ts': configWith("{ dir: '.' }") },
  })
  const three = join(project.root, 'node_modules/three')
  rmSync(three)
  symlinkSync(join(REPO, 'node_modules', version), three)
  // r90 has no `setAnimationLoop`.
  const game = join(project.root, 'old-three-picture/game.js')
  if (version === 'three-r90') writeFileSync(game, readFileSync(game, 'utf8').replace('setAnimationLoop', 'animate'))

  const { code, output, tests } = await project.vitest(['--project', 'playthrough'], { PLAYTHROUGH_TRACE: 'on' })
  expect(code, output).toBe(0)
  expect(tests.find(({ title }) => title === 'can be pictured').status).toBe('passed')
})

test('trials.test.ts passes', { timeout: 300_000 }, async () => {
  const project = makeProject({ copy: { '.': 'tests/trials' } })
  const { code, output, tests } = await project.vitest(['trials.test.ts'])
  expect(code, output).toBe(0)
  const notPassed = tests.filter(({ status }) => status !== 'passed').map(({ title }) => title)
  expect(notPassed).toEqual([])
  expect(tests).toHaveLength(9)
})
