import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { makeProject } from '../synthetic/vitest-run.ts'

/** As `init` writes it. Vitest then reads the game's config too, and copies some of it into the environment. */
const EXTENDED = `import { defineConfig, mergeConfig } from 'vitest/config'
import { playthroughs } from 'vitest-playthrough/plugin'
import viteConfig from './vite.config.js'
export default defineConfig(async (env) =>
  mergeConfig(await (typeof viteConfig === 'function' ? viteConfig(env) : viteConfig), { plugins: [playthroughs()] }))`

const expecting = (result: unknown) => ({
  'vitest.config.ts': EXTENDED,
  'playthroughs/result.playthrough.ts': `import { expect, test } from 'vitest'
    import { boot } from 'vitest-playthrough'
    test('the result', async () => {
      const { game } = await boot({ page: 'index.html', ready: () => true })
      expect(JSON.stringify(await game.tickUntil(() => game.window.result))).toBe(${JSON.stringify(JSON.stringify(result))})
    })`,
})

test.for([
  { trial: 'define-of-unset-variable', result: { type: 'undefined' } },
  { trial: 'node-env', result: [true, '/'] },
  { trial: 'history-fallback', result: 'at /play' },
  { trial: 'package-needs-plugin', result: { answer: 42 }, installed: 'compiled-package' },
])('$trial plays as a project of its own', async ({ trial, result, installed }) => {
  const folder = `tests/trials/${trial}`
  const copy = { '.': folder, ...(installed && { [`node_modules/${installed}`]: `${folder}/${installed}` }) }
  const { code, output } = await makeProject({ copy, files: expecting(result) }).vitest(['--project', 'playthrough'])
  expect(code, output).toBe(0)
})

test('the game gets .env.development, and nothing of .env.test', async () => {
  const files = {
    ...expecting(['development', null]),
    'vite.config.js': 'export default {}',
    '.env.development': 'VITE_FROM=development',
    '.env.test': 'VITE_FROM=test\nVITE_ONLY=test',
    'index.html':
      '<script type="module">window.result = [import.meta.env.VITE_FROM, import.meta.env.VITE_ONLY]</script>',
  }
  const { code, output } = await makeProject({ files }).vitest(['--project', 'playthrough'])
  expect(code, output).toBe(0)
})

test('init gives the command for a package that the game loads only later', async () => {
  const project = makeProject({ copy: { '.': 'tests/games/courtyard' } })
  const game = readFileSync(join(project.root, 'game.js'), 'utf8')
  project.write('game.js', `${game}\nwindow.celebrate = () => import('https://esm.sh/fanfare@2.1.0')`)
  const { code, output } = await project.run(process.execPath, [
    'node_modules/vitest-playthrough/dist/cli/main.js',
    'init',
  ])
  expect([code, output.match(/npm install.*/g)], output).toEqual([0, ['npm install --save-dev fanfare@2.1.0']])
})
