import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { makeSite, modulePage } from '../site/sites.ts'

const WORLD = `
  const scene = new THREE.Scene()
  const camera = new THREE.PerspectiveCamera().translateZ(10)
  const crate = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshStandardMaterial())
  const sun = new THREE.DirectionalLight()
  scene.name = 'world'
  scene.add(crate, sun)
  window.drawnAt = []
  crate.onBeforeRender = () => drawnAt.push(crate.matrixWorld.elements[12])`

const GAME = `${WORLD}
  const renderer = new THREE.WebGLRenderer()
  document.body.append(renderer.domElement)
  sun.castShadow = renderer.shadowMap.enabled = true
  crate.material.onBeforeCompile = (shader) => (window.shader = shader)
  const generator = new THREE.PMREMGenerator(renderer)
  renderer.setAnimationLoop(() => {
    crate.position.x += 1
    if (crate.position.x === 3) scene[THREE.REVISION < 144 ? 'autoUpdate' : 'matrixWorldAutoUpdate'] = false
    renderer.render(scene, camera)
    window.result = { triangles: renderer.info.render.triangles, shadow: sun.shadow.map.width }
    scene.environment ??= generator.fromScene(new THREE.Scene()).texture
  })`

const umd = (name) => ({
  'three.js': readFileSync(new URL(`../../../node_modules/${name}/build/three.min.js`, import.meta.url)),
  'index.html': `<!doctype html><body><script src="three.js"></script><script>${GAME}</script>`,
})
const imported = (name) => ({ 'index.html': modulePage(`import * as THREE from '${name}'\n${GAME}`, '<body>') })

test.for([
  ['r113, minified', umd('three-r113')],
  ['r137, minified', umd('three-r137')],
  ['r160', imported('three-r160')],
  ['the latest', imported('three')],
])('a render has its effects in %s', async ([, files]) => {
  const game = await makeSite(files).open()
  await game.tickUntil(() => game.window.drawnAt?.length >= 4)
  expect([...game.window.drawnAt]).toEqual([1, 2, 2, 2])
  expect({ ...game.window.result }).toEqual({ triangles: 12, shadow: 512 })
  expect(game.window.shader.uniforms).toHaveProperty('roughness')
  expect(game.scene.name).toBe('world')
})

test.for([
  ['directly', 'const draw = () => renderer.render(scene, camera)'],
  ['by renderAsync', 'const draw = () => renderer.renderAsync(scene, camera)'],
  [
    'through a pass that only a function mentions',
    `const post = new THREE.RenderPipeline(renderer)
    const colour = pass(scene, camera).getTextureNode()
    post.outputNode = Fn(() => colour.add(bloom(colour)))()
    const draw = () => post.render()`,
  ],
])('WebGPURenderer shows the world %s', async ([, drawing]) => {
  const code = `import * as THREE from 'three/webgpu'
    import { Fn, pass } from 'three/tsl'
    import { bloom } from 'three/addons/tsl/display/BloomNode.js'
    ${WORLD}
    const renderer = new THREE.WebGPURenderer()
    document.body.append(renderer.domElement)
    await renderer.init()
    ${drawing}
    renderer.setAnimationLoop(() => {
      crate.position.x += 1
      draw()
    })`
  const game = await makeSite({ 'index.html': modulePage(code, '<body>') }).open()
  await game.tickUntil(() => game.window.drawnAt?.length >= 3)
  expect([...game.window.drawnAt]).toEqual([1, 2, 3])
  expect(game.scene.name).toBe('world')
})
