import { readFileSync, realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { isFile } from './files.ts'
import { decodeText } from './text.ts'

/** A package.json. */
export interface Manifest {
  name?: string
  version: string
  scripts?: Record<string, string>
  dependencies?: Record<string, string>
  devDependencies?: Record<string, string>
  unpkg?: unknown
  jsdelivr?: unknown
  browser?: unknown
  main?: unknown
}

export function manifestIn(dir: string): Manifest | undefined {
  const file = join(dir, 'package.json')
  try {
    return isFile(file) ? (JSON.parse(decodeText(readFileSync(file))) as Manifest) : undefined
  } catch (cause) {
    throw new Error(`${file} cannot be read: ${(cause as Error).message}`, { cause })
  }
}

/** The folder and those above it, nearest first. */
export const foldersFrom = (dir: string): string[] =>
  dirname(dir) === dir ? [dir] : [dir, ...foldersFrom(dirname(dir))]

/** Of a bare specifier. */
export const packageNameOf = (specifier: string): string => /^(@[^/]*\/)?[^/]*/.exec(specifier)![0]

export const isPackageName = (name: string): boolean => /^(@\w[\w.-]*\/)?\w[\w.-]*$/.test(name)

/** Where Node would find the package. */
export function folderOf(name: string, from: string): string | undefined {
  if (!isPackageName(name)) return undefined
  const found = foldersFrom(from)
    .map((dir) => join(dir, 'node_modules', name))
    .find((dir) => isFile(join(dir, 'package.json')))
  return found && realpathSync(found)
}
