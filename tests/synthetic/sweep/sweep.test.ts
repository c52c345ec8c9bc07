import { expect, test, vi } from 'vitest'
import { configWith } from '../vitest-run.ts'
import { mineProject, scriptOf, SWEEP } from './mine.ts'

test('it finds the bad seed and the bad frame rate, and each command repeats its failure', async () => {
  const project = mineProject()
  const { code, output, report } = await project.sweep(['--seeds', '51..100', '--fps', '30,60'])
  expect(code).toBe(1)
  expect(report.version).toBe(1)
  const badSeeds = new Set(
    report.runs.filter(({ failure }) => failure?.beat === 'sees the key').map(({ seed }) => seed),
  )
  expect([...badSeeds]).toEqual(['98'])
  for (const { seed, fps, failure } of report.runs) {
    expect(failure?.beat).toBe(badSeeds.has(seed) ? 'sees the key' : fps === 30 ? 'jumps' : undefined)
  }
  expect(report.failures.map(({ beat, count }) => [beat, count])).toEqual([
    ['jumps', 49],
    ['sees the key', 2],
  ])
  expect(output).toMatch(/✗ jumps +\d+\/\d+ +50% +0\.0 s/)

  for (const { beat, reason, repeat } of report.failures) {
    expect(output).toContain(repeat)
    const again = await project.run('bash', ['-c', repeat], { NO_COLOR: '1', PLAYTHROUGH_TRACE: 'off' })
    expect(again.output).toContain(`✗ ${beat}`)
    expect(again.output).toContain(reason.slice(0, 20))
    expect(again.code).toBe(1)
  }
})

test('a run has the hash that it has under Vitest', async () => {
  const project = mineProject()
  const { code, report } = await project.sweep(['--seeds', '1..3', '--workers', '1', '--verify'])
  const { output } = await project.vitest(['--project', 'playthrough'], { PLAYTHROUGH_SEED: '1..3' })
  const hashes = [...output.matchAll(/hash (\S+)/g)].map(([, hash]) => hash)
  expect(new Set(hashes).size).toBe(3)
  expect(report.runs.map(({ hash }) => hash)).toEqual(hashes)
  expect(code).toBe(0)
})

test("a file is fresh for each run, and has its hooks, soft assertions, custom matchers and the config's values", async () => {
  const beats = `
    beat('is fresh', () => expect([++runs, __LEVEL__, import.meta.env.FLAVOUR, hooked]).toEqual([1, 3, 'salt', 1]))
    beat('matches', async () => { expect(4).toBeEven(); await expect.poll(() => 1).toBe(1) })
    beat('is soft', ({ game }) => void expect.soft(game.time, 'the time').not.toBeGreaterThan(0))
    beat('is not reached', () => {})`
  const before = `let runs = 0, hooked = 0; afterEach(() => void hooked++); describe('also', () => test('a unit', () => {}))`
  const project = mineProject(scriptOf(beats, before), {
    'setup.js': `import { expect } from 'vitest'; expect.extend({ toBeEven: (n) => ({ pass: n % 2 === 0, message: () => 'odd' }) })`,
    'vitest.config.ts': configWith(
      "{ setupFiles: ['setup.js'] }",
      "define: { __LEVEL__: '3' }, test: { env: { FLAVOUR: 'salt' } }, resolve: { alias: { '@rules': import.meta.dirname + '/rules.js' } }",
    ),
  })
  const { output, report } = await project.sweep(['--seeds', '1,2', '--workers', '1'])
  expect(report.failures).toMatchObject([{ beat: 'is soft', count: 2, reason: expect.stringContaining('the time') }])
  expect(report.runs[0].failure.place).toMatch(/mine\.playthrough\.ts:8$/)
  expect(output).toContain('1 ordinary test in these files did not run')
})

test('--verify names the first tick at which two plays differ', async () => {
  const beats = `beat('drifts', async ({ game }) => {
    await game.tickUntil(() => game.frame === 9)
    game.find('key').position.y = Number(process.hrtime.bigint() % 1000003n)
    await game.tick(5)
  })`
  const { code, output, report } = await mineProject(scriptOf(beats)).sweep(['--seeds', '1', '--verify'])
  expect(report.runs[0].failure).toMatchObject({ beat: 'drifts', tick: 10 })
  expect(output).toContain('first differ at tick 10, in the scene')
  expect(code).toBe(1)
})

test('--bail stops at the first failure', async () => {
  const { code, output, report } = await mineProject().sweep(['--bail', '--fps', '30', '--workers', '1'])
  expect([code, report.runs.length]).toEqual([1, 1])
  expect(output).toContain('19 more not played (--bail)')
})

test('Ctrl-C prints what has finished', async () => {
  const project = mineProject()
  const { child, printed, ended } = project.start(process.execPath, [
    ...SWEEP,
    '--seeds',
    '1..9999',
    '--json',
    'out/sweep.json',
  ])
  await vi.waitFor(() => expect(printed.output.match(/hash/g)?.length).toBeGreaterThan(4), { timeout: 100_000 })
  process.kill(-child.pid!, 'SIGINT')
  expect(await ended).toBe(130)
  expect(printed.output).toMatch(/✓ rests +(\d+)\/\1[^]*more not played \(interrupted\)/)
  expect(printed.output).not.toContain('lost')
  expect(project.report().interrupted).toBe(true)
})

test.for([
  ['playthroughs/mine.playthrough.ts', 'is the name of a script'],
  ['index.html', "is not a sweep's report"],
  ['level.json', "is not a sweep's report"],
  ['playthroughs', 'is a folder'],
  ['index.html/report.json', 'cannot be written'],
])('--json %s is refused before anything is played', async ([path, message]) => {
  const project = mineProject(undefined, { 'level.json': '{ "version": 1, "runs": [] }' })
  const { code, stdout, output } = await project.run(process.execPath, [...SWEEP, '--json', path])
  expect(output).toContain(message)
  expect([code, stdout]).toEqual([2, ''])
})

test.for([
  [['--seeds', '9..1'], 2, '"9..1" runs backwards'],
  [['--seeds', '1-9'], 2, 'takes two dots'],
  [['--seeds', '1..x'], 2, 'not a range'],
  [['--fps', '0'], 2, '"0" is not a frame rate'],
  [['--workers', 'two'], 2, '--workers takes a whole number'],
  [['--seed', '1'], 2, "Unknown option '--seed'"],
  [['mine', 'cave'], 1, 'matches cave'],
])('%j is refused', async ([args, code, message]) => {
  const result = await mineProject().sweep(args)
  expect(result.output).toContain(message)
  expect(result.code).toBe(code)
})
