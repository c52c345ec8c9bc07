import { execFileSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { build } from 'rolldown'
import { worker as packaging } from '../../rolldown.config.js'
import { CODE_CACHE } from '../../scripts/cache-chunks.js'
import { REPO } from '../measure/project.js'

const FOLDER = join(REPO, 'bench/parts')

/** A part's benchmark imports what the package does not export, so it is bundled with the source as the package is. */
async function runPart(file, { root }) {
  const dir = join(root, 'built', basename(file, '.js'))
  const input = { [basename(file, '.js')]: join(FOLDER, file), [CODE_CACHE]: packaging.input[CODE_CACHE] }
  await build({ ...packaging, input, output: { ...packaging.output, dir } })
  console.log()
  execFileSync(process.execPath, [join(dir, file)], { stdio: 'inherit' })
  return []
}

export const parts = Object.fromEntries(
  readdirSync(FOLDER).map((file) => [basename(file, '.js'), (project) => runPart(file, project)]),
)
