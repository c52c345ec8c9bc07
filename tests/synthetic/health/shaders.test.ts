import { readFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import * as THREE from 'three'
import { boot } from 'vitest-playthrough'
import { nodeHost } from '../../../src/session/node/host.ts'
import { Session } from '../../../src/session/session.ts'
import { makeSite, modulePage } from '../site/sites.ts'

const gameWith = (code) => `
  const renderer = new THREE.WebGLRenderer(), camera = new THREE.PerspectiveCamera().translateZ(5)
  document.body.append(renderer.domElement)
  const fire = Object.assign(new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()), { name: 'fire' })
  const scene = new THREE.Scene().add(fire)
  const shader = (fragmentShader, more) => new THREE.ShaderMaterial({ fragmentShader, ...more })
  let frame = 0, onFrame = () => {}
  ${code}
  renderer.setAnimationLoop(() => {
    onFrame(++frame)
    renderer.render(scene, camera)
  })`

const siteWith = (code) =>
  makeSite({ 'index.html': modulePage(`import * as THREE from 'three'\n${gameWith(code)}`, '<body>') })

async function play(site, definition?) {
  const game = await site.open(definition)
  await game.tick(10)
  return game
}

const BROKEN = `shader('void main() { gl_FragColor = glow; }')`

test('the failure names the object, the stage and the mistake, and quotes the line after its neighbour', async () => {
  const source = 'void main() {\r\n\tfloat flicker = 1.0\r\n\r\n// Dimmer.\r\n#line 1\r\n\tflicker *= 0.5;\r\n}'
  const site = siteWith(`fire.material = shader(${JSON.stringify(source)}, { name: 'flames' })`)
  await expect(play(site, { allowErrors: [/./] })).rejects.toThrow(
    `The fragment shader of "fire" with its ShaderMaterial "flames" does not compile: 'flicker' : syntax error\n` +
      '  | float flicker = 1.0\n  > flicker *= 0.5;',
  )
})

test('shaders that do not fit together are named by the variable', async () => {
  const site = siteWith(`fire.material = shader('varying vec4 heat;\\nvoid main() { gl_FragColor = heat; }')`)
  await expect(play(site)).rejects.toThrow(/do not link: the varying 'heat' is not declared[^]*> varying vec4 heat;/)
})

test('a shader that lives for one frame fails on that tick', async () => {
  const code = `const plain = fire.material; onFrame = () => (fire.material = frame === 4 ? ${BROKEN} : plain)`
  await expect(play(siteWith(code))).rejects.toThrow(/'glow' : undeclared identifier[^]*tick 4$/)
})

test.for([
  ['a mistake', BROKEN, /'glow' : undeclared/],
  ['a chunk that does not exist', `shader('#include <glow>')`, /Can not resolve #include <glow>/],
])('a shader behind the camera fails for %s', async ([, material, message]) => {
  await expect(play(siteWith(`fire.position.z = 20; fire.material = ${material}`))).rejects.toThrow(message)
})

async function sessionWith(code) {
  const session = new Session({ page: `${siteWith(code).path}/index.html` }, { seed: '1', fps: 60 }, nodeHost)
  onTestFinished(() => session.close())
  await session.boot()
  await session.play.game.tick(10)
  return session
}

test('glass behind the camera is checked again when it changes', async () => {
  const code = `fire.position.z = 20
    fire.material = shader('void main() {}', { transparent: true, side: THREE.DoubleSide, forceSinglePass: false })
    onFrame = () => frame === 5 && Object.assign(fire.material, { fragmentShader: 'glow', needsUpdate: true })`
  await expect(play(siteWith(code))).rejects.toThrow(/'glow' : syntax error[^]*tick 5$/)
})

test('a callback behind the camera is not called while the game runs, and is checked at the end', async () => {
  const session = await sessionWith(`fire.position.z = 20
    fire.material.onBeforeCompile = (source) => (window.called = source.vertexShader += 'glow')`)
  expect(session.play.game.window.called).toBeUndefined()
  await expect(session.health.atEnd()).rejects.toThrow(/The vertex shader of "fire" with its MeshBasicMaterial/)
})

test("the passes given to `setEffects` are checked at the end, and three's own are sound", async () => {
  const session = await sessionWith(`
    const { ShaderPass } = await import('three/addons/postprocessing/ShaderPass.js')
    const { UnrealBloomPass } = await import('three/addons/postprocessing/UnrealBloomPass.js')
    const filmic = new THREE.WebGLRenderer({ outputBufferType: THREE.HalfFloatType })
    filmic.setEffects([new UnrealBloomPass(), new ShaderPass(${BROKEN})])`)
  await expect(session.health.atEnd()).rejects.toThrow("'glow' : undeclared identifier")
})

test('a changed chunk is checked in a classic script too', async () => {
  const code = gameWith(`THREE.ShaderChunk.fog_fragment = 'gl_FragColor = haze;'`)
  const site = makeSite({
    'three.js': readFileSync(new URL('../../../node_modules/three-r137/build/three.min.js', import.meta.url)),
    'index.html': `<!doctype html><body><script src="three.js"></script><script>${code}</script>`,
  })
  await expect(play(site)).rejects.toThrow("'haze' : undeclared identifier")
})

test("a mounted game's change to three's own shaders is checked, and is gone at the next boot", async () => {
  const mount = (change) => ({
    start(container) {
      change()
      const renderer = new THREE.WebGLRenderer()
      container.append(renderer.domElement)
      const scene = new THREE.Scene().add(new THREE.Mesh(new THREE.BoxGeometry()))
      renderer.setAnimationLoop(() => renderer.render(scene, new THREE.PerspectiveCamera()))
    },
  })
  await expect(boot(mount(() => (THREE.ShaderLib.basic.vertexShader += 'haze')))).rejects.toThrow('vertex shader')
  await boot(mount(() => {}))
  expect(THREE.ShaderLib.basic.vertexShader).not.toContain('haze')
})

test('a crash of the compiler fails nothing, and the next shader is still judged', async () => {
  const huge = `shader('uniform float u; void main() { gl_FragColor = vec4(' + Array(5000).fill('u').join('+') + '); }')`
  const game = await play(
    siteWith(`fire.material = ${huge}; onFrame = () => frame === 20 && (fire.material = ${BROKEN})`),
  )
  await expect(game.tick(20)).rejects.toThrow("'glow' : undeclared identifier")
})

test("checking takes nothing from the game's random stream, and no game time", async () => {
  const resultWith = (code) =>
    siteWith(`${code}\nonFrame = () => frame === 3 && (window.result = [Math.random(), performance.now()])`).result()
  const checked = await resultWith(`
    scene.environment = new THREE.DataTexture(new Uint8Array(8192), 64, 32)
    scene.environment.mapping = THREE.EquirectangularReflectionMapping
    fire.material = Object.assign(new THREE.MeshStandardMaterial(), { onBeforeCompile: (source) => source })
    scene.add(new THREE.Mesh(fire.geometry, shader('void main() { gl_FragColor = vec4(${process.hrtime()[1]}); }')))`)
  expect(checked).toEqual(await resultWith(''))
})

test('what three throws on names the object and the uniform', async () => {
  const material = `shader('uniform vec4 tint; void main() { gl_FragColor = tint; }', { uniforms: { tint: { value: 255 } } })`
  await expect(play(siteWith(`fire.material = ${material}`))).rejects.toThrow(
    'TypeError: three cannot draw "fire" with its ShaderMaterial: its uniform `tint` is a vec4, and its value is 255.',
  )
})
