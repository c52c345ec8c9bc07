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

/** Copies bench/ to a temporary folder, as a user's project in which the built package is installed. */
export function makeProject() {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'bench-')))
  const modules = join(root, 'node_modules')
  fs.cpSync(join(REPO, 'bench'), root, { recursive: true })
  fs.writeFileSync(join(root, 'package.json'), '{ "type": "module" }')
  fs.writeFileSync(join(root, 'vitest.config.js'), CONFIG)
  for (const name of ['dist', 'package.json']) {
    fs.cpSync(join(REPO, name), join(modules, 'vitest-playthrough', name), { recursive: true })
  }
  for (const name of fs.readdirSync(join(REPO, 'node_modules'))) {
    if (!name.startsWith('.')) fs.symlinkSync(join(REPO, 'node_modules', name), join(modules, name), 'junction')
  }

  /** Runs Node there, and gives its wall time and what it reported. Sampling memory slows it, so that is asked for. */
  async function node(args, env, { memory = false } = {}) {
    const began = performance.now()
    const child = spawn(process.execPath, args, { cwd: root, env: { ...process.env, ...env } })
    const samples = memory ? watchMemory(child.pid) : () => []
    let output = ''
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text))
    const [code] = await once(child, 'close')
    const measured = { total: performance.now() - began, memory: samples() }
    if (code !== 0) throw new Error(`node ${args.join(' ')} failed:\n${output}`)
    const reports = [...output.matchAll(/^figures (.*)$/gm)].map(([, json]) => JSON.parse(json))
    return { ...reports[0], reports, ...measured }
  }

  return { root, node, remove: () => fs.rmSync(root, { recursive: true, force: true }) }
}

/** Node's arguments for `vitest run` on one of bench/playthroughs. */
export const vitestRun = (name) => [
  'node_modules/vitest/vitest.mjs',
  'run',
  '--project',
  'playthrough',
  `${name}.playthrough`,
]
