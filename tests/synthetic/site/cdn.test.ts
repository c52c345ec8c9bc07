import { join } from 'node:path'
import { expect, test } from 'vitest'
import { cdnScriptsOf } from '../../../src/server/cdn-scripts.ts'
import { installCommand } from '../../../src/server/install-command.ts'
import { makeSite, modulePage, packageFiles, resultOf, type Files } from './sites.ts'

const OWN_ROOT = { 'vite.config.js': 'export default {}' }
const script = (url: string) => `<script src="${url}"></script>`

function commandFor(files: Files) {
  const { dir } = makeSite(files)
  return installCommand(cdnScriptsOf(join(dir, 'index.html'), dir), dir)
}

test('a classic script gets the release of three that it names, and so does one that names none', async () => {
  const page = `${script('https://cdnjs.cloudflare.com/ajax/libs/three.js/r137/three.min.js')}
    ${script('https://threejs.org/examples/js/controls/OrbitControls.js')}
    <script>result = [THREE.REVISION, THREE.OrbitControls.prototype instanceof THREE.EventDispatcher]</script>`
  expect(await resultOf({ 'index.html': page })).toEqual(['137', true])
})

test("with no import map, three's add-ons and other packages get the page's three", async () => {
  const result = await resultOf({
    ...OWN_ROOT,
    ...packageFiles('sky', { type: 'module' }, { 'index.js': `export { Vector3 as default } from 'three'` }),
    'index.html': modulePage(`
      import { REVISION, Vector3 } from 'https://esm.sh/three@0.160.1'
      import { Capsule } from 'https://esm.sh/three@0.160.1/examples/jsm/math/Capsule.js'
      import sky from 'https://esm.sh/sky'
      window.result = [REVISION, new Capsule().start instanceof Vector3, sky === Vector3]`),
  })
  expect(result).toEqual(['160', true, true])
})

test('any package is found under any alias', async () => {
  const result = await resultOf({
    ...OWN_ROOT,
    'package.json': JSON.stringify({ devDependencies: { older: 'npm:@toys/dice@^1.4.0' } }),
    ...packageFiles('@toys/dice', { version: '2.0.0' }, { 'index.js': 'result = 2' }),
    ...packageFiles('older', { name: '@toys/dice', version: '1.4.0' }, { 'index.js': 'result = 1' }),
    'index.html': script('https://unpkg.com/@toys/dice@1.4.0'),
  })
  expect(result).toBe(1)
})

test('one command installs all that is missing, with what is loaded late', () => {
  const command = commandFor({
    ...packageFiles('dice', { version: '2.0.0' }, {}),
    ...packageFiles('cup', { version: '3.1.0' }, {}),
    'index.html': `${script('https://cdnjs.cloudflare.com/ajax/libs/cannon.js/0.6.2/cannon.min.js')}
      ${script('//unpkg.com/dice@1.4.0')}${script('https://unpkg.com/cup@3')}${script('js/game.js?v=2')}
      <!-- ${script('https://unpkg.com/commented@1')} --><link rel="stylesheet" href="https://unpkg.com/looks@1/a.css">
      <link rel="stylesheet" href="https://cdnjs.cloudflare.com/ajax/libs/icons/1.0.0/a.css">`,
    'js/game.js': `// import('https://esm.sh/commented@2')
      onclick = () => import('./level.js'); new Worker('js/ai.js')`,
    'js/level.js': `import 'https://esm.sh/noise@4'; import 'https://esm.sh/noise@4.0.1'; import 'https://esm.sh/noise@2'`,
    'js/ai.js': `importScripts('https://cdn.jsdelivr.net/npm/paths/index.js')`,
  })
  expect(command).toBe(
    'npm install --save-dev looks@1 cannon@0.6.2 dice-1.4.0@npm:dice@1.4.0 noise@4.0.1 noise-2@npm:noise@2 paths',
  )
})

test.each([
  [{}, ['three@0.128.0'], 'npm install --save-dev three-0.128.0@npm:three@0.128.0'],
  [{}, ['three@0.128.0', 'sky@1'], 'npm install --save-dev --force three-0.128.0@npm:three@0.128.0 sky@1'],
  [{ 'pnpm-lock.yaml': '' }, ['sky@1'], 'pnpm add -D sky@1'],
  [{}, ['sky@1;ls', 'a;ls', '--global'], 'npm install --save-dev sky'],
  [{}, ['three@0.160', 'three'], undefined],
])('with %o, the command for %o is %s', (files, packages, command) => {
  const page = packages.map((one) => script(`https://unpkg.com/${one}`)).join('')
  expect(commandFor({ ...files, 'index.html': page })).toBe(command)
})

test("Tailwind's script lays the page out, and its classes beat the page's own", async () => {
  const page = `<!doctype html>${script('https://cdn.tailwindcss.com')}
    <script>tailwind.config = { theme: { extend: { spacing: { bar: '40px' }, colors: { sea: { DEFAULT: '#00f' } } } } }</script>
    <style type="text/tailwindcss">.menu { @apply bg-sea }</style>
    <style>.menu { display: flex }</style>
    <body><canvas class="w-full h-screen"></canvas><div class="menu hidden"></div><p></p>
    <script>onload = () => {
      const [canvas, menu, late] = document.body.children
      late.className = 'w-1/2 h-bar'
      requestAnimationFrame(() => {
        result = [canvas.clientWidth, canvas.clientHeight, getComputedStyle(menu).display, late.clientWidth, late.clientHeight]
      })
    }</script>`
  expect(await resultOf({ 'index.html': page })).toEqual([1280, 720, 'none', 640, 40])
})

test.each([
  ['HDRLoader', 'https://assets.example/hdri/city_1k.hdr'],
  ['EXRLoader', 'https://assets.example/studio.exr?v=1'],
  ['HDRLoader', 'https://threejs.org/examples/textures/equirectangular/venice_sunset_1k.hdr'],
])('%s gets a grey stand-in for %s', async (loader, url) => {
  const page = modulePage(`
    import { FloatType } from 'three'
    import { ${loader} as Loader } from 'three/addons/loaders/${loader}.js'
    const { image } = await new Loader().setDataType(FloatType).loadAsync('${url}')
    window.result = [image.width, image.height, ...image.data.slice(-4)]`)
  const grey = expect.closeTo(0.5)
  expect(await resultOf({ 'index.html': page })).toEqual([64, 32, grey, grey, grey, 1])
})

test("troika's text is led to a font", async () => {
  const page = modulePage(`
    const data = 'https://cdn.jsdelivr.net/gh/lojjic/unicode-font-resolver@v1.0.1/packages/data/'
    const read = async (path) => (await (await fetch(data + path)).json())[1]
    const [name] = Object.keys((await read('codepoint-index/plane0/0-ff.json'))['.*'])
    const { id, typeforms } = await read('font-meta/' + name + '.json')
    const file = data + 'font-files/' + id + '/sans-serif.normal.' + typeforms['sans-serif'].normal[0] + '.woff'
    const signatureOf = async (url) => (await (await fetch(url)).text()).slice(0, 4)
    window.result = [await signatureOf(file), await signatureOf('https://fonts.gstatic.com/s/roboto/v18/a.woff')]`)
  expect(await resultOf({ 'index.html': page })).toEqual(['wOFF', 'wOFF'])
})

test("an environment map that the game's own site lacks is missing", async () => {
  await expect(resultOf({ 'index.html': modulePage(`await fetch('sky.hdr')`) })).rejects.toThrow(/sky\.hdr.*404/)
})
