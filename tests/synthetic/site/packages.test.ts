import { REVISION } from 'three'
import { expect, test, vi } from 'vitest'
import { publishedAt } from '../../../src/server/cdn.ts'
import { makeSite, modulePage, packageFiles, resultOf } from './sites.ts'

const mapped = (imports: object) => `<script type="importmap">${JSON.stringify({ imports })}</script>`
/** Makes the site's folder its root, so that its own node_modules is searched. */
const OWN_ROOT = { 'vite.config.js': 'export default {}' }

test('CommonJS packages are imported as a bundler shows them, and run once', async () => {
  const result = await resultOf({
    ...packageFiles(
      'old',
      {},
      {
        'index.js': `if (process.env.NODE_ENV === 'production') module.exports = require('./small'); else module.exports = require('./full')`,
        'small.js': `throw new Error('the production build ran')`,
        'full.js': `window.runs = (window.runs || 0) + 1; sloppy = 1; exports.plain = require('./data.json').n + require('modern').two
        exports['hid' + 'den'] = 5; try { require('optional') } catch { exports.optional = 'absent' } require('fs')`,
        'data.json': '{ "n": 1 }',
      },
    ),
    ...packageFiles(
      'modern',
      { type: 'module' },
      { 'index.js': `export { two } from './two'`, 'two.js': 'export const two = 2' },
    ),
    ...packageFiles('passes-on', { type: 'module' }, { 'index.js': `export * from 'old'` }),
    ...packageFiles('babel-made', {}, { 'index.js': `exports.__esModule = true; exports.default = 'inner'` }),
    ...packageFiles(
      'umd',
      {},
      {
        'index.js': `(function (f) { typeof module === 'object' ? module.exports = f() : window.U = f() })(() => () => 'called')`,
      },
    ),
    'index.html': modulePage(`
      import whole, { plain, hidden as shown } from 'old'
      import * as all from 'old'
      import { plain as passed } from 'passes-on'
      import inner from 'babel-made'
      import umd from 'umd'
      const later = await import('old')
      window.result = [whole.optional, plain, shown, all.hidden, all.default === whole, passed, inner, umd(), later.hidden, runs]`),
  })
  expect(result).toEqual(['absent', 3, 5, 5, true, 3, 'inner', 'called', 5, 1])
})

test('an import map, a direct URL and a bare name all lead to the one installed three', async () => {
  const cdn = `https://unpkg.com/three@0.${REVISION}`
  const page = modulePage(
    `import { Controls } from 'three'
    import { OrbitControls } from 'three/addons/controls/OrbitControls.js'
    import * as direct from 'https://esm.sh/three'
    import * as skypack from 'https://cdn.skypack.dev/three/examples/jsm/controls/OrbitControls'
    window.result = [OrbitControls.prototype instanceof Controls, direct.Controls === Controls, skypack.OrbitControls === OrbitControls]`,
    mapped({ three: `${cdn}/build/three.module.min.js`, 'three/addons/': `${cdn}/examples/jsm/` }),
  )
  expect(await resultOf({ 'index.html': page })).toEqual([true, true, true])
})

test('a classic script from a CDN is the installed file, and another version is said once', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const site = makeSite({
    ...OWN_ROOT,
    ...packageFiles('dice', { version: '2.1.0' }, { 'dist/dice.js': 'var Dice = 6' }),
    'index.html': `<script src="https://cdn.jsdelivr.net/npm/dice@1.4.0/dist/dice.min.js"></script><script>result = Dice</script>`,
  })
  expect([await site.result(), await site.result()]).toEqual([6, 6])
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/dice 1\.4\.0.*installed 2\.1\.0.*npm install/)]])
  warn.mockRestore()
})

test('a page that expects a global THREE gets one from a three that has only modules', async () => {
  const page = `<script src="https://cdnjs.cloudflare.com/ajax/libs/three.js/r${REVISION}/three.min.js"></script>
    <script src="https://unpkg.com/three/examples/js/controls/OrbitControls.js"></script>
    <script>result = [THREE.REVISION, THREE.OrbitControls.prototype instanceof THREE.Controls]</script>`
  expect(await resultOf({ 'index.html': page })).toEqual([REVISION, true])
})

test('a package that requires three gets the same copy, and no `process` appears', async () => {
  const code = `exports.Mesh = require('three').Mesh; exports.hint = "set process.env.NODE_ENV"`
  const page = modulePage(
    `import { Mesh } from 'three'; import old from 'old'; window.result = [old.Mesh === Mesh, typeof process]`,
  )
  expect(await resultOf({ ...packageFiles('old', {}, { 'index.js': code }), 'index.html': page })).toEqual([
    true,
    'undefined',
  ])
})

test('`imports` names the package where a URL does not', async () => {
  const page = modulePage(
    `import { REVISION } from 'engine'; import { OrbitControls } from 'extras/controls/OrbitControls.js'
    window.result = [REVISION, typeof OrbitControls]`,
    mapped({ engine: 'https://games.example/engine.js', 'extras/': 'https://games.example/extras/' }),
  )
  const imports = { engine: 'three', 'extras/': 'three/addons/' }
  expect(await resultOf({ 'index.html': page }, { imports })).toEqual([REVISION, 'function'])
  await expect(resultOf({ 'index.html': page })).rejects.toThrow(/games\.example\/engine\.js[^]*`imports`/)
})

test.each([
  [
    'an import map',
    modulePage(`import 'x'`, mapped({ x: 'https://esm.sh/not-here@1.2.3' })),
    'npm install --save-dev not-here@1.2.3',
  ],
  [
    'a classic script',
    '<script src="https://unpkg.com/not-here@2"></script><script>NotHere()</script>',
    'npm install --save-dev not-here@2',
  ],
  ['a bare import', modulePage(`import 'not-here/deep.js'`), 'npm install not-here'],
])('a missing package in %s says what to install', async (_, page, advice) => {
  await expect(resultOf({ 'index.html': page })).rejects.toThrow(advice)
})

test("an import map's scopes choose by the importer", async () => {
  const map = { imports: { name: './outer.js' }, scopes: { './inner/': { name: './inner/name.js' } } }
  const files = {
    'index.html': modulePage(
      `import a from 'name'; import b from './inner/index.js'; import data from './data.json' with { type: 'json' }; window.result = [a, b, data]`,
      `<script type="importmap">${JSON.stringify(map)}</script>`,
    ),
    'outer.js': 'export default "outer"',
    'inner/index.js': 'export { default } from "name"',
    'inner/name.js': 'export default "inner"',
    'data.json': '[1]',
  }
  expect(await resultOf(files)).toEqual(['outer', 'inner', [1]])
})

test.each([
  ['https://unpkg.com/@tweenjs/tween.js@23.1.2/dist/tween.esm.js', '@tweenjs/tween.js', '23.1.2', 'dist/tween.esm.js'],
  ['https://cdn.jsdelivr.net/npm/lil-gui@0.19/+esm', 'lil-gui', '0.19', ''],
  ['https://esm.sh/v135/*cannon-es@^0.20?target=es2022', 'cannon-es', '^0.20', ''],
  ['https://ga.jspm.io/npm:three@0.150.0/build/three.module.js', 'three', '0.150.0', 'build/three.module.js'],
  ['https://cdnjs.cloudflare.com/ajax/libs/three.js/r128/three.min.js', 'three', '0.128', 'build/three.min.js'],
  ['https://cdnjs.cloudflare.com/ajax/libs/gsap/3.12.2/gsap.min.js', 'gsap', '3.12.2', 'gsap.min.js'],
  ['https://cdn.jsdelivr.net/gh/mrdoob/three.js@r146/examples/js/x.js', 'three', '0.146', 'examples/js/x.js'],
  ['https://cdnjs.cloudflare.com/ajax/libs/stats.js/r17/Stats.js', 'stats.js', '0.17', 'Stats.js'],
  ['https://aframe.io/releases/1.4.0/aframe.min.js', 'aframe', '1.4.0', 'dist/aframe-master.js'],
  ['https://threejs.org/build/three.js', 'three', undefined, 'build/three.js'],
  [
    'https://www.gstatic.com/draco/versioned/decoders/1.5.5/draco_decoder.wasm',
    'three',
    undefined,
    'examples/jsm/libs/draco/draco_decoder.wasm',
  ],
])('%s names a package', (url, name, version, path) => {
  const found = publishedAt(new URL(url))!
  expect([found.name, found.version, found.path]).toEqual([name, version, path])
})
