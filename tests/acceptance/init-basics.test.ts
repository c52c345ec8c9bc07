import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tsconfigWith, typeErrorsOf } from '../synthetic/type-check.ts'
import { GAME, gameProject, pageWith } from '../synthetic/cli/runner.ts'

const runner = { 'index.html': pageWith(), 'game.js': GAME }
const statuses = ({ tests }) => tests.map(({ title, status }) => `${title}: ${status}`)

test('it finds the way in and the key that works, and the playthrough goes red when that key does not', async () => {
  const menu = '<div id="menu" style="position: fixed; inset: 0"><button>Opções</button><b>It\'s `${já}`\\</b></div>'
  const project = gameProject({
    'index.html': pageWith(menu, "'); throw 1 //"),
    'game.js': GAME,
    'tsconfig.json': tsconfigWith(),
  })
  const { code, output } = await project.cli('init')
  expect(output).toContain('Add .playthrough/ to .gitignore')
  expect(code).toBe(0)
  const played = await project.play()
  expect(played.tests[0].suite).toBe("'); throw 1 //: first steps")
  expect(statuses(played).slice(1)).toEqual([
    'clicks "It\'s `${já}`\\": passed',
    'draws its scene: passed',
    'presses ArrowRight, and the #ff0000 BoxGeometry moves: passed',
  ])
  expect(await typeErrorsOf(project)).toBe('')

  project.write('game.js', GAME.replace('if (right)', 'if (false)'))
  expect(statuses(await project.play()).at(-1)).toMatch(/^presses .*: failed$/)

  const config = project.read('vitest.config.ts')
  project.write('playthroughs/first.playthrough.ts', 'mine')
  expect((await project.cli('init', 'index.html')).code).toBe(0)
  expect([project.read('vitest.config.ts'), project.read('playthroughs/first.playthrough.ts')]).toEqual([
    config,
    'mine',
  ])
})

test.for([
  "import shared from './shared.js'\nexport default shared",
  'const playthroughs = 1\nexport default { define: { playthroughs } }',
])('a config that cannot take the plugin is left alone, and the lines are printed: %j', async (config) => {
  const project = gameProject({ ...runner, 'vitest.config.ts': config, 'shared.js': 'export default {}' })
  const { output } = await project.cli('init')
  expect(output).toContain('plugins: [playthroughs()],')
  expect(output).toContain('Wrote playthroughs/first.playthrough.js')
  expect(project.read('vitest.config.ts')).toBe(config)
})

test('with no page or several, it says what it found and writes nothing; a build is the last resort', async () => {
  const project = gameProject({})
  expect(await project.cli('init')).toMatchObject({ code: 1, output: expect.stringContaining('no HTML page') })
  for (const dir of ['docs', 'public', 'dist']) project.write(`${dir}/index.html`, pageWith())
  expect((await project.cli('init')).output).toMatch(/Several pages[^]*docs\/index\.html\n +public\/index\.html/)
  expect((await project.cli('init', 'nowhere.html')).code).toBe(2)
  expect(readdirSync(project.root).sort()).toEqual(['dist', 'docs', 'node_modules', 'package.json', 'public'])

  project.write('dist/game.js', '')
  for (const dir of ['docs', 'public']) project.write(`${dir}/index.html`, '<p>A template</p>')
  const { code, output } = await project.cli('init')
  expect(output).toMatch(/Playing dist\/index\.html[^]*renders no three\.js scene/)
  expect(code).toBe(1)
  expect(existsSync(join(project.root, 'playthroughs'))).toBe(false)
})

test('it says what to install', async () => {
  const project = gameProject({ ...runner, 'game.js': `import 'https://esm.sh/cannon-es@0.20.0'\n${GAME}` })
  expect(await project.cli('init')).toMatchObject({ code: 1, output: expect.stringContaining('cannon-es@0.20.0') })
  for (const name of ['three', 'vitest']) rmSync(join(project.root, 'node_modules', name))
  expect((await project.cli('init')).output).toMatch(/npm install -D vitest@\w+ three/)
})

test('it owns up when no control has an effect', async () => {
  const project = gameProject({ ...runner, 'game.js': GAME.replace(/^onkeydown.*/m, '') })
  expect((await project.cli('init')).output).toMatch(/waits, and the camera moves\n.*no beat checks the controls/)
  const { code, tests } = await project.play()
  expect([code, tests[0].suite]).toEqual([0, 'Runner: first steps (no input is checked yet)'])
})

test('a button in the middle of the view is tried, in any language', async () => {
  const button = '<p style="position: fixed; inset: 40%" onclick="this.remove(); window.begun = true">Kezdés</p>'
  const game = GAME.replace('if (right)', 'if (right && window.begun)')
  const { output } = await gameProject({ 'index.html': pageWith(button), 'game.js': game }).cli('init')
  expect(output).toMatch(/clicks "Kezdés"[^]*presses ArrowRight/)
})

test("a manual's index does not outrank a page at the top", async () => {
  const { output } = await gameProject({ 'play.html': pageWith(), 'docs/index.html': pageWith() }).cli('init')
  expect(output).toMatch(/Several pages[^]*docs\/index\.html\n +play\.html/)
})

test('a prompt that comes late is answered, a key that throws is reported, and a HUD can be the proof', async () => {
  const game = `${GAME.replace(/^onkeydown.*/m, '')}
    const [hint, score] = document.querySelectorAll('p')
    setTimeout(() => (onkeydown = ({ code }) => {
      if (code === 'Enter') hint.hidden = true
      if (code === 'KeyW') throw new Error('no legs')
      if (code === 'ArrowUp' && hint.hidden) score.textContent++
    }), 500)`
  const project = gameProject({ 'index.html': pageWith('<p>Press Enter</p><p id="score">0</p>'), 'game.js': game })
  expect((await project.cli('init')).output).toMatch(/fails when the player presses W.*no legs/)
  expect(statuses(await project.play()).slice(1)).toEqual([
    'presses Enter: passed',
    'draws its scene: passed',
    'presses ArrowUp, and #score changes: passed',
  ])
})
