import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import * as THREE from 'three'
import * as hidden from '../../../src/three/private.ts'
import { makeSite, modulePage } from '../site/sites.ts'

const VERSIONS = ['three-r113', 'three-r137', 'three-r160', 'three']

async function open(version) {
  const page = modulePage(`import * as THREE from '${version}'\nwindow.three = THREE`)
  return (await makeSite({ 'index.html': page }).open()).window
}

test.for(VERSIONS)('%s announces its scenes and its renderers', async (version) => {
  const window = await open(version)
  const heard = []
  const listener = { onScene: () => heard.push('scene'), onRenderer: (renderer) => heard.push(renderer) }
  Object.assign(window, hidden.globalsToHear(listener))
  const made = [new window.three.Scene(), new window.three.WebGLRenderer()]
  expect(heard[0]).toBe('scene')
  expect(heard.at(-1)).toBe(made[1])
})

test.for(VERSIONS)("%s keeps a material's program and uniforms where we look", async (version) => {
  const { three, [hidden.DEVTOOLS]: devtools } = await open(version)
  // Unheard, the renderer keeps its own `compile`.
  devtools.dispatchEvent = () => {}
  const renderer = new three.WebGLRenderer()
  let linked
  renderer.getContext().linkProgram = (program) => (linked = program)
  const material = new three.ShaderMaterial({
    lights: true,
    uniforms: three.UniformsUtils.clone(three.UniformsLib.lights),
  })
  renderer.compile(new three.Scene().add(new three.Mesh(undefined, material)), new three.PerspectiveCamera())
  const state = hidden.materialStateOf(renderer, material)
  expect(state.uniforms).toBe(material.uniforms)
  expect(hidden.glProgramOf(state)).toBe(linked)
  expect(Object.keys(three.UniformsLib.lights).filter((name) => !hidden.FILLED_UNIFORMS.test(name))).toEqual([])
})

test.for(VERSIONS)('the shaders with which %s makes environment maps are known by name', async (version) => {
  const { three } = await open(version)
  const renderer = new three.WebGLRenderer()
  const materials = new Set()
  renderer.render = (scene) => scene.traverse(({ material }) => material?.isShaderMaterial && materials.add(material))
  const face = new three.DataTexture(new Uint8Array(8192), 64, 32)
  const generator = new three.PMREMGenerator(renderer)
  generator.fromScene(new three.Scene(), 0.01)
  generator.fromEquirectangular(face)
  generator.fromCubemap(new three.CubeTexture(Array(6).fill({ width: 16, height: 16 })))
  new three.WebGLCubeRenderTarget(16).fromEquirectangularTexture(renderer, face)
  expect(materials.size).toBeGreaterThanOrEqual(4)
  expect([...materials].filter((one) => !hidden.isThreesOwnShader(one)).map(({ name }) => name)).toEqual([])
  expect(hidden.isThreesOwnShader(new three.ShaderMaterial())).toBe(false)
})

test("a WebGPURenderer's render ends in the method that we replace", async () => {
  const { three } = await open('three/webgpu')
  const renderer = await new three.WebGPURenderer().init()
  const scenes = []
  hidden.replaceRenderScene(renderer, () => (scene) => scenes.push(scene.name))
  renderer.render(Object.assign(new three.Scene(), { name: 'world' }), new three.PerspectiveCamera())
  expect(scenes).toEqual(['world'])
})

test("a batch's instances are where we look", () => {
  const mesh = new THREE.BatchedMesh(2, 100, 100)
  const geometry = mesh.addGeometry(new THREE.BoxGeometry())
  const [first, second] = [mesh.addInstance(geometry), mesh.addInstance(geometry)]
  mesh.setVisibleAt(first, false)
  mesh.setMatrixAt(second, new THREE.Matrix4().makeTranslation(7, 0, 0))
  mesh.setColorAt(second, new THREE.Color(0, 1, 0))
  const { ranges, members, matrices, colours } = hidden.batchOf(mesh)
  expect(ranges).toMatchObject([{ start: 0, count: 36 }])
  expect(members).toMatchObject([{ visible: false }, { visible: true, active: true, geometryIndex: 0 }])
  expect([matrices[16 + 12], ...colours.slice(4, 7)]).toEqual([7, 0, 1, 0])
})

test('no other file of the source names these members', () => {
  const src = new URL('../../../src/', import.meta.url)
  const files = readdirSync(src, { recursive: true }).filter((path) => path.endsWith('.ts'))
  const PRIVATE = /__THREE|_renderScene|renderer\.properties|(mesh|renderer|object|geometry|camera)(\.|\[')_/
  const naming = files.filter((path) => PRIVATE.test(readFileSync(new URL(path, src), 'utf8')))
  expect(naming.map((path) => path.replace('\\', '/'))).toEqual(['three/private.ts'])
})
