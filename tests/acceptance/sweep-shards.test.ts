import { expect, test } from 'vitest'
import { VITEST } from '../synthetic/vitest-run.ts'
import { MINE, mineProject } from '../synthetic/sweep/mine.ts'

const PLAY = ['--project', 'playthrough']
const verdicts = ({ tests }) => tests.map(({ suite, title, status }) => `${suite} ${title} ${status}`)

async function shard(project, count, env) {
  const boots = []
  for (let index = 1; index <= count; index++) {
    const { output } = await project.run(
      process.execPath,
      [VITEST, 'run', ...PLAY, `--shard=${index}/${count}`, '--reporter=blob'],
      env,
    )
    boots.push(output.match(/seed \d+, \d+ fps, playthroughs/g)?.length ?? 0)
  }
  return boots
}

test('two shards of one file share its runs evenly, and merged they equal the unsharded result', async () => {
  const env = { PLAYTHROUGH_SEED: '1..3', PLAYTHROUGH_FPS: '30,60' }
  const project = mineProject(`${MINE}\nimport { test } from 'vitest'\ntest('an ordinary test', () => {})`)
  const whole = await project.vitest(PLAY, env)
  expect(await shard(project, 2, env)).toEqual([3, 3])
  const merged = await project.vitest(['--merge-reports'])
  expect(verdicts(whole)).toHaveLength(25)
  expect(verdicts(merged)).toEqual(verdicts(whole))
  expect(merged.output).toContain('12 of 18 beats passed in 6 playthroughs')
  expect([whole.code, merged.code]).toEqual([1, 1])
})

test('a shard may be left with no run', async () => {
  const project = mineProject()
  expect(await shard(project, 3, { PLAYTHROUGH_SEED: '1,2' })).toEqual([1, 1, 0])
  const merged = await project.vitest(['--merge-reports'])
  expect(merged.tests.map(({ status }) => status)).toEqual(Array(8).fill('passed'))
  expect(merged.code).toBe(0)
})

test('a mistyped file still fails on a shard', async () => {
  const { code } = await mineProject().vitest([...PLAY, '--shard=1/2', 'cave'], { PLAYTHROUGH_SEED: '1,2' })
  expect(code).toBe(1)
})
