import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { makeSite, modulePage, packageFiles } from '../site/sites.ts'

/** The message with which a page's first ticks fail, or ''. */
async function failureOf(files, definition = {}) {
  const play = async () => {
    const game = await makeSite(files).open(definition)
    await game.tick(5).finally(() => game.close())
  }
  return play().then(
    () => '',
    (error) => error.message,
  )
}

const gameOf = (code, more = {}) => ({ 'index.html': modulePage(`import './game.js'`), 'game.js': code, ...more })
const caught = (setUp, call) => `${setUp}\ntry { ${call} } catch {}`
const RENDERER = `import * as THREE from 'three'; const renderer = new THREE.WebGLRenderer(), target = new THREE.WebGLRenderTarget()`
const WAIT = `Atomics.wait(new Int32Array(new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer), 0, 0`
const inWorker = (code) =>
  gameOf(`new Worker(new URL('./worker.js', import.meta.url), { type: 'module' })`, { 'worker.js': code })
const BMP = Buffer.concat([Buffer.from('BM'), Buffer.alloc(16), Buffer.from([1, 0, 0, 0, 1]), Buffer.alloc(40)])

test('a read-back fails the run though the game catches it, and names the way out', async () => {
  const play = async () => {
    const { game } = await boot({
      page: `tests/trials/caught-readback/index.html`,
      ready: () => true,
      allowErrors: [/./],
    })
    await game.tick(5)
  }
  await expect(play()).rejects.toThrow(/caught-readback\/index\.html:12:[^]*readPixels: 'blank'/)
})

test('a game whose read-back only tints a light plays with blank pixels', async () => {
  const { game } = await boot({ page: `tests/trials/sky-readback/index.html`, readPixels: 'blank' })
  expect(await game.tickUntil(() => game.window.result)).toEqual({ started: true, triangles: 12 })
})

test.for([
  ['readRenderTargetPixels', 'renderer.readRenderTargetPixels(target, 0, 0, 1, 1, pixel)'],
  ['readRenderTargetPixelsAsync', 'await renderer.readRenderTargetPixelsAsync(target, 0, 0, 1, 1, pixel)'],
  ['readPixels', 'renderer.getContext().readPixels(0, 0, 1, 1, 0, 0, pixel)'],
  ['getBufferSubData', 'renderer.getContext().getBufferSubData(0, 0, pixel)'],
])("%s is allowed by `readPixels: 'blank'` alone, and then gives zeros", async ([name, call]) => {
  const files = gameOf(`${caught(`${RENDERER}, pixel = Uint8Array.of(1, 2, 3, 4)`, call)}\nwindow.result = [...pixel]`)
  const message = await failureOf(files, { allowErrors: [/./] })
  expect(message).toMatch(new RegExp(`${name} reads back from the GPU[^]*game\\.js:2:[^]*readPixels: 'blank'`))
  expect(message).not.toContain('allowErrors')
  expect(await makeSite(files).result({ readPixels: 'blank' })).toEqual([0, 0, 0, 0])
})

test("a WebGPURenderer's read-backs give zeros too", async () => {
  const code = `import * as THREE from 'three/webgpu'
    const renderer = new THREE.WebGPURenderer()
    const target = new THREE.RenderTarget(2, 2, { type: THREE.FloatType })
    const pixels = await renderer.readRenderTargetPixelsAsync(target, 0, 0, 2, 1)
    const buffer = await renderer.getArrayBufferAsync(new THREE.StorageBufferAttribute(Float32Array.of(1, 2), 1))
    window.result = [pixels.constructor.name, pixels.length, [...new Float32Array(buffer)]]`
  expect(await makeSite(gameOf(code)).result({ readPixels: 'blank' })).toEqual(['Float32Array', 8, [0, 0]])
})

test("the failure names the game's line, and not that of the library which reads", async () => {
  const code = `${RENDERER}
    import { pick } from 'picker'
    pick(renderer, target)`
  const picker = `export const pick = (renderer, target) => renderer.readRenderTargetPixelsAsync(target).catch(() => {})`
  const message = await failureOf(gameOf(code, packageFiles('picker', { type: 'module' }, { 'index.js': picker })))
  expect(message).toMatch(/in .*game\.js:3:/)
  expect(message).not.toContain('picker')
})

const PEN = `const pen = document.createElement('canvas').getContext('2d')`
const READ = 'pen.getImageData(0, 0, 1, 1)'
const IMAGE = `${PEN}, image = new Image(); image.src = 'odd.bmp'; await image.decode(); pen.drawImage(image, 0, 0)`

test.for<[string, string, object]>([
  ['WebGL output', 'game.js', gameOf(caught(`${RENDERER}; ${PEN}; pen.drawImage(renderer.domElement, 0, 0)`, READ))],
  ['could not be decoded', 'game.js', gameOf(caught(IMAGE, READ), { 'odd.bmp': BMP })],
  ['Atomics.wait', 'worker.js', inWorker(caught('', `${WAIT})`))],
  ['over and over', 'game.js', gameOf(caught('', 'while (!prompt());'))],
  ['spins on', 'game.js', gameOf(caught('', 'while (Date.now());'))],
])('a caught error about "%s" fails the run, until `allowErrors` has it', async ([text, file, files]) => {
  expect(await failureOf(files)).toMatch(new RegExp(`${text}[^]*${file}:2:[^]*allowErrors`))
  expect(await failureOf(files, { allowErrors: [text] })).toBe('')
})

test('a library may try its own context with one small read, and do without the GPU', async () => {
  const own = `const gl = document.createElement('canvas').getContext('webgl')
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer())`
  const read = (size) => caught('', `gl.readPixels(0, 0, ${size}, ${size}, 0, 0, new Uint8Array(100))`)
  expect(await failureOf(gameOf(own + read(4)))).toBe('')
  for (const reads of [read(4) + read(4), read(1), read(5)])
    expect(await failureOf(gameOf(own + reads))).toContain("readPixels: 'blank'")
})

test('what Chromium throws too, or answers at once, is no failure', async () => {
  expect(await failureOf(gameOf(caught('', `${WAIT})`)))).toBe('')
  expect(await failureOf(inWorker(`if (${WAIT}, 0) !== 'timed-out') throw new Error()`))).toBe('')
})

test('`readPixels` takes only its one value', async () => {
  await expect(boot({ page: 'index.html', readPixels: true })).rejects.toThrow("`readPixels` must be 'blank', not true")
})
