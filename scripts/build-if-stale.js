import { execSync } from 'node:child_process'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** Builds the repository if a source is newer than `dist/`. The workers of one run take turns, since a build empties that first. */
export function buildIfStale(repo) {
  const lock = join(tmpdir(), `playthrough-build-${process.ppid}`)
  // With `recursive`, only the call that makes the folder returns its path.
  while (!fs.mkdirSync(lock, { recursive: true })) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50)
  try {
    const changed = (path) => fs.statSync(join(repo, path), { throwIfNoEntry: false })?.mtimeMs ?? 0
    const built = changed('dist/index.js')
    const sources = fs.readdirSync(join(repo, 'src'), { recursive: true })
    if (sources.some((path) => changed(join('src', path)) > built)) execSync('npm run build', { cwd: repo })
  } finally {
    fs.rmdirSync(lock)
  }
}
