import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { PNG } from 'pngjs'
import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import manifest from '../../../package.json' with { type: 'json' }
import { shed } from '../drivers/shed.ts'
import { REPO } from '../vitest-run.ts'
import { GAME, gameProject, pageWith } from './runner.ts'

const MODELS = `
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js'
const { scene: bell } = await new GLTFLoader().loadAsync('models/bell.glb')
bell.traverse((part) => Object.assign(part, { name: '', userData: {} }))
scene.add(bell, await new OBJLoader().loadAsync('models/sail.obj'))`

test('it starts the game, names the file of each model, says what moves and writes a picture', async () => {
  const project = gameProject({
    'index.html': pageWith('<div id="menu"><button>Play</button></div><p id="lives">3 lives</p>'),
    'game.js': GAME + MODELS,
    'models/sail.obj': 'v 0 0 0.1\nv 1 0 0\nv 0 1.3 0\nf 1 2 3\n',
  })
  project.write('models/bell.glb', readFileSync(join(REPO, 'examples/room/assets/bell.glb')))
  const { code, output } = await project.cli('describe')
  expect(output).toContain('clicks "Play"')
  expect(output).toMatch(/^ {2}models\/bell\.glb #/m)
  expect(output).toMatch(/^ {2}models\/sail\.obj #ffffff .* size 1×1.3×0.1/m)
  expect(output).toMatch(/no input:\n +the camera +moves.*\n +BoxGeometry #ff0000 +moves.*\n\n/)
  expect(output).toContain('#lives  "3 lives"')
  expect(code).toBe(0)
  expect(project.read('.playthrough/describe.png').slice(1, 4)).toBe('PNG')

  const picture = readFileSync(join(project.root, '.playthrough/describe.png'))
  project.write('own.png', picture)
  expect((await project.cli('describe', '--out', 'own.png', '--view', 'map')).code).toBe(0)
  expect(readFileSync(join(project.root, 'own.png')).equals(picture)).toBe(false)
  expect(PNG.sync.read(picture).width).toBeGreaterThan(0)
})

test("--out does not replace a game's texture", async () => {
  const texture = readFileSync(join(REPO, 'tests/cases/texture-size/bricks.png'))
  const project = gameProject({ 'index.html': pageWith(), 'game.js': GAME })
  project.write('bricks.png', texture)
  const { code, stdout, output } = await project.cli('describe', '--out', 'bricks.png')
  expect(output).toContain('"bricks.png" is not a picture that this command wrote')
  expect([code, stdout]).toEqual([2, ''])
  expect(readFileSync(join(project.root, 'bricks.png')).equals(texture)).toBe(true)
})

test('every command has help, and a wrong command line exits with 2', async () => {
  const { cli } = gameProject({})
  for (const name of ['init', 'describe', 'sweep', 'explore'])
    expect(await cli(name, '--help')).toMatchObject({ code: 0, stdout: expect.stringContaining(`playthrough ${name}`) })
  expect((await cli('--version')).stdout).toBe(`${manifest.version}\n`)
  for (const wrong of ['--watch=soon', '--view=side', '--out=index.html', '--colour'])
    expect(await cli('describe', wrong)).toMatchObject({
      code: 2,
      output: expect.stringContaining(wrong.split('=')[0]),
    })
})

test('each selector that is listed clicks its own button', async () => {
  const { game, player } = await boot(shed())
  const bar = game.document.body.appendChild(game.document.createElement('nav'))
  bar.style.cssText = 'position: fixed; top: 0'
  bar.innerHTML = `<button id="1st">a</button> <button id="twin">b</button> <button id="twin">c</button>
    <p><button class="w-1/2 slot">d</button> <button class="slot" data-item='"'>e</button></p>
    <span style="cursor: pointer"><i>f</i></span> <b>g</b> <u>no button</u>`
  bar.querySelector('b').addEventListener('pointerdown', () => {})
  const clicked = []
  bar.addEventListener('click', ({ target }) => clicked.push(target.textContent))
  const [, lines] = /Buttons:\n([^]*?)\n\n/.exec(game.describe())
  for (const line of lines.split('\n')) await player.click(line.trim().split('  ')[0])
  expect(clicked.join('')).toBe('abcdefg')
})

test('numbered names are one line, and what is hidden, turns or is new is marked', async () => {
  const { game } = await boot(
    shed(({ box }) => {
      for (let index = 1; index <= 30; index++) box(`tree_${index}`, index)
      box('trap').visible = false
    }),
  )
  game.find('tree_2').rotation.y = 1
  game.handle.box('', 0, 4).userData.kind = 'coin'
  await game.tick()
  const text = game.describe()
  expect(text).toMatch(/"tree_1" to "tree_30" .* ×30/)
  expect(text).toMatch(/"trap" .*\(hidden\)/)
  expect(text).toMatch(/"tree_2" +turns/)
  expect(text).toMatch(/Added since boot:\n.*userData \{ kind: "coin" \}/)
})
