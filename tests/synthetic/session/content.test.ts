import { expect, test } from 'vitest'
import { bellProject } from '../beats/bell.ts'

const LOCAL = ['--project', 'playthrough-local']
const build = (name) => `<!doctype html><script src="/title.js"></script><p id="build">${name}</p>`

const contentProject = (content = "{ dir: 'builds' }", files = {}) =>
  bellProject(
    {
      'playthroughs/local/a.playthrough.js': `import { existsSync } from 'node:fs'
        playthrough('retail', { ...bell, content: ${content} }, ({ beat }) =>
          beat('is this build', ({ game }) => expect([game.text('#build'), game.window.title]).toEqual([game.build.name, game.build.name])))`,
    },
    {
      ...Object.fromEntries(
        ['builds/en', 'builds/it 2', 'elsewhere/demo'].flatMap((dir) => [
          [`${dir}/index.html`, build(dir.split('/')[1])],
          [`${dir}/title.js`, `var title = '${dir.split('/')[1]}'`],
        ]),
      ),
      ...files,
    },
  )
const verdicts = ({ tests }) =>
  tests.filter(({ title }) => title !== 'boots').map(({ suite, status }) => `${suite} ${status}`)

test('a playthrough runs once a build, and the variables move the folder and pick a build', async () => {
  const project = contentProject(undefined, { 'builds/.cache/x': '', 'builds/notes.txt': '' })
  const all = await project.vitest(LOCAL)
  expect(verdicts(all)).toEqual(['retail [en] passed', 'retail [it 2] passed'])
  expect(all.output).toContain('build it 2')
  expect(verdicts(await project.vitest(LOCAL, { PLAYTHROUGH_BUILD: 'it 2' }))).toEqual(['retail [it 2] passed'])
  expect(verdicts(await project.vitest(LOCAL, { PLAYTHROUGH_CONTENT: 'elsewhere' }))).toEqual(['retail [demo] passed'])
})

test("with mount, the repository's page is given each build at that path", async () => {
  const page = `<!doctype html><p id="build"></p><script src="/data/title.js"></script><script>build.textContent = title</script>`
  const project = contentProject("{ dir: 'builds', mount: '/data' }", { 'index.html': page })
  expect(verdicts(await project.vitest(LOCAL))).toEqual(['retail [en] passed', 'retail [it 2] passed'])
})

test.for([
  [
    'a missing folder',
    { PLAYTHROUGH_CONTENT: 'nowhere' },
    /no folder of builds at .*\/nowhere, from PLAYTHROUGH_CONTENT/,
  ],
  [
    'a folder with no builds',
    { PLAYTHROUGH_CONTENT: 'builds/en' },
    /no build in .*\/builds\/en.*It holds "index.html"/,
  ],
  ['a mistyped build', { PLAYTHROUGH_BUILD: 'it' }, /PLAYTHROUGH_BUILD is "it", .*\/builds.* are "en", "it 2"/],
])('%s fails, and says where it looked and what it found', async ([, env, message]) => {
  const { code, tests } = await contentProject().vitest(LOCAL, env)
  expect(tests.map(({ status }) => status)).toEqual(['failed'])
  expect(tests[0].message).toMatch(message)
  expect(code).toBe(1)
})

test('a build that detect refuses fails, and the others still play', async () => {
  const project = contentProject("{ dir: 'builds', detect: (dir) => existsSync(dir + '/title.js') }", {
    'builds/torn/readme': '',
  })
  const result = await project.vitest(LOCAL)
  expect(verdicts(result)).toEqual(['retail [en] passed', 'retail [it 2] passed', 'retail [torn] skipped'])
  expect(result.tests.at(-2).message).toMatch(/refuses the build "torn", in .*builds\/torn\. It holds "readme"/)
  expect(result.code).toBe(1)
})
