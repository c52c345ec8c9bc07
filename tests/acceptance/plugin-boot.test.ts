import { expect, test, vi } from 'vitest'
import { configWith, makeProject, VITEST } from '../synthetic/vitest-run.ts'
import { modulePage } from '../synthetic/site/sites.ts'

const expecting = (value: unknown) => `
  import { expect, test } from 'vitest'
  import { boot } from 'vitest-playthrough'
  test('boots', async () => {
    const { game } = await boot({ page: 'index.html', ready: () => true })
    expect(JSON.stringify(game.window.result)).toBe(${JSON.stringify(JSON.stringify(value))})
  })`

test('every project can boot, in any pool, with the settings that it gives itself', async () => {
  const pools = ['forks', 'threads', 'vmThreads', 'vmForks']
  const projects = pools.map(
    (pool) => `{
      define: { POOL: '"${pool}"' },
      resolve: { alias: { rules: '/${pool}.js' } },
      test: { name: '${pool}', pool: '${pool}', include: ['${pool}.test.js'] },
    }`,
  )
  const files = {
    'vitest.config.ts': configWith('', `define: { SHARED: 1 }, test: { projects: [${projects.join()}] }`),
    'vite.config.js': `export default { publicDir: 'static' }`,
    'static/level.json': '4',
    'index.html': modulePage(
      `import rules from 'rules'; window.result = [POOL, SHARED, rules, await (await fetch('/level.json')).json()]`,
    ),
    ...Object.fromEntries(pools.map((pool) => [`${pool}.js`, `export default '${pool}'`])),
    ...Object.fromEntries(pools.map((pool) => [`${pool}.test.js`, expecting([pool, 1, pool, 4])])),
  }
  const { tests, output } = await makeProject({ files }).vitest([])
  expect(tests.map(({ status, message }) => message || status)).toEqual(pools.map(() => 'passed'))
  expect(output).not.toContain('Warning')
})

test("under the root's base, the page is where a browser would find it", async () => {
  const files = {
    'vite.config.js': `export default { base: '/arcade/' }`,
    'public/level.json': '4',
    'index.html': modulePage(`const status = async (url) => (await fetch(url)).status
      window.result = [location.pathname, import.meta.env.BASE_URL, await status('level.json'), await status('/level.json')]`),
    'a.test.js': `${expecting(['/arcade/index.html', '/arcade/', 200, 404])}
      test('a game that the test imports has no base', async () => {
        const start = async () => (await fetch(import.meta.env.BASE_URL + 'level.json')).json()
        expect((await boot({ start, ready: () => true })).game.handle).toBe(4)
      })`,
  }
  const { tests } = await makeProject({ files }).vitest([])
  expect(tests.map(({ status, message }) => message || status)).toEqual(['passed', 'passed'])
})

test('without the plugin, boot says to add it', async () => {
  const files = { 'vitest.config.ts': 'export default {}', 'index.html': '', 'a.test.js': expecting(1) }
  const { tests } = await makeProject({ files }).vitest([])
  expect(tests[0].message).toContain('plugins: [playthroughs()]')
})

test('in watch mode, a change to a page, a script or an asset reruns the test that loaded it', async () => {
  const page = (first: number) =>
    modulePage(`import b from './b.ts'; window.result = [${first}, b, await (await fetch('c.json')).json()]`)
  const files = {
    'index.html': page(1),
    'b.ts': 'export default 1',
    'public/c.json': '1',
    'a.test.js': expecting([]),
    'other.test.js': `import { test } from 'vitest'; test('other', () => console.log('other ran'))`,
  }
  const project = makeProject({ files })
  const { printed } = project.start(process.execPath, [VITEST, '--watch'], { NO_COLOR: '1' })
  let runs = 0
  async function sees(result: string) {
    runs++
    await vi.waitFor(() => expect(printed.output).toContain(result), 60_000)
    await vi.waitFor(() => expect(printed.stdout.split('Watching').length).toBeGreaterThan(runs), 60_000)
  }
  await sees('[1,1,1]')
  project.write('index.html', page(2))
  await sees('[2,1,1]')
  project.write('b.ts', 'export default 2')
  await sees('[2,2,1]')
  project.write('public/c.json', '2')
  await sees('[2,2,2]')
  expect(printed.output.match(/^other ran/gm)).toHaveLength(1)

  project.write('vitest.config.ts', configWith('{}'))
  await sees('Restarting')
  project.write('b.ts', 'export default 3')
  await sees('[2,3,2]')
})
