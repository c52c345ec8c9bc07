import { join } from 'node:path'
import { build } from 'vite'
import { expect, test } from 'vitest'
import { makeSite, modulePage, resultOf } from './sites.ts'

const PAGE = '<!doctype html><title>%VITE_TITLE%</title><script type="module" src="/src/main.ts"></script>'

const GAME = {
  'vite.config.js': `
    const shout = { name: 'shout', transform: (code, id) => id.endsWith('.shout') ? 'export default ' + JSON.stringify(code.toUpperCase()) : null }
    export default { base: '/arcade/', define: { LIVES: 3 }, resolve: { alias: { '@': '/src' } }, plugins: [shout] }`,
  '.env': 'VITE_TITLE=Arcade',
  'index.html': PAGE,
  'public/level.json': '{ "crates": 4 }',
  'src/rules.ts': 'export const speed: number = 7',
  'src/hello.shout': 'hello',
  'src/note.txt': 'a note',
  'src/data.json': '{ "gold": 9 }',
  'src/look.css': 'p { color: red }',
  'src/maps/a.js': 'export default "a"',
  'src/maps/b.js': 'export default "b"',
  'src/sum.js': 'import { speed } from "./rules"; onmessage = ({ data }) => postMessage(data + speed + LIVES)',
  'src/main.ts': `
    import { speed } from '@/rules'
    import hello from './hello.shout'
    import raw from './note.txt?raw'
    import url from './note.txt?url'
    import { gold } from './data.json'
    import './look.css'
    import Sum from './sum.js?worker'
    const worker = new Sum()
    worker.postMessage(100)
    const sum = await new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)))
    const name = ['b'][0]
    window.result = {
      speed, hello, raw, gold, sum, lives: LIVES, title: document.title,
      fetched: await (await fetch(url)).text(),
      level: await (await fetch(import.meta.env.BASE_URL + 'level.json')).json(),
      maps: Object.keys(import.meta.glob('./maps/*.js')),
      chosen: (await import(\`./maps/\${name}.js\`)).default,
      rules: [...document.styleSheets].map((sheet) => sheet.cssRules[0].selectorText),
      env: [import.meta.env.MODE, import.meta.env.DEV, import.meta.env.SSR, process.env.NODE_ENV],
    }`,
}

const SEEN = {
  speed: 7,
  hello: 'HELLO',
  raw: 'a note',
  gold: 9,
  sum: 110,
  lives: 3,
  title: 'Arcade',
  fetched: 'a note',
  level: { crates: 4 },
  maps: ['./maps/a.js', './maps/b.js'],
  chosen: 'b',
  rules: ['p'],
}

test("a game gets all that its own Vite config and Vite's imports give it", async () => {
  expect(await resultOf(GAME)).toEqual({ ...SEEN, env: ['development', true, false, 'development'] })
})

test('its build plays the same from dist/, under its base', async () => {
  const site = makeSite(GAME)
  await build({ root: site.dir, logLevel: 'silent' })
  expect(await site.result({ page: 'dist/index.html' })).toMatchObject(SEEN)
  const content = { dir: site.path }
  site.write('index.html', 'not this page')
  expect(await site.result({ page: '../../../index.html', content, build: 'dist' })).toMatchObject(SEEN)
})

test('a page in a subfolder with no config may have been written with that folder as its root', async () => {
  const main = `window.result = await (await fetch('/level.json')).json()`
  const files = { 'src/main.ts': main, 'public/level.json': '4' }
  expect(await resultOf({ ...files, 'index.html': PAGE })).toBe(4)
  expect(await resultOf({ ...files, 'index.html': PAGE.replace('/src', './src') })).toBe(4)
  expect(await resultOf({ 'index.html': modulePage(main), 'level.json': '5' })).toBe(5)
})

test("a config's own root and public folder are followed", async () => {
  const files = {
    'vite.config.js': `export default { root: 'src/', publicDir: '../static/' }`,
    'src/index.html': modulePage(
      `window.result = await Promise.all(['/a.txt', './a.txt'].map(async (url) => (await fetch(url)).text()))`,
    ),
    'static/a.txt': 'static',
  }
  expect(await resultOf(files, { page: 'src/index.html' })).toEqual(['static', 'static'])
})

test("a build can be mounted beside the repository's page", async () => {
  const site = makeSite({
    'index.html': modulePage(`window.result = await (await fetch('/data/name.txt')).text()`),
    'builds/one/name.txt': 'one',
  })
  expect(await site.result({ content: { dir: join(site.dir, 'builds'), mount: 'data' }, build: 'one' })).toBe('one')
})

test("a build that lacks the page is not mistaken for the project's own", async () => {
  const site = makeSite({ 'index.html': modulePage('window.result = 1'), 'builds/one/other.html': '' })
  await expect(site.result({ content: { dir: join(site.dir, 'builds') }, build: 'one' })).rejects.toThrow(
    /no page .* in .*one\./,
  )
})

test('a change to the config or to .env reaches the next boot', async () => {
  const config = (lives: number) => `export default { define: { LIVES: ${lives} } }`
  const site = makeSite({
    'vite.config.js': config(1),
    'index.html': modulePage('window.result = [LIVES, import.meta.env.VITE_A]'),
  })
  expect(await site.result()).toEqual([1, null])
  site.write('vite.config.js', config(2))
  site.write('.env', 'VITE_A=a')
  expect(await site.result()).toEqual([2, 'a'])
})

test('each boot sees the files as they are, and its modules are fresh', async () => {
  const site = makeSite({
    'index.html': modulePage(`import { state } from './state.ts'; window.result = ++state.count`),
    'state.ts': 'export const state = { count: 0 }',
  })
  expect([await site.result(), await site.result()]).toEqual([1, 1])
  site.write('state.ts', 'export const state = { count: 5 }')
  expect(await site.result()).toBe(6)
})

test('a long module, whose compiled code is kept between boots, still has import() and import.meta', async () => {
  const padding = `/* ${'long '.repeat(10_000)} */`
  const site = makeSite({
    'index.html': modulePage(
      `import later from './later.js'; import meta from './meta.js'; window.result = [await later(), meta]`,
    ),
    'later.js': `${padding} export default async () => (await import('./one.js')).default`,
    'meta.js': `${padding} export default import.meta.url.split('/').pop()`,
    'one.js': 'export default 1',
  })
  for (const _ of [1, 2]) expect(await site.result()).toEqual([1, 'meta.js'])
})

test("game.import gives the game's own instance, and names near misses", async () => {
  const site = makeSite({
    'index.html': modulePage(`import { state } from './state'; window.state = state`),
    'state.ts': 'export const state = {}',
  })
  const game = await site.open()
  expect((await game.import(`${site.path}/state.ts`)).state).toBe(game.window.state)
  await expect(game.import(`${site.path}/stat.ts`)).rejects.toThrow(/has not loaded.*Did you mean ".*\/state.ts"/)
})

test("a plugin's middleware answers requests", async () => {
  const files = {
    'vite.config.js': `export default { plugins: [{ name: 'api', configureServer({ middlewares }) {
      middlewares.use('/api', (request, response) => request.pipe(response)) } }] }`,
    'index.html': modulePage(`window.result = await (await fetch('/api', { method: 'POST', body: 'echo' })).text()`),
  }
  expect(await resultOf(files)).toBe('echo')
})
