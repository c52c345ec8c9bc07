import { expect, test } from 'vitest'
import { withPlugin } from '../../../src/cli/init/config-edit.ts'
import { literal } from '../../../src/cli/init/literal.ts'

/** The names of the plugins that a config gives, for each command. */
function pluginsOf(config: string) {
  const body = config.replaceAll(/^import .*$/gm, '').replace('export default', 'return')
  const scope = {
    playthroughs: () => ['ours'],
    theirs: () => 'theirs',
    defineConfig: (given) => given,
    mergeConfig: (a, b) => ({ plugins: [a.plugins, b.plugins] }),
    base: { plugins: ['base'] },
  }
  // oxlint-disable-next-line no-implied-eval
  const exported = new Function(...Object.keys(scope), body)(...Object.values(scope))
  return Promise.all(
    ['serve', 'build'].map(async (command) => {
      const { plugins } = await (typeof exported === 'function' ? exported({ command }) : exported)
      return [plugins].flat(Infinity).filter(Boolean)
    }),
  )
}

test.for([
  'export default {}',
  'export default { test: { globals: true } }',
  'export default defineConfig({ plugins: [] })',
  'export default defineConfig({ "plugins": [theirs(), /* last */] })',
  'export default defineConfig({ plugins: [(true && theirs())] })',
  'export default defineConfig({ plugins: [\n  theirs() // why\n] })',
  'export default defineConfig({ plugins: [theirs(), false].filter(Boolean) })',
  'const plugins = [theirs()]\nexport default { plugins }',
  'const config = defineConfig({ test: {} })\nexport default config',
  'export default defineConfig(() => ({ plugins: [theirs()] }))',
  "export default async ({ command }) => {\n  const f = () => { return {} }\n  if (command === 'build') return f.config ? {} : { a: 1 }\n  const config = { plugins: [theirs()] }\n  return config\n}",
  'export default mergeConfig(base, defineConfig({ test: {} }))',
  'export default mergeConfig({ test: {} }, base)',
  'export default { ...base, plugins: [...base.plugins] }',
])('the plugin is added, and the others stay, in %j', async (config) => {
  const before = await pluginsOf(config)
  for (const [index, plugins] of (await pluginsOf(withPlugin(config))).entries()) {
    expect(plugins.filter((name) => name !== 'ours')).toEqual(before[index])
    expect(plugins).toHaveLength(before[index].length + 1)
  }
})

test.for([
  'export default { ...base, test: {} }',
  'export default { plugins: [], ...base }',
  "import config from './shared.js'\nexport default config",
  'export default makeConfig({ plugins: [] })',
  'export default ({ command }) => (command ? base : {})',
  'module.exports = {}',
])('there is no safe place for it in %j', (config) => {
  expect(withPlugin(config)).toBeUndefined()
})

test('line ends, quotes, semicolons, comments and types are kept', () => {
  const lines = [
    'import glsl from "glsl"; // shaders',
    '+import { playthroughs } from "vitest-playthrough/plugin";',
    'export default {',
    '\tplugins: [',
    '\t\tglsl(),',
    '+\t\tplaythroughs(),',
    '\t],',
    '} satisfies Config;',
  ]
  const original = lines.filter((line) => !line.startsWith('+')).join('\r\n')
  expect(withPlugin(original)).toBe(lines.map((line) => line.replace(/^\+/, '')).join('\r\n'))
})

test('a literal is its text and nothing more', () => {
  const text = "it's \\' `${a}` \n\u2028 \u001b[2J */"
  expect(literal(text)).toMatch(/^[ -~]+$/)
  // oxlint-disable-next-line no-implied-eval
  expect(new Function(`return ${literal(text)}`)()).toBe(text)
})
