import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { bellProject, PLAY } from '../beats/bell.ts'
import { VITEST } from '../vitest-run.ts'

const BROKEN = `playthrough('the bell', bell, ({ beat }) => {
  beat('rings', ({ game }) => game.keyboard.press('KeyB', { hold: '1s' }))
  beat('cheats', ({ game }) => game.shortcut('polish', () => {}))
  beat('waits for the echo', ({ game }) => game.tickUntil(() => false, { cap: '2s', label: 'an echo' }))
  beat('listens', ring)
  beat('leaves', ring)
})`
const broken = () => bellProject({ 'playthroughs/bell.playthrough.js': BROKEN })

test('it shows the beats, the failure, the frontier and the command, in plain text', async () => {
  const { output } = await broken().vitest(PLAY, { PLAYTHROUGH_SEED: '7', PLAYTHROUGH_TRACE: 'off' })
  expect(output).not.toContain('\u001b[?25l')
  expect(output.slice(output.indexOf(' the bell'), output.indexOf('input path (shortcut)'))).toMatchInlineSnapshot(`
    " the bell  seed 7, 60 fps, playthroughs/bell.playthrough.js
     ✓ rings                  1.0 s
     ✓ cheats                 1.0 s  [shortcut]
     ✗ waits for the echo     3.0 s
       game.tickUntil: waited 2 s, its cap, and this never held: an echo
           1.02 s  action  shortcut polish
         game time 3.02 s, tick 181
         the page's text did not change during the beat
       playthroughs/bell.playthrough.js:10
     ↓ 2 beats not reached

     frontier  cheats (2 of 5)
     repeat    npx playthrough run playthroughs/bell.playthrough.js --seed 7 --fps 60

     2 of 5 beats passed in 1 playthrough, 3.0 s of game time, 1 beat went past the "
  `)
})

test('colour follows FORCE_COLOR and NO_COLOR', async () => {
  const project = broken()
  expect((await project.vitest(PLAY, { FORCE_COLOR: '1' })).output).toContain('\u001b[32m✓\u001b[39m rings')
  expect((await project.vitest(PLAY, { NO_COLOR: '1' })).output).not.toContain('\u001b')
})

test('JSON on standard output still parses, and JUnit is true', async () => {
  const project = broken()
  const reporters = ['--reporter=json', '--reporter=junit', '--outputFile.junit=junit.xml']
  const { stdout, output } = await project.run(process.execPath, [VITEST, 'run', ...PLAY, ...reporters])
  const report = JSON.parse(stdout.split('\n').find((line) => line.startsWith('{')))
  expect(stdout).not.toContain('frontier')
  expect(output).toContain('frontier')
  expect(report).toMatchObject({ success: false, numPassedTests: 3, numFailedTests: 1, numPendingTests: 2 })
  expect(readFileSync(join(project.root, 'junit.xml'), 'utf8')).toMatch(
    /tests="6" failures="1".* skipped="2"[^]*an echo/,
  )
})

test('the printed command repeats the one failing run, whatever its names hold', async () => {
  const project = bellProject({
    "playthroughs/it's $HOME.playthrough.js": `
      playthrough('fine', bell, ({ beat }) => beat('rings', ring))
      playthrough('-a (b) "$(touch hacked)" \\u001b[2J', { ...bell, storage: { level: '2' } }, ({ beat }) =>
        beat('draws', () => expect(Math.random()).toBe(0)))`,
  })
  const first = await project.vitest(PLAY, { PLAYTHROUGH_SEED: "dawn's", NO_COLOR: '1' })
  const report = first.output.slice(0, first.output.indexOf('booted from a save'))
  expect(report).toContain('\\u001b[2J [from a save]')
  expect(report).not.toContain('\u001b')

  const [, command] = /^ repeat +(.*)$/m.exec(report)
  const again = await project.run('bash', ['-c', command], { NO_COLOR: '1' })
  expect(again.output).toContain(/expected 0\.\d+ to be/.exec(report)[0])
  expect(again.output).toContain('0 of 1 beat passed in 1 playthrough')
})

test('in watch mode, a change to the game plays it again', async () => {
  const project = bellProject({
    'playthroughs/a.playthrough.js': `playthrough('bell', bell, ({ beat }) => beat('rings', { achieves: rung(1), cap: '1s' }, ring))`,
  })
  const { printed } = project.start(process.execPath, [VITEST, '--watch', ...PLAY], { NO_COLOR: '1' })
  const prints = (text) => vi.waitFor(() => expect(printed.output).toMatch(text), { timeout: 60_000 })
  await prints(/1 of 1 beat passed[^]*Waiting for file changes/)
  project.write('index.html', '<p id="rings">0</p>')
  await prints(/✗ rings[^]*0 of 1 beat passed in 1 playthrough/)
})
