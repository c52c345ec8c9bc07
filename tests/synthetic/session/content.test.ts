import { expect, test } from 'vitest'
import { bellProject } from '../beats/bell.ts'
import { shared } from '../vitest-run.ts'

const LOCAL = ['--project', 'playthrough-local']
const build = (name) => `<!doctype html><script src="/title.js"></script><p id="build">${name}</p>`
const buildsIn = (dirs) =>
  Object.fromEntries(
    dirs.flatMap((dir) => [
      [`${dir}/index.html`, build(dir.split('/')[1])],
      [`${dir}/title.js`, `var title = '${dir.split('/')[1]}'`],
    ]),
  )

const FILES = {
  ...buildsIn(['builds/en', 'builds/it 2', 'elsewhere/demo', 'mixed/en', 'mixed/it 2']),
  'builds/.cache/x': '',
  'builds/notes.txt': '',
  'mixed/torn/readme': '',
  'mounted.html': `<!doctype html><p id="build"></p><script src="/data/title.js"></script><script>build.textContent = title</script>`,
}

/** The variables are read as a playthrough is declared, so each suite can have its own. */
const PRELUDE = `import { existsSync } from 'node:fs'
  import { vi } from 'vitest'
  const retail = (suite, definition, env = {}) => describe(suite, () => {
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
    playthrough('retail', { ...bell, content: { dir: 'builds' }, ...definition }, ({ beat }) =>
      beat('is this build', ({ game }) => expect([game.text('#build'), game.window.title]).toEqual([game.build.name, game.build.name])))
    vi.unstubAllEnvs()
  })
`
const play = (script, env?) =>
  bellProject({ 'playthroughs/local/a.playthrough.js': PRELUDE + script }, FILES).vitest(LOCAL, env)

const played = shared(() =>
  play(`
    retail('all', {})
    retail('moved', {}, { PLAYTHROUGH_CONTENT: 'elsewhere' })
    retail('mounted', { page: 'mounted.html', content: { dir: 'builds', mount: '/data' } })
    retail('detected', { content: { dir: 'mixed', detect: (dir) => existsSync(dir + '/title.js') } })
    retail('a missing folder', {}, { PLAYTHROUGH_CONTENT: 'nowhere' })
    retail('a folder with no builds', {}, { PLAYTHROUGH_CONTENT: 'builds/en' })
    retail('a mistyped build', {}, { PLAYTHROUGH_BUILD: 'it' })`),
)
const testsOf = async (suite) => (await played()).tests.filter(({ suites }) => suites[0] === suite)
const verdicts = (tests) =>
  tests.filter(({ title }) => title !== 'boots').map(({ suite, status }) => `${suite} ${status}`)

test('a playthrough runs once a build, and the variables move the folder and pick a build', async () => {
  expect(verdicts(await testsOf('all'))).toEqual(['retail [en] passed', 'retail [it 2] passed'])
  expect((await played()).output).toContain('build it 2')
  expect(verdicts(await testsOf('moved'))).toEqual(['retail [demo] passed'])
  const picked = await play("retail('picked', {})", { PLAYTHROUGH_BUILD: 'it 2' })
  expect(verdicts(picked.tests)).toEqual(['retail [it 2] passed'])
})

test("with mount, the repository's page is given each build at that path", async () => {
  expect(verdicts(await testsOf('mounted'))).toEqual(['retail [en] passed', 'retail [it 2] passed'])
})

test.for([
  ['a missing folder', /no folder of builds at .*\/nowhere, from PLAYTHROUGH_CONTENT/],
  ['a folder with no builds', /no build in .*\/builds\/en.*It holds "index.html"/],
  ['a mistyped build', /PLAYTHROUGH_BUILD is "it", .*\/builds.* are "en", "it 2"/],
])('%s fails, and says where it looked and what it found', async ([suite, message]) => {
  const tests = await testsOf(suite)
  expect(tests.map(({ status }) => status)).toEqual(['failed'])
  expect(tests[0].message).toMatch(message)
  expect((await played()).code).toBe(1)
})

test('a build that detect refuses fails, and the others still play', async () => {
  const tests = await testsOf('detected')
  expect(verdicts(tests)).toEqual(['retail [en] passed', 'retail [it 2] passed', 'retail [torn] skipped'])
  expect(tests.at(-2).message).toMatch(/refuses the build "torn", in .*mixed\/torn\. It holds "readme"/)
})
