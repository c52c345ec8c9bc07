import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { GAME, gameProject, pageWith } from '../synthetic/cli/runner.ts'
import { configWith, VITEST } from '../synthetic/vitest-run.ts'

const eachFrame = (work: string) => `requestAnimationFrame(function f() { ${work}; requestAnimationFrame(f) })`

/** What the game does at a key press, and what its failure says. */
const RUNAWAYS = {
  objects: ['for (;;) kept.push({ at: [kept.length] })', /out of memory.*heap.*one callback[^]*game\.js/],
  numbers: ['for (;;) kept.push(Math.sqrt(kept.length))', /out of memory.*heap.*one callback[^]*game\.js/],
  buffers: ['for (;;) kept.push(new Uint8Array(5e7).fill(1))', /out of memory.*typed arrays[^]*game\.js/],
  promises: ['const f = () => [1, 2].forEach(() => Promise.resolve().then(f)); f()', /promises.*doubling[^]*game\.js/],
  leak: [eachFrame('for (let n = 0; n < 1000; n++) kept.push(new Array(5000).fill(0.5))'), /out of memory.*heap/],
  untouched: [eachFrame('kept.push(new Float32Array(2e7))'), /out of memory.*typed arrays/],
  route: [`fetch('https://scores.example/best')`, /`routes` for https:\/\/scores\.example\/best has not answered/],
} as const

const HEALTHY = {
  hoard:
    'for (let n = 0; n < 20_000; n++) kept.push(new Array(5000).fill(0.5)); kept.push(new Uint8Array(1e9).fill(1))',
  churn: eachFrame('kept[0] = new Float32Array(2e7); kept[1] = new Array(1e6).fill(0.5)'),
}

function projectFor(code: string) {
  return gameProject({
    'index.html': pageWith(),
    'game.js': `${GAME}\nconst kept = []\naddEventListener('keydown', () => { ${code} })`,
    'vitest.config.ts': configWith(),
    'playthroughs/a.playthrough.js': `
      import { expect } from 'vitest'
      import { playthrough } from 'vitest-playthrough'
      const definition = { page: 'index.html', routes: { 'https://scores.example/': () => new Promise(() => {}) } }
      playthrough('first', definition, ({ beat }) => beat('presses', async ({ game }) => {
        await game.keyboard.press('KeyB')
        await game.tick('2s')
        expect(game.positionOf().z).toBeLessThan(0)
      }))
      playthrough('second', definition, ({ beat }) => beat('runs', ({ game }) => game.tickUntil(() => game.time > 1)))`,
  })
}

test.for(Object.keys(RUNAWAYS).flatMap((name) => ['forks', 'threads', 'sweep'].map((how) => [name, how])))(
  'the runaway "%s" fails its beat under %s, and the next game plays',
  async ([name, how]) => {
    const [code, said] = RUNAWAYS[name]
    const project = projectFor(code)
    if (how === 'sweep') {
      const { output } = await project.cli('sweep', '--seeds', '1', '--fps', '60', '--workers', '1')
      expect(output).toMatch(said)
      return expect(output).toMatch(/✗ presses[^]*1 of 2 runs passed/)
    }
    const { tests, output } = await project.vitest(['--project', 'playthrough', '--pool', how], {
      PLAYTHROUGH_TRACE: '',
    })
    expect(
      tests.map(({ status }) => status),
      output,
    ).toEqual(['passed', 'failed', 'passed', 'passed'])
    expect(tests[1].message).toMatch(said)
  },
)

test.for(Object.keys(HEALTHY))('a game that uses much memory is healthy: %s', async (name) => {
  const { code, output } = await projectFor(HEALTHY[name]).play()
  expect(code, output).toBe(0)
})

test('a long callback on a starved machine is no endless loop, and its microtasks wait for it', async () => {
  const project = projectFor('window.work()')
  project.write(
    'playthroughs/a.playthrough.js',
    `import { writeSync } from 'node:fs'
    import { playthrough } from 'vitest-playthrough'
    playthrough('first', { page: 'index.html' }, ({ beat }) => beat('works', async ({ game, check }) => {
      game.window.work = () => {
        let hasRun = false
        Promise.resolve().then(() => (hasRun = true))
        writeSync(1, 'working')
        const from = process.cpuUsage()
        while (process.cpuUsage(from).user < 1.5e6) for (let n = 0; n < 1e6; n++);
        check('the microtask has waited', !hasRun)
      }
      await game.keyboard.press('KeyB')
      check('it is over', true)
    }))`,
  )
  const args = [VITEST, 'run', '--project', 'playthrough']
  const { child, printed, ended } = project.start(process.execPath, args, { PLAYTHROUGH_BACKSTOP: '4' })
  await expect.poll(() => printed.output, { timeout: 60_000 }).toContain('working')
  // The watchdog's sleeps run out while the process is stopped, so it sees the real time go by.
  while (child.exitCode === null && !printed.output.includes('frontier')) {
    process.kill(-child.pid!, 'SIGSTOP')
    await sleep(90)
    process.kill(-child.pid!, 'SIGCONT')
    await sleep(15)
  }
  expect(await ended, printed.output).toBe(0)
})
