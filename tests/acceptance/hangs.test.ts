// Each of these waits out the backstop in real time.
import { expect, test } from 'vitest'
import { bellProject, PLAY, THREE_RINGS } from '../synthetic/beats/bell.ts'
import { mineProject, scriptOf } from '../synthetic/sweep/mine.ts'

test.for(['forks', 'threads', 'vmThreads'])(
  'the backstop ends a hang in the %s pool, and the next game plays',
  async (pool) => {
    const project = bellProject({
      'playthroughs/a.playthrough.js': `
      // The first boot is slow on a busy machine, so it has the default backstop.
      test('warms up', async () => { await boot(bell); process.env.PLAYTHROUGH_BACKSTOP = '1' }, 60_000)
      playthrough('loop', bell, ({ beat }) => beat('spins', ({ game }) => (game.window.hangs = true) && game.tick()))
      test('in a test', async () => { const { game } = await boot(bell); game.window.hangs = true; await game.tick() }, 60_000)
      ${THREE_RINGS}`,
    })
    const { tests } = await project.vitest([...PLAY, '--pool', pool])
    for (const { message } of [tests[2], tests[3]]) expect(message).toMatch(/endless loop[^]*in frame \(index\.html:\d/)
    expect(tests.at(-1).status).toBe('passed')
  },
)

test('in a sweep, a worker that crashes, loops or freezes costs one run', async () => {
  const beats = `
    beat('starts', ({ game }) => game.tick())
    beat('goes wrong', ({ game }) => {
      const fps = Math.round(game.frame / game.time)
      if (fps === 31) process.kill(process.pid, 'SIGKILL')
      if (fps === 33) for (;;);
      if (fps === 35) process.kill(process.pid, 'SIGSTOP')
    })`
  const { code, report } = await mineProject(scriptOf(beats)).sweep(
    ['--seeds', '1', '--fps', '30..36', '--workers', '1'],
    { PLAYTHROUGH_BACKSTOP: '4' },
  )
  expect(report.runs.map(({ failure }) => failure && `${failure.beat}: ${failure.reason}`)).toEqual([
    undefined,
    expect.stringMatching(/^goes wrong: The worker was lost: it exited/),
    undefined,
    expect.stringMatching(/^goes wrong: .*endless loop/),
    undefined,
    expect.stringMatching(/^goes wrong: .*no sign of life/),
    undefined,
  ])
  expect(code).toBe(1)
})
