import { execFileSync, execSync } from 'node:child_process'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { REPO } from './project.js'

export const RELEASE = '755e893'

/** A checkout of the release, installed and built. It is kept for the next time. */
export function checkOutRelease() {
  const folder = join(tmpdir(), `vitest-playthrough-${RELEASE}`)
  if (fs.existsSync(join(folder, 'dist/index.js'))) return folder
  fs.mkdirSync(folder, { recursive: true })
  const input = execFileSync('git', ['archive', RELEASE], { cwd: REPO, maxBuffer: Infinity })
  execFileSync('tar', ['-x'], { cwd: folder, input })
  execSync('npm ci', { cwd: folder })
  return folder
}
