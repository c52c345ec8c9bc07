import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { watchMemory } from './memory.js'

export const REPO = fileURLToPath(new URL('../..', import.meta.url))

const CONFIG = `import { defineConfig } from 'vitest/config'
import { playthroughs } from 'vitest-playthrough/plugin'

export default defineConfig({ plugins: [playthroughs()] })
`

/**
 * Makes the function that runs Node in a folder, and gives its wall time and what it reported. Sampling memory slows it, so
 * that is asked for.
 */
export const nodeIn =
  (cwd) =>
  async (args, env, { memory = false } = {}) => {
    const began = performance.now()
    const child = spawn(process.execPath, args, { cwd, env: { ...process.env, ...env } })
    const samples = memory ? watchMemory(child.pid) : () => []
    let output = ''
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text))
    const [code] = await once(child, 'close')
    const measured = { total: performance.now() - began, memory: samples() }
    if (code !== 0) throw new Error(`node ${args.join(' ')} failed:\n${output}`)
    const reports = [...output.matchAll(/^figures (.*)$/gm)].map(([, json]) => JSON.parse(json))
    return { ...reports[0], reports, ...measured }
  }

/** Copies a folder to a temporary one, as a user's project in which the built package of a checkout is installed. */
export function makeProject({ checkout = REPO, content = join(REPO, 'bench') } = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'bench-')))
  const modules = join(root, 'node_modules')
  fs.cpSync(content, root, { recursive: true })
  fs.writeFileSync(join(root, 'package.json'), '{ "type": "module" }')
  fs.writeFileSync(join(root, 'vitest.config.js'), CONFIG)
  for (const name of ['dist', 'package.json']) {
    fs.cpSync(join(checkout, name), join(modules, 'vitest-playthrough', name), { recursive: true })
  }
  for (const name of fs.readdirSync(join(checkout, 'node_modules'))) {
    if (!name.startsWith('.')) fs.symlinkSync(join(checkout, 'node_modules', name), join(modules, name), 'junction')
  }
  return { root, node: nodeIn(root), remove: () => fs.rmSync(root, { recursive: true, force: true }) }
}

// Node's arguments for each command.
export const VITEST_RUN = ['node_modules/vitest/vitest.mjs', 'run', '--project', 'playthrough']
export const vitestRun = (name) => [...VITEST_RUN, `${name}.playthrough`]
export const cli = (...args) => ['node_modules/vitest-playthrough/dist/cli/main.js', ...args]
