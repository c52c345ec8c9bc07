import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { bellProject } from '../synthetic/beats/bell.ts'
import { configWith, VITEST } from '../synthetic/vitest-run.ts'
import { BY_DEFAULT, picturesIn, PLAY, yardProject } from '../synthetic/trace/yard.ts'

const BROKEN = `playthrough('the bell', bell, ({ beat }) => {
  beat('rings', ring)
  beat('counts', ({ check }) => check('rang twice', false))
})`
const broken = (files?) => bellProject({ 'playthroughs/bell.playthrough.js': BROKEN }, files)

test('every failed run has files of its own in outputDir, whatever it is called, and a pass has none', async () => {
  const names = ['../../up', 'a/b', 'a\\b', 'A/B', 'A/B', '鐘', 'x'.repeat(400), '\u0000 $(id) <b>']
  const script = `for (const name of ${JSON.stringify(names)})
    playthrough(name, bell, ({ beat }) => beat('fails', () => expect(1).toBe(2)))
    playthrough('a pass', bell, ({ beat }) => beat('rings', { achieves: rung(1) }, ring))`
  const project = bellProject(
    {
      'playthroughs/a/bell.playthrough.js': script,
      'playthroughs/b/bell.playthrough.js': BROKEN.replace('the bell', 'a/b'),
    },
    { 'vitest.config.ts': configWith("{ outputDir: 'out/traces' }") },
  )
  const { output } = await project.vitest(PLAY, { ...BY_DEFAULT, PLAYTHROUGH_FPS: '30,60', PLAYTHROUGH_SEED: 'a/b' })
  expect(output).toContain('✓ rings')
  const written = readdirSync(join(project.root, 'out/traces'))
  expect(written).toHaveLength(2 * 2 * (names.length + 1))
  for (const name of written) expect(name).toMatch(/^[a-z\d][a-z\d-]{0,140}\.(html|ndjson)$/)
  const printed = [...output.matchAll(/^ trace +out\/traces\/(.*)$/gm)].map(([, name]) => name)
  expect(printed.sort()).toEqual(written.filter((name) => name.endsWith('.html')).sort())
})

test('a pass is traced when asked, and is played once', async () => {
  const project = yardProject(`playthrough('a rest', yard, ({ beat }) => {
    beat('rests', async ({ game }) => { tally('rests'); await game.tick('1s') })
    beat('strolls', async (play) => { await stroll('1s')(play); play.check('has moved', play.game.positionOf().z < 6) })
  })`)
  const { code, tests, output } = await project.vitest(PLAY, { ...BY_DEFAULT, PLAYTHROUGH_TRACE: 'on' })
  expect(code).toBe(0)
  const { page } = tests.at(-1).meta.trace
  expect(output).toContain(` trace     ${page}`)
  expect(project.read(page)).toContain('>Passed<')
  expect(picturesIn(project.read(page)).length).toBeGreaterThan(3)
  expect(project.read('tally.txt')).toBe('rests\n')
})

test('PLAYTHROUGH_TRACE=off writes nothing, and another word is refused', async () => {
  const project = broken()
  expect((await project.vitest(PLAY, { PLAYTHROUGH_TRACE: 'off' })).output).toContain('rang twice')
  const { code, tests } = await project.vitest(PLAY, { PLAYTHROUGH_TRACE: 'yes' })
  expect(code).toBe(1)
  expect(tests[0].message).toContain('PLAYTHROUGH_TRACE is "on" or "off", not "yes"')
  expect(existsSync(join(project.root, '.playthrough'))).toBe(false)
})

test('a trace that cannot be written is reported, and the failure stays as it was', async () => {
  const { tests, output } = await broken({ '.playthrough': 'a file' }).vitest(PLAY, BY_DEFAULT)
  expect(tests.map(({ status }) => status)).toEqual(['passed', 'passed', 'failed'])
  expect(tests[2].message).toMatch(/^Error: 1 check failed/)
  expect(tests[2].message).not.toContain('EEXIST')
  expect(output).toMatch(/ trace +could not be written: EEXIST/)
})

test('the trace and the log are attached, and come through merged shards', async () => {
  const project = broken({
    'attached.js': `import { readFileSync } from 'node:fs'
      export default class {
        onTestCaseResult(test) {
          for (const { type, attachment: { path, contentType } } of test.annotations())
            console.log('attached', test.name, type, contentType, readFileSync(path, 'utf8').split('\\n')[0])
        }
      }`,
  })
  const vitest = (...args) =>
    project.run(process.execPath, [VITEST, 'run', ...PLAY, ...args], { ...BY_DEFAULT, PLAYTHROUGH_SEED: '1,2' })
  for (const shard of ['1/2', '2/2']) await vitest(`--shard=${shard}`, '--reporter=blob')
  const { output } = await vitest('--merge-reports', '--reporter=junit', '--reporter=./attached.js')
  const entry = { v: 1, seq: 1, t: expect.any(Number), channel: 'check', type: 'fail', text: 'rang twice' }
  const logs = [...output.matchAll(/^attached counts log application\/x-ndjson (.*)$/gm)]
  expect(logs.map(([, line]) => JSON.parse(line))).toEqual([entry, entry])
  expect(output.match(/^attached counts trace text\/html <!doctype html>$/gm)).toHaveLength(2)
  for (const seed of [1, 2]) {
    const name = `bell-the-bell-seed-${seed}-60fps-\\w+\\.html`
    expect(output).toMatch(new RegExp(`trace +\\.playthrough/${name}`))
    expect(output).toMatch(new RegExp(`<property name="trace" value="${name}"`))
  }
})
