// From each kind of project that users have, through `init`, to a green run.
import { expect, test } from 'vitest'
import { GAME, gameProject, pageWith } from '../synthetic/cli/runner.ts'

const runner = { 'index.html': pageWith(), 'game.js': GAME }
const UNIT = {
  'rules.js': 'export const lives = 3',
  'rules.test.js': "import { lives } from '@rules'\ntest('lives', () => expect(lives).toBe(3))",
}
const SETTINGS = "resolve: { alias: { '@rules': process.cwd() + '/rules.js' } }, test: { globals: true }"
const statuses = ({ tests }) => tests.map(({ title, status }) => `${title}: ${status}`)

test.for([
  {
    name: 'a Vite config that is a function, in a CommonJS package',
    files: { 'package.json': '{}', 'vite.config.ts': `export default async () => ({ base: '/runner/', ${SETTINGS} })` },
    says: 'Wrote vitest.config.mts',
  },
  {
    name: 'a CommonJS Vite config',
    files: { 'package.json': '{}', 'vite.config.js': `require('node:path')\nmodule.exports = { ${SETTINGS} }` },
    says: 'Wrote vitest.config.mjs',
  },
  {
    name: 'a Vitest config',
    files: { 'vitest.config.ts': `export default {\r\n  ${SETTINGS}\r\n}\r\n` },
    says: 'Added the plugin to vitest.config.ts',
  },
])('with $name, the unit tests and the playthrough both pass', async ({ files, says }) => {
  const project = gameProject({ ...runner, ...UNIT, ...files })
  expect((await project.cli('init')).output).toContain(says)
  for (const [name, text] of Object.entries(files))
    if (!name.startsWith('vitest')) expect(project.read(name)).toBe(text)
  expect(statuses(await project.vitest([]))).toEqual(['lives: passed'])
  expect((await project.play()).code).toBe(0)
})

test.for(['', 'test: {}'])("the page is found in the Vite config's root, with %j", async (rest) => {
  const project = gameProject({
    'vite.config.js': `export default { root: 'site', ${rest} }`,
    'site/index.html': pageWith().replace('./game', '/game'),
    'site/game.js': GAME,
    'docs/index.html': pageWith(),
  })
  expect((await project.cli('init')).output).toContain('Playing site/index.html')
  expect((await project.play()).code).toBe(0)
})
