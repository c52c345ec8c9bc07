import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { isFolder } from './files.ts'
import { folderOf, foldersFrom, manifestIn, type Manifest } from './manifests.ts'

/** A package, at the version that a URL names. */
export interface Wanted {
  name: string
  version?: string
}

export interface Installed {
  /** What it is imported as: its name, or an npm alias. */
  specifier: string
  dir: string
  manifest: Manifest
}

/** Whether the version begins as the wanted one does. A tag, such as `latest`, is met by any. */
export function satisfies(version: string, wanted = ''): boolean {
  const [, range, numbers] = /^([\^~]?)v?(\d+(?:\.\d+)*)/.exec(wanted) ?? []
  if (!numbers) return true
  const parts = numbers.split('.')
  const fixed = range === '' ? parts : parts.slice(0, range === '~' || parts[0] === '0' ? 2 : 1)
  return fixed.every((part, index) => version.split(/[.-]/)[index] === part)
}

/** The alias that an install command gives to this version. */
export const aliasFor = ({ name, version = '' }: Wanted): string =>
  `${name.replace('@', '').replace('/', '-')}-${version.replace(/^[\^~]?v?/, '')}`.toLowerCase()

/** The names under which the project has other copies of the package. */
export function aliasesOf(name: string, from: string): string[] {
  return foldersFrom(from).flatMap((dir) => {
    const { dependencies, devDependencies } = manifestIn(dir) ?? {}
    const entries = Object.entries({ ...dependencies, ...devDependencies })
    const declared = entries.filter(([, range]) => `${range}@`.startsWith(`npm:${name}@`)).map(([alias]) => alias)
    // One that was installed and not saved is known by its folder, which is named for the package.
    const modules = join(dir, 'node_modules')
    const alike = isFolder(modules) ? readdirSync(modules).filter((one) => one.startsWith(aliasFor({ name }))) : []
    return [...declared, ...alike.filter((one) => manifestIn(join(modules, one))?.name === name)]
  })
}

/** The installed copies of the package, the one under its own name first. */
export function copiesOf(wanted: Wanted, from: string): Installed[] {
  const specifiers = new Set([wanted.name, ...aliasesOf(wanted.name, from)])
  return [...specifiers].flatMap((specifier) => {
    const dir = folderOf(specifier, from)
    return dir ? [{ specifier, dir, manifest: manifestIn(dir)! }] : []
  })
}

export const matchingCopy = (wanted: Wanted, from: string): Installed | undefined =>
  copiesOf(wanted, from).find(({ manifest }) => satisfies(manifest.version, wanted.version))
