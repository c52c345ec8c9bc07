import { expect, test } from 'vitest'
import { bellProject, PLAY } from '../beats/bell.ts'
import { configWith } from '../vitest-run.ts'

const THREE_BEATS = `playthrough('bell', bell, ({ beat }) => {
  for (const times of [1, 2, 3]) beat('ring ' + times, { achieves: rung(times) }, ring)
})`

test('the totals under -t add up', async () => {
  const project = bellProject({ 'playthroughs/a.playthrough.js': THREE_BEATS })
  const { output } = await project.vitest([...PLAY, '-t', 'ring 2'], { NO_COLOR: '1' })
  expect(output).toMatch(/Tests +3 passed \| 1 skipped \(4\)/)
})

test('when runs are dealt out, a shard fails only for a -t that matches on none', async () => {
  const project = bellProject({ 'playthroughs/a.playthrough.js': THREE_BEATS })
  const shard = (pattern) => project.vitest([...PLAY, '--shard=1/2', '-t', pattern], { PLAYTHROUGH_SEED: '1,2' })
  expect((await shard('seed 2')).code).toBe(0)
  expect(await shard('seed 3')).toMatchObject({ code: 1, output: expect.stringContaining('none matches /seed 3/') })
})

test('under --no-isolate, only the files that import the package get its timeout, even through a helper', async () => {
  const hasTimeout = (ms) => `import { expect, test } from 'vitest'
    test('${ms}', ({ task }) => expect(task.timeout).toBe(${ms}))`
  const files = {
    'helper.js': `export { boot } from 'vitest-playthrough'`,
    'a.test.js': `import './helper.js' // The longest file runs first.\n${hasTimeout(45_000)}`,
    'b.test.js': `import './helper.js'\n${hasTimeout(45_000)}`,
    'c.test.js': hasTimeout(5000),
  }
  const { tests } = await bellProject({}, files).vitest(['--no-isolate', '--maxWorkers=1'])
  expect(tests.map(({ status, message }) => message || status)).toEqual(['passed', 'passed', 'passed'])
})

test('a config of any name runs the unit tests as it does without the plugin', async () => {
  const files = {
    'games.config.js': configWith('', `test: { globalSetup: ['setup.js'] }`),
    'setup.js': `export default () => console.log('set up')`,
    'a.test.js': `import { expect, test } from 'vitest'
      test('unnamed', ({ task }) => expect(task.file.projectName).toBeFalsy())`,
    'b.test.js': 'throw new Error("excluded by a flag that no project is given")',
  }
  const { code, output } = await bellProject({}, files).vitest([
    '--config',
    'games.config.js',
    '--exclude',
    'b.test.js',
  ])
  expect(code, output).toBe(0)
  expect(output.match(/^set up$/gm)).toHaveLength(1)
})

test("requireAssertions still holds for an ordinary test, and a beat's own hasAssertions", async () => {
  const script = `test('idle', () => {})
    playthrough('bell', bell, ({ beat }) => {
      beat('guarded', { achieves: rung(1) }, ring)
      beat('counts', { achieves: rung(2) }, (play) => (expect.hasAssertions(), ring(play)))
    })`
  const config = { 'vitest.config.ts': configWith('', 'test: { expect: { requireAssertions: true } }') }
  const { tests } = await bellProject({ 'playthroughs/a.playthrough.js': script }, config).vitest(PLAY)
  expect(tests.map(({ status }) => status)).toEqual(['failed', 'passed', 'passed', 'failed'])
})
