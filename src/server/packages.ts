import { readFileSync, realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Published } from './cdn.ts'
import { isFile, within } from './files.ts'
import { missing, type Refusal } from './protocol.ts'

interface Manifest {
  version: string
  unpkg?: unknown
  jsdelivr?: unknown
  browser?: unknown
  main?: unknown
}

export interface PackageFinder {
  /** The folder from which packages are looked for. */
  from: string
  resolve(specifier: string): Promise<string | undefined>
  notify(notice: string): void
}

/** Folders that cdnjs leaves out of its URLs. */
const FOLDERS = ['', 'dist/', 'build/', 'lib/']
/** cdnjs's names for packages that npm knows by another. */
const RENAMED: Record<string, string> = {
  'cannon.js': 'cannon',
  'dat-gui': 'dat.gui',
  'lodash.js': 'lodash',
  'tween.js': '@tweenjs/tween.js',
}

function folderOf(name: string, from: string): string | undefined {
  const dir = join(from, 'node_modules', name)
  if (isFile(join(dir, 'package.json'))) return realpathSync(dir)
  return dirname(from) === from ? undefined : folderOf(name, dirname(from))
}

/** The installed copy of a file that a CDN would serve. */
export async function findInstalled(published: Published, finder: PackageFinder): Promise<string | Refusal> {
  const { version, path, converts } = published
  const name = RENAMED[published.name] ?? published.name
  const install = `npm install --save-dev ${name}${version && /^[\w.^~-]+$/.test(version) ? `@${version}` : ''}`
  const dir = /^[@\w][\w./-]*$/.test(name) ? folderOf(name, finder.from) : undefined
  if (!dir)
    return { ...missing(`the package "${name}" is not installed, and no CDN is reached. Run: ${install}`), install }

  const manifest = JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8')) as Manifest
  const differs = version !== undefined && !satisfies(manifest.version, version)
  const file = (converts && (await finder.resolve(path ? `${name}/${path}` : name))) || fileIn(dir, path, manifest)
  if (!file) {
    const advice = differs ? ` The page asks for ${version}. Run: ${install}` : ''
    const refusal = missing(`the installed ${name} ${manifest.version} has no file "${path}".${advice}`)
    return differs ? { ...refusal, install } : refusal
  }
  if (differs) {
    finder.notify(
      `The page asks a CDN for ${name} ${version} and gets the installed ${manifest.version}. To match it, run: ${install}`,
    )
  }
  return file
}

function fileIn(dir: string, path: string, { unpkg, jsdelivr, browser, main }: Manifest): string | undefined {
  const entries = [unpkg, jsdelivr, browser, main, 'index.js'].filter((entry) => typeof entry === 'string')
  // CDNs minify on request, and three has moved its decoders.
  const names = path
    ? [
        path,
        path.replace(/\.min(?=\.\w+$)/, ''),
        path.replace(/\/js(m?)\/libs\//, (_, m) => `/js${m ? '' : 'm'}/libs/`),
      ]
    : entries
  const paths = names.flatMap((name) => FOLDERS.flatMap((folder) => [folder + name, `${folder}${name}.js`]))
  return paths.map((one) => within(dir, one)).find((file) => file && isFile(file))
}

/** Whether the version begins as the wanted one does. A tag, such as `latest`, is met by any. */
function satisfies(version: string, wanted: string): boolean {
  const [, range, numbers] = /^([\^~]?)v?(\d+(?:\.\d+)*)/.exec(wanted) ?? []
  if (!numbers) return true
  const parts = numbers.split('.')
  const fixed = range === '' ? parts : parts.slice(0, range === '~' || parts[0] === '0' ? 2 : 1)
  return fixed.every((part, index) => version.split(/[.-]/)[index] === part)
}
