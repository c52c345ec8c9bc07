import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { makeSite, modulePage } from '../site/sites.ts'

const read = (path: string) => readFileSync(new URL(path, import.meta.url))
const BELL = read('../../cases/positional-audio/bell.wav')
const WEDGE = read('../site/assets/wedge-meshopt.glb')
const DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'
const POINTER = 'version https://git-lfs.github.com/spec/v1\noid sha256:4d7a21\nsize 12345\n'

const TOOLS = `
  const ignore = () => {}
  const add = (tag, fields) => document.body.appendChild(Object.assign(document.createElement(tag), fields))
  const xhr = (url) => { const request = new XMLHttpRequest(); request.open('GET', url); request.send() }`
const loading = (name: string, url: string, from = 'three') =>
  `new (await import('${from}')).${name}().load('${url}', ignore, undefined, ignore)`
const addon = (name: string, url: string) => loading(name, url, `three/addons/loaders/${name}.js`)
const gltf = (url: string) => addon('GLTFLoader', url)

/** The failure's message, or undefined. A source that begins with `<` is markup, and any other a module. */
async function failureOf(source: string, files = {}, definition = {}) {
  const page = source.startsWith('<') ? `<!doctype html><body>${source}` : modulePage(`${TOOLS}\n${source}`, '<body>')
  const site = makeSite({ 'index.html': page, ...files })
  try {
    const game = await site.open(definition)
    await game.tick(5)
    await game.close()
  } catch (error) {
    return error.message.replaceAll(`/${site.path}`, '')
  }
}

const TRIANGLE = JSON.stringify({
  asset: { version: '2.0' },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
  bufferViews: [{ buffer: 0, byteLength: 36 }],
  buffers: [{ uri: 'points', byteLength: 36 }],
})

test.for([
  ['The script /a.js ', '<script async src="a.js"></script>'],
  ['The script /a.js', `const url = './a.js'; import(/* @vite-ignore */ url).catch(ignore)`],
  ['The script /b.js ', `new Worker('a.js')`, { 'a.js': `try { importScripts('b.js') } catch {}` }],
  ['The script /engine ', `WebAssembly.instantiateStreaming(fetch('engine')).catch(ignore)`],
  ['The worker /a.js ', `new Worker('a.js').onerror = ignore`],
  ['The stylesheet /a.css ', '<link rel="stylesheet" href="a.css">'],
  ['The stylesheet /b.css ', `add('style', { textContent: '@import "b.css";' })`],
  ['The image /café ', '<img src="café" onerror="this.src = \'dot.svg\'">', { 'dot.svg': DOT }],
  ['The image /A.PNG?v=2 ', `fetch('A.PNG?v=2')`],
  ['The image /a.png ', `new Worker('a.js')`, { 'a.js': `fetch('a.png')` }],
  ['The image /tile ', loading('ImageBitmapLoader', 'tile')],
  ['The model /ship ', gltf('ship')],
  ['The model /points ', gltf('a.gltf'), { 'a.gltf': TRIANGLE }],
  ['The model /ship.mtl ', `xhr('ship.obj'); xhr('ship.mtl')`, { 'ship.obj': 'v 0 0 0' }],
  ['The model /a.json ', `new (await import('three')).ObjectLoader().loadAsync('a.json').catch(ignore)`],
  ['The model /a.json ', loading('BufferGeometryLoader', 'a.json', 'three-r113')],
  [
    'The model /a.json ',
    `<script src="three.min.js"></script><script>new THREE.FontLoader().load('a.json')</script>`,
    { 'three.min.js': read('../../../node_modules/three-r113/build/three.min.js') },
  ],
  ['The model /a.typeface.json ', addon('FontLoader', 'a.typeface.json')],
  ['The sound /ring ', loading('AudioLoader', 'ring')],
  ['The sound /ring ', `import { Howl } from 'howler'; new Howl({ src: 'ring', format: 'mp3' })`],
  ['The sound /a.ogg ', '<audio><source src="a.ogg"><source src="a.mp3"></audio>'],
  ['The sound /a.mp3 ', `new Audio('a.ogg').onerror = () => new Audio('a.mp3')`],
  ['The shader /sky.frag ', `fetch('sky.frag')`],
])('%s is missing: %s', async ([named, source, files]) => {
  const [first] = (await failureOf(source, files)).split('\n')
  expect(first).toContain(named)
  expect(first).toContain('failed to load: 404')
})

test.for<[string, string | Buffer, string, string]>([
  ['a.png', POINTER, `new Image().src = 'a.png'`, 'git lfs pull'],
  ['a.glb', POINTER, gltf('a.glb'), 'git lfs pull'],
  ['a.glb', WEDGE.subarray(0, -9), gltf('a.glb'), 'cut short'],
  ['a.glb', '<html>Moved', gltf('a.glb'), 'not a glTF file'],
  ['a.js', 'import "./gone.js"', `import('./a.js').catch(ignore)`, 'gone.js'],
  ['a.js', '\nlet let', `import('./a.js').catch(ignore)`, 'a.js:2'],
  ['a.hdr', 'Moved', `fetch('a.hdr')`, 'does not begin as'],
  ['a.json', '{ "glyphs"', addon('FontLoader', 'a.json'), 'not valid JSON'],
  ['a.png', 'Moved', loading('ImageBitmapLoader', 'a.png'), 'not an image'],
  ['a.mp3', 'Moved', loading('AudioLoader', 'a.mp3'), 'not a sound'],
])('%s is there and cannot be read (%#)', async ([name, content, source, why]) => {
  expect(await failureOf(source, { [name]: content })).toMatch(new RegExp(`/${name}\\S* failed to load: .*${why}`))
})

test.for([
  '<script src="https://cdn.example/a.js"></script>',
  '<script defer src="https://cdn.example/a.js"></script>',
  `add('script', { src: 'https://cdn.example/a.js', onload: ignore })`,
  `import('https://cdn.example/a.js').catch(ignore)`,
])('a script of another origin that the page waits for fails, with the way out: %s', async (source) => {
  expect(await failureOf(source)).toMatch(/script https:\/\/cdn\.example\/a\.js failed[^]*`imports`.*`routes`/)
})

test.for([
  [`fetch('save.json'); xhr('api/scores'); fetch('a.png', { method: 'HEAD' })`],
  [loading('FileLoader', 'save.json')],
  [`new (await import('three/addons/loaders/GLTFLoader.js')).GLTFLoader().load('https://models.example/a.glb')`],
  [
    `class SaveLoader { load() { return fetch('save') } }; new (class Game { load() { new SaveLoader().load() } })().load()`,
  ],
  [`fetch('save.json')`, { 'save.json': '{ "cut' }],
  [`add('script', { src: 'https://cdn.example/a.js' }); new Image().src = 'https://badges.example/a.png'`],
  [
    '<script async src="https://cdn.example/a.js"></script><script defer src="https://plausible.example/a.js"></script>',
  ],
  ['<link rel="icon" href="a.ico"><link rel="stylesheet" href="https://fonts.example/a.css">'],
  [`new FontFace('Runes', 'url(a.woff2)').load().catch(ignore)`],
  [`new Audio('a.ogg').onerror = () => new Audio('a.wav')`, { 'a.wav': BELL }],
  [`fetch('a.ogg').then(({ ok }) => ok || fetch('a.wav'))`, { 'a.wav': BELL }],
  ['<audio><source src="ogg/a.ogg"><source src="b.wav"></audio>', { 'b.wav': BELL }],
  ['<img src="a.webp" onerror="this.src = \'a.svg\'">', { 'a.svg': DOT }],
  [`new Image().src = new Audio().src = ''; new Image().src = 'data:image/jxl;base64,/woAEBAJ'`],
  [`const image = new Image(); image.src = 'a.png'; image.src = 'dot.svg'`, { 'dot.svg': DOT }],
  [`const stop = new AbortController(); fetch('a.glb', stop).catch(ignore); stop.abort()`],
  ['<template><img src="{{icon}}"></template>'],
])('this is no failure: %s', async ([source, files]) => {
  expect(await failureOf(source, files)).toBeUndefined()
})

test('a file that the installed three stands in for is never called a failed load', async () => {
  const message = await failureOf(
    '<script src="https://unpkg.com/three/build/three.min.js"></script><script>THREE.Mesh.a.b</script>',
  )
  expect(message).toContain('The game threw')
  expect(message).not.toContain('three.min.js')
})

test('a game that throws for a missing file fails by the name of that file', async () => {
  const model = `import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'; await new GLTFLoader().loadAsync('a.glb')`
  expect(await failureOf(model)).toMatch(/^boot: The model \/a\.glb failed/)
  expect(await failureOf(`await (await fetch('level.json')).json()`)).toMatch(/threw[^]*load \/level\.json: 404/)
})

test('a flood of failed loads is told in a few lines', async () => {
  const message = await failureOf('for (let n = 0; n < 1200; n++) new Image().src = `tiles/${n}.png`')
  expect(message).toMatch(/^boot: The image \/tiles\/0\.png.*\n.*, and 1194 more\n/)
  expect(message).toContain('/tiles/1199.png: 404')
  expect(message.split('\n').length).toBeLessThan(12)
})

test('`allowErrors` allows a load by its URL, and no other', async () => {
  const source = `new Image().src = 'mapa é.png?t=' + Date.now(); new Image().src = 'b.png'`
  expect(await failureOf(source, {}, { allowErrors: [/mapa é\.png$/, 'b.png'] })).toBeUndefined()
  expect(await failureOf(source, {}, { allowErrors: ['mapa é.png', '404'] })).toMatch(/^boot: The image \/b\.png/)
})

test('a load that fails, and is allowed, moves nothing to another tick', async () => {
  const page = modulePage(
    `new Image().src = 'a.png'; await fetch('save.json'); await fetch('save.json'); window.at = performance.now()`,
  )
  const game = await makeSite({ 'index.html': page }).open({ allowErrors: ['a.png'] })
  expect([game.window.at, game.frame]).toEqual([0, 0])
})
