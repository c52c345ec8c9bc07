import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { makeProject } from '../vitest-run.ts'

const PAGE = `<!doctype html><body><script type="module">
  import * as THREE from 'three'
  const renderer = new THREE.WebGLRenderer()
  document.body.append(renderer.domElement)
  const floor = new THREE.Mesh(new THREE.BoxGeometry(20, 1, 20))
  const scene = new THREE.Scene().add(floor)
  scene.environment = new THREE.PMREMGenerator(renderer).fromScene(new THREE.Scene()).texture
  window.paint = () => (floor.material = new THREE.ShaderMaterial())
  const camera = new THREE.PerspectiveCamera().translateY(2)
  const steps = { KeyW: [0, 0, -0.1], KeyS: [0, 0, 0.1], KeyA: [-0.1, 0, 0], KeyD: [0.1, 0, 0] }
  const held = new Set()
  onkeydown = ({ code }) => held.add(code)
  onkeyup = ({ code }) => held.delete(code)
  renderer.setAnimationLoop(() => {
    for (const code of held) camera.position.add(new THREE.Vector3(...(steps[code] ?? [])))
    renderer.render(scene, camera)
  })
</script>`

/** The inspector lists every script that the worker has compiled, however it was loaded. */
const PLAYTHROUGH = `import { Session } from 'node:inspector'
import { expect } from 'vitest'
import { playthrough } from 'vitest-playthrough'

function isLoaded(part) {
  const [session, urls] = [new Session(), []]
  session.connect()
  session.on('Debugger.scriptParsed', ({ params }) => urls.push(params.url))
  session.post('Debugger.enable')
  session.disconnect()
  return urls.some((url) => url.includes(part))
}

const USES = {
  '/recast-navigation/': ({ player }) => player.walkTo([0, 0.5, -5]),
  '/chunks/draw.js': ({ game }) => game.picture({ width: 16, height: 9 }),
  '/@napi-rs/canvas/': ({ game }) => {
    const context = game.document.createElement('canvas').getContext('2d')
    context.fillText('a', 0, 9)
    context.getImageData(0, 0, 9, 9)
  },
  '/chunks/demuxer.js': async ({ game }) => {
    new game.window.AudioContext().decodeAudioData(new ArrayBuffer(64)).catch(() => {})
    await game.tick(2)
  },
  '/fake-indexeddb/': ({ game }) => void game.window.indexedDB.open('saves'),
  '/glsl/spglsl.js': async ({ game }) => {
    game.window.paint()
    await game.tick()
  },
}

playthrough('lazy', { page: 'index.html', controls: { look: 'cursor' } }, ({ beat }) => {
  beat('plays without them', async ({ game }) => {
    await game.keyboard.press('KeyD')
    await game.tick('1s')
    expect([...Object.keys(USES), '/chunks/png.js', '/automation-events/'].filter(isLoaded)).toEqual([])
  })
  for (const [part, use] of Object.entries(USES)) {
    beat('loads ' + part, async (play) => {
      await use(play)
      expect(isLoaded(part)).toBe(true)
    })
  }
})`

test('the navigation mesh, the rasteriser, the canvas library, the GLSL compiler and the decoders load only when used', async () => {
  const project = makeProject({ files: { 'index.html': PAGE, 'playthroughs/lazy.playthrough.js': PLAYTHROUGH } })
  const { code, output, tests } = await project.vitest(['--project', 'playthrough'])
  expect(code, output).toBe(0)
  expect(tests.map(({ status }) => status)).toEqual(Array(8).fill('passed'))
})

test('the main process of Vitest, or of a command, loads no three', () => {
  const dist = join(makeProject({}).root, 'node_modules/vitest-playthrough/dist')
  const files = ['plugin/index.js', 'cli/main.js', ...readdirSync(join(dist, 'main')).map((name) => `main/${name}`)]
  const needed = files.filter((file) => /^import .*"three";$/m.test(readFileSync(join(dist, file), 'utf8')))
  expect(needed).toEqual([])
})
