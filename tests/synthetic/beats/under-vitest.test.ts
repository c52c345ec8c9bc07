import { expect, test } from 'vitest'
import { bellProject, PLAY, THREE_RINGS } from './bell.ts'

const statuses = ({ tests }) => tests.map(({ title, status }) => `${title}: ${status}`)

test('selecting a beat plays those before it, and selecting none fails', async () => {
  const project = bellProject({ 'playthroughs/a.playthrough.js': THREE_RINGS })
  const selected = await project.vitest([...PLAY, '-t', 'ring 2'])
  expect(statuses(selected)).toEqual(['boots: passed', 'ring 1: passed', 'ring 2: passed', 'ring 3: skipped'])
  expect(selected.code).toBe(0)

  const mistyped = await project.vitest([...PLAY, '-t', 'rnig'])
  expect(mistyped.output).toMatch(/No beat was played: none matches \/rnig\/[^]*ring 1/)
  expect(mistyped.code).toBe(1)
})

test('concurrency, shuffling and repeats do not apply', async () => {
  const project = bellProject({
    'playthroughs/a.playthrough.js': `describe('all', { repeats: 2 }, () => {${THREE_RINGS}})`,
  })
  const result = await project.vitest([...PLAY, '--sequence.concurrent', '--sequence.shuffle'])
  expect(statuses(result)).toEqual(['boots: passed', 'ring 1: passed', 'ring 2: passed', 'ring 3: passed'])
})

test('a failed soft assertion fails its beat, and the rest are skipped', async () => {
  const project = bellProject({
    'playthroughs/a.playthrough.js': `playthrough('bell', bell, ({ beat }) => {
      beat('soft', () => void expect.soft(1, 'the count').toBe(2))
      beat('later', ring)
    })`,
  })
  const result = await project.vitest(PLAY)
  expect(statuses(result)).toEqual(['boots: passed', 'soft: failed', 'later: skipped'])
  expect(result.output).toMatch(/✗ soft.*\n +the count/)
  expect(result.code).toBe(1)
})

test('lists of seeds and frame rates give a run each, and a bad list fails', async () => {
  const project = bellProject({ 'playthroughs/a.playthrough.js': THREE_RINGS })
  const { tests } = await project.vitest(PLAY, { PLAYTHROUGH_SEED: '1..2', PLAYTHROUGH_FPS: '30,144' })
  const times = tests.filter(({ title }) => title === 'ring 3').map(({ suite, meta }) => [suite, meta.beat.to])
  expect(times).toEqual([
    ['bell [seed 1, 30 fps]', 6 / 30],
    ['bell [seed 1, 144 fps]', 6 / 144],
    ['bell [seed 2, 30 fps]', 6 / 30],
    ['bell [seed 2, 144 fps]', 6 / 144],
  ])
  const bad = await project.vitest(PLAY, { PLAYTHROUGH_FPS: 'fast' })
  expect(bad.tests[0].message).toContain('PLAYTHROUGH_FPS: "fast" is not a frame rate')
  expect(bad.code).toBe(1)
})

test('a test that boots fails at its end for a failed check or a pending action', async () => {
  const project = bellProject({
    'a.test.js': `
      test('check', async () => (await boot(bell)).check('it is brass', false))
      test('pending', async () => void (await boot(bell)).game.tick(100))
      test('disposed', async () => { const play = await boot(bell); await play[Symbol.asyncDispose](); await boot(bell) })`,
  })
  const { tests } = await project.vitest([])
  expect(tests.map(({ status }) => status)).toEqual(['failed', 'failed', 'passed'])
  expect(tests[0].message).toContain('it is brass')
  expect(tests[1].message).toContain('game.tick was still going when the test ended')
})

test("a file that imports the package gets a longer timeout, unless one is set, and other files keep Vitest's", async () => {
  const timeoutIs = (ms) => `test('timeout', ({ task }) => expect(task.timeout).toBe(${ms}))`
  const project = bellProject(
    { 'a.test.js': timeoutIs('Number(process.env.WANTED)') },
    { 'b.test.js': `import { expect, test } from 'vitest'; ${timeoutIs(5000)}` },
  )
  expect(statuses(await project.vitest([], { WANTED: '45000' }))).toEqual(['timeout: passed', 'timeout: passed'])
  expect(statuses(await project.vitest(['a.test', '--testTimeout=700'], { WANTED: '700' }))).toEqual([
    'timeout: passed',
  ])
})
