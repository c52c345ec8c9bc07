import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { GAME, gameProject, pageWith } from '../synthetic/cli/runner.ts'
import { tsconfigWith, typeErrorsOf } from '../synthetic/type-check.ts'
import { REPO } from '../synthetic/vitest-run.ts'

function trial(name) {
  const dir = join(REPO, 'tests/trials', name)
  return Object.fromEntries(readdirSync(dir).map((file) => [file, readFileSync(join(dir, file), 'utf8')]))
}

/** Runs `init` and then what it wrote, which has to pass. */
async function firstRun(files) {
  const project = gameProject(files)
  const { code, output } = await project.cli('init')
  expect(code, output).toBe(0)
  const played = await project.play()
  expect(played.code, played.output).toBe(0)
  return { project, output, beats: played.tests.slice(1).map(({ title }) => title) }
}

const KEYLESS = GAME.replace(/^onkeydown.*/m, '')
const SCENE = 'draws its scene'
const STEERS = 'presses ArrowRight, and the #ff0000 BoxGeometry moves'
const cover = (html) => `<div id="cover" style="position: fixed; inset: 0">${html}</div>`
/** The key works only once `begun` is set. */
const gated = (html, script = '') => ({
  'index.html': pageWith(html),
  'game.js': `${GAME.replace('if (right)', 'if (right && window.begun)')}
    const $ = (selector) => document.querySelector(selector)
    window.begin = () => ($('#cover').remove(), (window.begun = true))
    ${script}`,
})

test.for([
  ['prompt-fades-in', ['waits 2s', 'presses Enter', SCENE, 'presses W, and the camera moves']],
  ['start-below-the-fold', ['clicks "Play"', SCENE, 'presses W, and the camera moves']],
  ['start-after-dead-ends', ['clicks "Level 1"', SCENE, 'presses W, and the camera moves']],
  ['right-drag-view', [SCENE, 'drags with the right button, and the camera moves']],
])('%s', async ([name, beats]) => {
  expect((await firstRun(trial(name))).beats).toEqual(beats)
})

test('page-without-script', async () => {
  const project = gameProject(trial('page-without-script'))
  for (const args of [[], ['index.html']]) {
    const { code, output } = await project.cli('init', ...args)
    expect(output).toMatch(/has no script.*build the game/s)
    expect(code).toBe(1)
  }
})

test.for([
  {
    name: 'a button that comes up late over a game that shows',
    files: gated(
      '<button id="cover" hidden style="position: fixed; top: 0" onclick="begin()">Start</button>',
      "setTimeout(() => ($('#cover').hidden = false), 3500)",
    ),
    steps: ['waits 4s', 'clicks "Start"'],
  },
  {
    name: 'a start button that a choice enables',
    files: gated(
      cover(
        '<button onclick="go.disabled = false">Knight</button><button id="go" disabled onclick="begin()">Go</button>',
      ),
    ),
    steps: ['clicks "Knight"', 'clicks "Go"'],
  },
  {
    name: 'a name that has to be typed',
    files: gated(
      cover('<input id="who"><button onclick="if (who.value) begin()">Play</button>'),
      'who.onkeydown = (event) => event.stopPropagation()',
    ),
    steps: ['types in #who', 'clicks "Play"'],
  },
  {
    name: 'a screen that leads away from the game',
    files: gated(
      cover(
        `<button onclick="this.parentNode.innerHTML = '<p>Gracias</p>'">Autores</button><button onclick="begin()">Jugar</button>`,
      ),
    ),
    steps: ['clicks "Jugar"'],
  },
  {
    name: 'a screen that slides away',
    files: gated(cover(`<button onclick="this.parentNode.style.translate = '0 -100%'; begun = true">Play</button>`)),
    steps: ['clicks "Play"'],
  },
  {
    name: 'a prompt that is drawn in the scene',
    files: gated(
      '',
      "addEventListener('keydown', ({ code }) => code === 'Enter' && ((window.begun = true), box.translateY(1)))",
    ),
    steps: ['presses Enter'],
  },
  {
    name: 'a prompt that follows a loading screen',
    files: gated(
      cover('Loading<p id="hint" hidden>Press Enter</p>'),
      "setTimeout(() => ((hint.hidden = false), addEventListener('keydown', ({ code }) => code === 'Enter' && begin())), 1500)",
    ),
    steps: ['waits 2s', 'presses Enter'],
  },
  {
    name: 'a prompt for a letter',
    files: gated(cover('<p>Press [P] to play</p>'), "addEventListener('keydown', ({ key }) => key === 'p' && begin())"),
    steps: ['presses P'],
  },
  {
    name: 'pages of a story',
    files: gated(cover('<p id="page">1</p><button onclick="if (++page.textContent > 2) begin()">Next</button>')),
    steps: ['clicks "Next"', 'clicks "Next" (2)'],
  },
])('it gets past $name', async ({ files, steps }) => {
  expect((await firstRun(files)).beats).toEqual([...steps, SCENE, STEERS])
})

const STILL = `${KEYLESS.replace('position.z -= 0.2', ';')}
  const twin = () => box.clone().translateX(2)\n`

test.for([
  [
    'onmousemove = ({ buttons }) => buttons === 4 && camera.rotateY(0.02)',
    'drags with the middle button, and the camera turns',
  ],
  ['onwheel = () => camera.translateZ(1)', 'turns the wheel, and the camera moves'],
  ['onkeydown = () => box.rotateY(1)', 'presses W, and the #ff0000 BoxGeometry turns'],
  [
    'let piece = twin(); scene.add(piece); onkeydown = () => scene.remove(piece).add((piece = twin().translateY(1)))',
    'presses W, and the #ff0000 BoxGeometry group moves',
  ],
  ['scene.add(twin()); onkeydown = () => box.rotateY(1)', 'presses W, and scene.children[0] turns'],
  ['onclick = () => scene.add(new THREE.Mesh(new THREE.ConeGeometry()))', 'clicks the mouse, and more is drawn'],
])('with %j, the last beat is %j, which fails without it', async ([script, beat]) => {
  const files = { 'index.html': pageWith(), 'game.js': STILL + script, 'tsconfig.json': tsconfigWith() }
  const { project, beats } = await firstRun(files)
  expect(beats).toEqual([SCENE, beat])
  expect(await typeErrorsOf(project)).toBe('')
  project.write('game.js', STILL + script.replace(/\bon[a-z]+ =/, 'const unheard ='))
  expect((await project.play()).tests.at(-1)).toMatchObject({ title: beat, status: 'failed' })
})

test('the screen that ends an idle game is not taken for its start', async () => {
  const end = '<div id="end" hidden style="position: fixed; inset: 0" onclick="this.remove()">Fin</div>'
  const game = `${GAME}\nsetTimeout(() => (document.querySelector('#end').hidden = false), 4500)`
  expect((await firstRun({ 'index.html': pageWith(end), 'game.js': game })).beats).toEqual([SCENE, STEERS])
})

test.for([
  { 'src/template.html': pageWith('', '<%= htmlWebpackPlugin.options.title %>') },
  { 'index.html': pageWith(), 'package.json': '{ "devDependencies": { "webpack": "5" } }' },
])("webpack's build is played, and not its source: %j", async (source) => {
  const { output } = await gameProject({ ...source, 'dist/index.html': pageWith(), 'dist/game.js': GAME }).cli('init')
  expect(output).toMatch(/Playing dist\/index\.html[^]*presses ArrowRight/)
})

test('a draft that checks no input is not written while the game lacks a package', async () => {
  const script = '<script src="https://cdn.jsdelivr.net/npm/keymaster@1.6.2/keymaster.js"></script>'
  const project = gameProject({ 'index.html': pageWith(script), 'game.js': KEYLESS })
  expect(await project.cli('init')).toMatchObject({ code: 1, output: expect.stringContaining('keymaster@1.6.2') })
  expect(existsSync(join(project.root, 'playthroughs'))).toBe(false)
})

test('a guard that a respawn would meet without the input is not written', async () => {
  const script = `onkeydown = () => (box.translateY(1), camera.rotateY(1))
    const respawn = () => scene.remove(box).add(twin().translateY(500))
    setTimeout(() => box.position.y || respawn(), 2500)`
  const { beats } = await firstRun({ 'index.html': pageWith(), 'game.js': STILL + script })
  expect(beats.at(-1)).toBe('presses W, and the camera turns')
})

test('it gives no install command for a script that the game does without', async () => {
  const shim = '<script async src="https://unpkg.com/es-module-shims@1.6.3/dist/es-module-shims.js"></script>'
  const { output } = await gameProject({ 'index.html': pageWith(shim), 'game.js': GAME }).cli('init')
  expect(output).toMatch(/failed to load .*es-module-shims/)
  expect(output).not.toContain('npm install')
})

test('a request to another origin that the game does not catch is allowed, and no other error is', async () => {
  const game = `${GAME}\nfetch('https://scores.example/top').then((response) => response.json())`
  const { project, output } = await firstRun({ 'index.html': pageWith(), 'game.js': game })
  expect(output).toMatch(/Failed to fetch.*https:\/\/scores\.example\/top/)
  project.write('game.js', `${game}\nPromise.reject(new TypeError('Failed to fetch the key'))`)
  expect((await project.play()).code).toBe(1)
})

test('a draft that fails after its last beat is reported, and the next is written', async () => {
  const script = `addEventListener('keydown', ({ code }) => {
    if (code !== 'KeyW') return
    box.position.y += 1
    setTimeout(() => { throw new Error('bad landing') }, 2500)
  })`
  const { output, beats } = await firstRun({ 'index.html': pageWith(), 'game.js': `${GAME}\n${script}` })
  expect(output).toMatch(/fails when the player presses W.*bad landing/)
  expect(beats).toEqual([SCENE, STEERS])
})

test.for([
  ['every draft is red', { 'index.html': pageWith(), 'game.js': `${KEYLESS}\nsetTimeout(() => boom(), 2500)` }],
  ['its start button throws', gated(cover('<button onclick="boom()">Play</button>'))],
])('nothing is written if %s', async ([, files]) => {
  const project = gameProject(files)
  expect(await project.cli('init')).toMatchObject({ code: 1, output: expect.stringContaining('boom is not defined') })
  expect(existsSync(join(project.root, 'playthroughs'))).toBe(false)
})
