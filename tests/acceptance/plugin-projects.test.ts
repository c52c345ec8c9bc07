import { expect, test } from 'vitest'
import { bellProject, PLAY } from '../synthetic/beats/bell.ts'
import { configWith } from '../synthetic/vitest-run.ts'

const one = (name) => `playthrough('${name}', bell, ({ beat }) => beat('${name}', { achieves: rung(1) }, ring))`
const SCRIPTS = {
  'unit.test.js': `test('unit', async () => expect((await boot(bell)).game.text('#rings')).toBe('0'))`,
  'playthroughs/a.playthrough.js': one('plain'),
  'playthroughs/local/b.playthrough.js': one('local'),
}

async function passedBy(project, ...args) {
  const { tests, code } = await project.vitest(args)
  expect(code).toBe(0)
  return tests
    .map(({ title }) => title)
    .filter((title) => title !== 'boots')
    .sort()
}

test('each project runs only when it is asked for', async () => {
  const project = bellProject(SCRIPTS)
  expect(await passedBy(project)).toEqual(['unit'])
  expect(await passedBy(project, ...PLAY)).toEqual(['plain'])
  expect(await passedBy(project, '--project', 'playthrough-local')).toEqual(['local'])
  expect(await passedBy(project, '--project', 'playthrough*')).toEqual(['local', 'plain'])
  expect(await passedBy(project, '--project', '!playthrough')).toEqual(['unit'])
})

test("the user's own projects stay, and can boot a game without extending the config", async () => {
  const projects = `test: { projects: [{ test: { name: 'unit', include: ['*.test.js'] } }] }`
  const project = bellProject(SCRIPTS, { 'vitest.config.ts': configWith('', projects) })
  expect(await passedBy(project)).toEqual(['unit'])
  expect(await passedBy(project, '--project', 'unit')).toEqual(['unit'])
  expect(await passedBy(project, ...PLAY)).toEqual(['plain'])
})

test("the unit tests' files, environment and setup do not reach the playthroughs, which have setup files of their own", async () => {
  const project = bellProject(
    {
      ...SCRIPTS,
      'playthroughs/a.playthrough.js': `expect([globalThis.prepared, typeof document]).toEqual([true, "undefined"]); ${one('plain')}`,
    },
    {
      'vitest.config.ts': configWith(
        "{ setupFiles: ['ours.js'] }",
        "test: { name: 'unit', include: ['*.test.js'], environment: 'happy-dom', setupFiles: ['theirs.js'] }",
      ),
      'ours.js': 'globalThis.prepared = true',
      'theirs.js': 'throw new Error("for unit tests only")',
    },
  )
  expect(await passedBy(project, ...PLAY)).toEqual(['plain'])
})

test('a project with no files fails, even with --passWithNoTests, and says what is there', async () => {
  const project = bellProject({ 'playthroughs/a.playthrough.js': one('plain'), 'playthroughs/local/b.test.js': '' })
  const { code, output } = await project.vitest(['--project', 'playthrough-local', '--passWithNoTests'])
  expect(output).toContain(`${project.root}/playthroughs/local. It holds "b.test.js".`)
  expect(code).toBe(1)
})

test('boot without the plugin says what to add', async () => {
  const { tests } = await bellProject(SCRIPTS, { 'vitest.config.ts': 'export default {}' }).vitest([])
  expect(tests[0].message).toContain('plugins: [playthroughs()]')
})
