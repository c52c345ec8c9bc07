import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { configIn } from '../../server/config-file.ts'
import { loadConfigFromFile } from '../../server/vite.ts'
import { findUp, manifestAt } from '../installed.ts'
import { withPlugin } from './config-edit.ts'
import { IMPORT, readConfig } from './config-syntax.ts'
import { readProjectLayout, type ProjectLayout } from './project.ts'

/** What became of the config. `where` is missing when the user has to add the plugin. */
export interface Outcome {
  report: string
  where?: ProjectLayout
}

const ALONE = `import { defineConfig } from 'vitest/config'
${IMPORT}

export default defineConfig({
  plugins: [playthroughs()],
})
`

function merging(viteFile: string): string {
  const { isPlain } = readConfig(readFileSync(viteFile, 'utf8'))
  const merged = isPlain
    ? 'mergeConfig(viteConfig, { plugins: [playthroughs()] })'
    : `defineConfig(async (env) => {
  const config = await (typeof viteConfig === 'function' ? viteConfig(env) : viteConfig)
  return mergeConfig(config, { plugins: [playthroughs()] })
})`
  return `import { ${isPlain ? '' : 'defineConfig, '}mergeConfig } from 'vitest/config'
${IMPORT}
import viteConfig from './${basename(viteFile).replace(/ts$/, 'js')}'

export default ${merged}
`
}

const firstLine = (error: unknown) => String((error as Error).message).split('\n')[0]

function byHand(file: string, why: string): Outcome {
  const rename = /\.c[jt]s$/.test(file) || /\bmodule\.exports\b/.test(readFileSync(file, 'utf8'))
  return {
    report: `Left ${basename(file)} as it was: ${why}
Add these lines to it${rename ? ', once it is an ES module named *.config.mjs' : ''}:

  ${IMPORT}

  plugins: [playthroughs()],
`,
  }
}

/** Writes a config, and takes it back unless Vitest then has the plugin's projects. */
async function tryConfig(file: string, text: string, original?: Buffer): Promise<ProjectLayout> {
  writeFileSync(file, text, { flag: original ? 'w' : 'wx' })
  try {
    return await readProjectLayout()
  } catch (error) {
    if (original) writeFileSync(file, original)
    else rmSync(file)
    throw error
  }
}

async function edit(file: string): Promise<Outcome> {
  const original = readFileSync(file)
  try {
    const text = withPlugin(original.toString())
    if (!text) return byHand(file, 'its list of plugins is not written out in it.')
    if (!original.equals(Buffer.from(original.toString()))) return byHand(file, 'it is not UTF-8.')
    return { where: await tryConfig(file, text, original), report: `Added the plugin to ${basename(file)}.` }
  } catch (error) {
    return byHand(file, `with the plugin, it did not load (${firstLine(error)}).`)
  }
}

function hasTests(dir: string): boolean {
  return readdirSync(dir, { withFileTypes: true }).some((entry) =>
    entry.isDirectory()
      ? !/^(\.|node_modules$)/.test(entry.name) && hasTests(join(dir, entry.name))
      : /\.(test|spec)\.[cm]?[jt]sx?$/.test(entry.name),
  )
}

/** The Vite config is what builds the game, perhaps with a far older Vite, so it is never touched. */
async function create(cwd: string, isTyped: boolean, viteFile?: string): Promise<Outcome> {
  const isModule = manifestAt(findUp(cwd, 'package.json'))?.type === 'module'
  const language = (viteFile ? viteFile.endsWith('ts') : isTyped) ? 'ts' : 'js'
  const file = join(cwd, `vitest.config.${isModule ? '' : 'm'}${language}`)
  const write = async (text: string, how = '') => ({
    where: await tryConfig(file, text),
    report: `Wrote ${basename(file)}${how}.`,
  })
  if (!viteFile) return write(ALONE)

  const loaded = await loadConfigFromFile({ command: 'serve', mode: 'test' }, viteFile, cwd, 'silent')
  // Vitest reads the Vite config only while it has none of its own, and tests may count on that.
  const isNeeded = 'test' in (loaded?.config ?? {}) || hasTests(cwd)
  const alone = () => write(ALONE, `. The game is still served with ${basename(viteFile)}`)
  // Its `root` would take the playthroughs with it, into what is published.
  if (!isNeeded && loaded?.config.root) return alone()
  try {
    return await write(merging(viteFile), `, which adds the plugin to what ${basename(viteFile)} says`)
  } catch (error) {
    return isNeeded ? byHand(viteFile, `a config that extends it did not load (${firstLine(error)}).`) : alone()
  }
}

/** Sees to it that Vitest has the plugin, or says how the user can. */
export async function addPlugin(cwd: string, isTyped: boolean): Promise<Outcome> {
  const [vitestFile, viteFile] = [configIn(cwd, 'vitest'), configIn(cwd, 'vite')]
  const inUse = vitestFile ?? viteFile
  if (!inUse) return create(cwd, isTyped)
  try {
    return { where: await readProjectLayout(), report: `${basename(inUse)} has the plugin already.` }
  } catch (error) {
    if (/^[^/\n]*['"]vitest-playthrough\/plugin['"]/m.test(readFileSync(inUse, 'utf8')))
      throw new Error(`${basename(inUse)} imports the plugin, but Vitest cannot use it: ${firstLine(error)}`)
  }
  return vitestFile ? edit(vitestFile) : create(cwd, isTyped, viteFile)
}
