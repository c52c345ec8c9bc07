import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { makeSite } from '../site/sites.ts'
import { readPng } from '../world/scenes.ts'

const build = (name) =>
  readFileSync(new URL(`../../../node_modules/${name}/build/three.min.js`, import.meta.url), 'utf8')
/** As a bundler leaves it, with no global. */
const bundled = (code) => `const THREE = {}; (function (exports, module) { ${code} })(THREE, {})`

const GAME = `
  const renderer = new THREE.WebGLRenderer()
  renderer.setSize(innerWidth, innerHeight)
  document.body.append(renderer.domElement)
  const scene = Object.assign(new THREE.Scene(), { name: 'world' })
  const camera = new THREE.PerspectiveCamera(60, innerWidth / innerHeight).translateZ(5)
  const map = new THREE.DataTexture(new Uint8Array([0, 255, 0, 255]), 1, 1, THREE.RGBAFormat)
  const crate = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), new THREE.MeshBasicMaterial({ map }))
  const glow = new THREE.ShaderMaterial({ fragmentShader: 'void main() { gl_FragColor = vec4(1.0); }' })
  const sun = new THREE.DirectionalLight()
  sun.castShadow = renderer.shadowMap.enabled = true
  scene.add(crate, sun, new THREE.Sprite(new THREE.SpriteMaterial()).translateX(3))
  scene.add(new THREE.Mesh(crate.geometry, glow).translateX(-4))
  Object.assign(window, { glow, draws: 0 })
  crate.onBeforeRender = () => draws++

  const monitor = new THREE.WebGLRenderTarget(64, 64)
  const [studio, lens] = [new THREE.Scene(), new THREE.PerspectiveCamera()]
  requestAnimationFrame(function frame() {
    requestAnimationFrame(frame)
    renderer.render(studio, lens, monitor)
    if (THREE.REVISION > 101) renderer.setRenderTarget(null)
    renderer.render(scene, camera)
    window.calls = renderer.info.render.calls
  })`

const open = (three) =>
  makeSite({
    'three.js': three,
    'index.html': `<!doctype html><body><script src="three.js"></script><script>${GAME}</script>`,
  }).open()

test.for([
  ['r90', () => build('three-r90')],
  ['r100, bundled', () => bundled(build('three-r100'))],
  ['r113', () => build('three-r113')],
])('a game on %s is played and pictured, and its shaders are checked', async ([, three]) => {
  const game = await open(three())
  await game.tickUntil(() => game.window.draws >= 3)
  expect(game.scene.name).toBe('world')
  expect(game.window.calls).toBeGreaterThanOrEqual(2)
  expect(readPng(await game.picture()).at(0.5, 0.5)).toEqual([0, 255, 0])

  Object.assign(game.window.glow, { fragmentShader: 'void main() { gl_FragColor = flicker; }', needsUpdate: true })
  await expect(game.tick(2)).rejects.toThrow(/does not compile.*flicker/)
})

test.for([
  ['a global', (code) => code],
  ['a bundle', bundled],
])('%s from before r90 fails at once, by its version', async ([, wrap]) => {
  const opening = open(wrap(build('three-r90').replaceAll('"90"', '"84"')))
  await expect(opening).rejects.toThrow(/The game uses three r84, which is too old: r90 or later.*tick 0/s)
  await expect(opening).rejects.not.toThrow('allowErrors')
})
