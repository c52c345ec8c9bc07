import { expect, test } from 'vitest'
import { shared } from '../synthetic/vitest-run.ts'
import { warmthProject } from './warmth.ts'

/** Shows in its hash all that it can see of what an earlier run left in three, or in the realm. */
const GAME = `import * as THREE from 'three'
export function play(...seen) {
  const renderer = new THREE.WebGLRenderer()
  document.body.append(renderer.domElement)
  const scene = new THREE.Scene()
  const parts = [new THREE.Mesh(), new THREE.Sprite(), new THREE.ArrowHelper().line]
  for (const { id, uuid, geometry, material } of parts) seen.push(id, uuid, geometry.id, geometry.uuid, material.id)
  seen.push(new THREE.Texture().id, Math.random(), window.__THREE__, Object.keys(window), THREE.Object3D.DEFAULT_UP)
  seen.push(THREE.Cache.enabled, THREE.DefaultLoadingManager.resolveURL('a'), THREE.ShaderChunk.mine, THREE.ShaderLib.basic.uniforms.opacity)
  window.seen = JSON.stringify(seen)
  scene.add(Object.assign(new THREE.Mesh(new THREE.BoxGeometry()), { name: window.seen }))
  const camera = new THREE.PerspectiveCamera().translateZ(5)
  renderer.setAnimationLoop(() => renderer.render(scene, camera))

  THREE.Cache.enabled = true
  THREE.DefaultLoadingManager.setURLModifier((url) => 'cdn/' + url)
  THREE.ShaderChunk.mine = 'float mine;'
  THREE.ShaderLib.basic.uniforms.opacity.value /= 2
  THREE.Object3D.DEFAULT_UP.x += 0.01
  window.best = (window.best ?? 0) + 1
}`

const module = (code: string) =>
  `<script type="module">import * as THREE from 'three'; import { play } from './game.js'; ${code}</script>`

const KEEP_A_WARM_REALM = {
  plain: module('play(window.best)'),
  'import-map': `<script type="importmap">{ "imports": { "three": "/node_modules/three/build/three.module.js" } }</script>${module('play()')}`,
  'newer-built-in': module('play(new DataView(new Uint8Array([60, 0]).buffer).getFloat16(0))'),
  prototypes: module(`
    const { length } = THREE.Vector3.prototype
    THREE.Vector3.prototype.length = function () { return length.call(this) + 1 }
    THREE.Mesh.prototype.runs = (THREE.Mesh.prototype.runs ?? 0) + 1
    const had = 'lookAt' in THREE.Object3D.prototype
    delete THREE.Object3D.prototype.lookAt
    play(new THREE.Vector3().length(), new THREE.Mesh().runs, had)`),
  'built-ins': module(`
    const { floor } = Math
    Math.floor = (number) => floor(number + 1e-9)
    const iterator = Object.getPrototypeOf([].values())
    for (const owner of [Array.prototype, iterator]) Object.defineProperty(owner, 'runs', { value: (owner.runs ?? 0) + 1, configurable: true })
    play(Math.floor(1 - 1.5e-9), [].runs, iterator.runs)`),
}

const NEED_FRESH_REALMS = {
  'top-level-const': `<script>const LIVES = 3</script>${module('play(LIVES)')}`,
  'top-level-var': `<script>var best = (best ?? 0) + 1</script>${module('play(best)')}`,
  frozen: module('play(Object.isFrozen(THREE.MathUtils)); Object.freeze(THREE.MathUtils)'),
  'marked-method': module('const { add } = THREE.Vector3.prototype; play((add.runs = (add.runs ?? 0) + 1))'),
  'own-random': `<script>(function (n) { Math.random = () => (n = (n * 16807) % 2147483647) / 2147483647 })(7)</script>${module('play()')}`,
  'core-first': `<script type="module">import { Texture } from '/node_modules/three/build/three.core.js'; window.first = new Texture().id</script>${module('play(first)')}`,
}

const PAGES = { ...KEEP_A_WARM_REALM, ...NEED_FRESH_REALMS }

const FILES = {
  'game.js': GAME,
  ...Object.fromEntries(Object.entries(PAGES).map(([name, page]) => [`${name}.html`, `<!doctype html><body>${page}`])),
  'playthroughs/pages.playthrough.js': `import { playthrough } from 'vitest-playthrough'
    for (const name of ${JSON.stringify(Object.keys(PAGES))}) {
      playthrough(name, { page: name + '.html' }, ({ beat }) => beat('plays', ({ game, check }) => check('it began', game.window.seen !== undefined)))
    }`,
}

const swept = shared(() => warmthProject({ files: FILES }).sweepBothWays(['--seeds', '1..3']))

test.for(Object.keys(PAGES))('a sweep of the page "%s" has the hashes of fresh realms', async (name) => {
  const { warm, fresh } = await swept()
  const runsOf = ({ runs }) => runs.filter(({ playthrough }) => playthrough === name)
  expect(runsOf(warm)).toMatchObject([{ state: 'passed' }, { state: 'passed' }, { state: 'passed' }])
  expect(runsOf(warm)).toEqual(runsOf(fresh))
})

test('a realm is used again only where it can be put back', async () => {
  const { warm, fresh } = await swept()
  const pages = Object.keys(KEEP_A_WARM_REALM).map((name) => `/${name}.html`)
  expect(warm.warmPages).toEqual(pages.flatMap((page) => [page, page]))
  expect(fresh.warmPages).toEqual([])
})

test('a failure in a warm realm is reported only if a fresh one has it too', async () => {
  const script = `import { playthrough } from 'vitest-playthrough'
    const windows = (process.played ??= new WeakSet())
    const playing = (name, page, isSound) => playthrough(name, { page }, ({ beat }) => beat('plays', ({ game, check }) => {
      const isWarm = windows.has(game.window)
      windows.add(game.window)
      check('it is sound', isSound(isWarm, game.window.seen))
    }))
    playing('only when warm', 'plain.html', (isWarm) => !isWarm)
    playing('after its first seed', 'prototypes.html', (_, seen) => (process.first ??= seen) === seen)`
  const project = warmthProject({ files: { ...FILES, 'playthroughs/pages.playthrough.js': script } })
  const { runs, warmPages } = await project.sweep('warm', ['--seeds', '1..4'])
  expect(runs.map(({ state }) => state).join()).toBe('passed,passed,passed,passed,passed,failed,failed,failed')
  expect(warmPages).toEqual(['/plain.html', '/prototypes.html'])
})
