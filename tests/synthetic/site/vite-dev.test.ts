import { expect, test } from 'vitest'
import { modulePage, packageFiles, resultOf } from './sites.ts'

const configOf = (settings: string, before = '') => ({ 'vite.config.js': `${before}\nexport default { ${settings} }` })
const mapped = (imports: object) => `<script type="importmap">${JSON.stringify({ imports })}</script>`

test('the config, its hooks and its middlewares see the environment of `vite dev`, and the test its own', async () => {
  const config = configOf(
    `define: { AT_LOAD: seen() }, plugins: [{
      name: 'spy',
      transform: (code) => code.replace('IN_HOOK', seen()),
      configureServer: (server) => void server.middlewares.use('/seen', (_, response) => response.end(seen())),
    }]`,
    `import { env } from 'node:process'
    const seen = () => JSON.stringify([process.env.NODE_ENV, env.NODE_ENV, 'VITEST' in process.env, 'TEST' in env])`,
  )
  const page = modulePage(`window.result = [AT_LOAD, IN_HOOK, await (await fetch('/seen')).json()]`)
  expect(await resultOf({ ...config, 'index.html': page })).toEqual(
    Array(3).fill(['development', 'development', false, false]),
  )
  expect([process.env.NODE_ENV, process.env.VITEST]).toEqual(['test', 'true'])
})

test('a plugin gets an HTTP server that does not listen', async () => {
  const config = configOf(`plugins: [{ name: 'lobby', configureServer({ httpServer, middlewares }) {
    middlewares.use('/state', (_, response) => response.end(JSON.stringify([httpServer.listening, httpServer.address()])))
  } }]`)
  const page = modulePage(`window.result = await (await fetch('/state')).json()`)
  expect(await resultOf({ ...config, 'index.html': page })).toEqual([false, null])
})

const router = (to: string) => ({
  'index.html': '<script type="module" src="./main.js"></script>',
  'main.js': `if (location.pathname.endsWith('index.html')) location.href = '${to}'
    else window.result = [location.pathname, (await fetch('/saves/1', { headers: { accept: 'text/html' } })).status]`,
})

test.each([
  ['', '/level/2'],
  ['', '/'],
  [`base: '/game/'`, '/game/level/2'],
])('with the config { %s }, a navigation to %s gets index.html, and a fetch does not', async (settings, to) => {
  expect(await resultOf({ ...configOf(settings), ...router(to) })).toEqual([to, 404])
})

test.each([
  ['', '/level2.html'],
  [`appType: 'mpa'`, '/level/2'],
  [`base: '/game/'`, '/level/2'],
])('with the config { %s }, a navigation to %s finds no page', async (settings, to) => {
  await expect(resultOf({ ...configOf(settings), ...router(to) })).rejects.toThrow('There is no page')
})

test('a run may begin at a route, but not at a slip for a page', async () => {
  const files = { ...configOf(''), ...router(''), 'credits.html': '' }
  expect((await resultOf(files, { page: 'level/2' }))[0]).toMatch(/\/level\/2$/)
  await expect(resultOf(files, { page: 'credit' })).rejects.toThrow('There is no page')
})

test('a game may reload at a route that it has pushed', async () => {
  const main = `if (sessionStorage.seen) window.result = location.pathname
    else { sessionStorage.seen = 1; history.pushState(null, '', '/menu'); location.reload() }`
  expect(await resultOf({ ...configOf(''), ...router(''), 'main.js': main })).toBe('/menu')
})

test('plugins compile a package that is kept from the optimizer, or that ships their kind of source', async () => {
  const esm = { type: 'module' }
  const code = `export default 'WRITTEN'`
  const result = await resultOf({
    ...configOf(`optimizeDeps: { exclude: ['kept'] },
      plugins: [{ name: 'macros', transform: (code) => code.replace('WRITTEN', 'compiled') }]`),
    ...packageFiles('kept', esm, { 'index.js': code }),
    ...packageFiles('source', esm, { 'index.js': `export { default } from './a.macro.js'`, 'a.macro.js': code }),
    'index.html': modulePage(`import a from 'kept'; import b from 'source'; window.result = [a, b]`),
  })
  expect(result).toEqual(['compiled', 'compiled'])
})

test("a Vite project's import map catches no import, of the game's or of a package's", async () => {
  const result = await resultOf({
    ...configOf(''),
    ...packageFiles('dice', { type: 'module' }, { 'index.js': 'export default 6' }),
    ...packageFiles('cup', { type: 'module' }, { 'index.js': `export { default } from 'dice'` }),
    'index.html': modulePage(
      `import a from 'dice'; import b from 'cup'; window.result = [a, b]`,
      mapped({ dice: 'https://modules.example/dice.js' }),
    ),
  })
  expect(result).toEqual([6, 6])
})

test("on a page with an import map, Vite's script takes no name from the game", async () => {
  const page = `${mapped({ a: './a.js' })}<script>const context = 1, defines = 2; result = [context, defines, LIVES]</script>`
  expect(await resultOf({ ...configOf('define: { LIVES: 3 }'), 'index.html': page })).toEqual([1, 2, 3])
})
