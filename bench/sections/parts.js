import { execFileSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { build } from 'rolldown'
import configs from '../../rolldown.config.js'
import { REPO } from '../measure/project.js'

const [packaging] = configs
const FOLDER = join(REPO, 'bench/parts')

/** A part's benchmark imports what the package does not export, so it is bundled with the source as the package is. */
async function runPart(file, { root }) {
  const dir = join(root, 'built', basename(file, '.js'))
  await build({ ...packaging, input: join(FOLDER, file), output: { ...packaging.output, dir } })
  console.log()
  execFileSync(process.execPath, [join(dir, file)], { stdio: 'inherit' })
  return []
}

export const parts = Object.fromEntries(
  readdirSync(FOLDER).map((file) => [basename(file, '.js'), (project) => runPart(file, project)]),
)
