import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { otherInstallerOf } from '../server/install-command.ts'

/** The nearest file of this name, in `dir` or above it. */
export function findUp(dir: string, name: string): string | undefined {
  const file = join(dir, name)
  if (existsSync(file)) return file
  return dirname(dir) === dir ? undefined : findUp(dirname(dir), name)
}

interface Manifest {
  version?: string
  type?: string
  dependencies?: Record<string, string>
  devDependencies?: Record<string, string>
}

export function manifestAt(file: string | undefined): Manifest | undefined {
  try {
    return file ? JSON.parse(readFileSync(file, 'utf8').replace(/^\uFEFF/, '')) : undefined
  } catch (cause) {
    throw new Error(`${file} cannot be read: ${(cause as Error).message}`, { cause })
  }
}

const versionOf = (dir: string, name: string) => manifestAt(findUp(dir, `node_modules/${name}/package.json`))?.version

/** Throws, with the command to run, unless the project in `dir` has what a playthrough needs. It gets `more` too. */
export function requirePackages(dir: string, more: string[] = []): void {
  const vitest = versionOf(dir, 'vitest')
  const [major, minor] = (vitest ?? '0.0').split('.').map(Number)
  const isOld = major < 4 || (major === 4 && minor < 1)
  const missing = ['vitest-playthrough', 'three'].filter((name) => !versionOf(dir, name))
  if (!isOld && missing.length === 0) return
  const installer = otherInstallerOf(dir) ?? 'npm install -D'
  // Vitest 5 does not run on Node 20.
  const wanted = [...(isOld ? [process.version.startsWith('v20.') ? 'vitest@4' : 'vitest@latest'] : []), ...missing]
  const lacks = [...(isOld ? [`vitest 4.1 or later${vitest ? ` (it has ${vitest})` : ''}`] : []), ...missing]
  const why = missing.includes('three')
    ? '\n\nThe player does its own sums with three, even if the page takes three from a CDN.'
    : ''
  throw new Error(
    `This project needs ${lacks.join(' and ')}. Run:\n\n  ${installer} ${[...new Set([...wanted, ...more])].join(' ')}${why}`,
  )
}
