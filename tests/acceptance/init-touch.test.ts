import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { gameProject, pageWith } from '../synthetic/cli/runner.ts'
import { REPO } from '../synthetic/vitest-run.ts'

const titles = ({ tests }) => tests.slice(1).map(({ title, status }) => `${title}: ${status}`)

test('init gives a game with touch events only a phone, and names its stick', async () => {
  const read = (name: string) => readFileSync(join(REPO, 'tests/genres/allotment', name), 'utf8')
  const project = gameProject({ 'index.html': read('index.html'), 'game.js': read('game.js') })
  const { code, output } = await project.cli('init')
  expect(code, output).toBe(0)
  const written = project.read('playthroughs/first.playthrough.js')
  expect(written).toContain("touch: true,\n  controls: { move: { stick: '#stick' } },")
  const play = async () => titles(await project.play())
  expect(await play()).toEqual([
    'clicks "Tap to start": passed',
    'draws its scene: passed',
    expect.stringMatching(/^tilts #stick up, and .*: passed$/),
  ])

  project.write('game.js', project.read('game.js').replace('const SPEED = 4', 'const SPEED = 0'))
  expect((await play()).at(-1)).toMatch(/failed$/)
})

const swiped = (condition: string, otherwise = '') => `
import * as THREE from 'three'
if (${condition}) {
  const renderer = new THREE.WebGLRenderer()
  renderer.setSize(innerWidth, innerHeight)
  const canvas = document.body.appendChild(renderer.domElement)
  canvas.style.touchAction = 'none'
  const [scene, camera] = [new THREE.Scene(), new THREE.PerspectiveCamera()]
  const cube = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial())
  scene.add(cube)
  camera.position.z = 9
  canvas.onpointermove = ({ pointerType, movementX }) => (cube.position.x += pointerType === 'touch' ? movementX / 99 : 0)
  renderer.setAnimationLoop(() => renderer.render(scene, camera))
} else { ${otherwise} }`

test.for(['true', '/Mobi/.test(navigator.userAgent)'])(
  'init tries a phone when the mouse does nothing, in a game that draws if %s',
  async (condition) => {
    const project = gameProject({ 'index.html': pageWith(), 'game.js': swiped(condition) })
    const { code, output } = await project.cli('init')
    expect(code, output).toBe(0)
    expect(output).toMatch(/swipes right, and[^]*`touch: true`/)
  },
)

test('init does not hide a crash on a desktop behind a phone', async () => {
  const game = swiped('navigator.maxTouchPoints', "throw new Error('no mouse code')")
  const { code, output } = await gameProject({ 'index.html': pageWith(), 'game.js': game }).cli('init')
  expect(code).not.toBe(0)
  expect(output).toContain('no mouse code')
})
