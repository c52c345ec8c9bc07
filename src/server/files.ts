import { statSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { isAbsolute, join, relative, sep } from 'node:path'
import { lookup } from 'mrmime'
import type { Reply } from './protocol.ts'
import { decoded } from './text.ts'

function statOf(path: string) {
  try {
    return statSync(path, { throwIfNoEntry: false })
  } catch {
    // A part of the path is a file, or the name is too long or holds a null.
    return undefined
  }
}

export const isFile = (path: string): boolean => statOf(path)?.isFile() ?? false
export const isFolder = (path: string): boolean => statOf(path)?.isDirectory() ?? false

/** Differs after any change to the file, its coming and going included. */
export function stampOf(path: string): string {
  const stats = statOf(path)
  return stats ? `${stats.mtimeMs} ${stats.ctimeMs} ${stats.size}` : ''
}

export function isInside(dir: string, path: string): boolean {
  const way = relative(dir, path)
  return way.split(sep)[0] !== '..' && !isAbsolute(way)
}

export const isPackaged = (file: string): boolean => /[\\/]node_modules[\\/]/.test(file)

export const slashed = (path: string): string => path.split(sep).join('/')

/** A path as it stands in a URL. */
export const encoded = (path: string): string => path.replace(/[%?#]/g, encodeURIComponent)

/** The place in `dir` that a URL's path names, unless it climbs out. */
export function within(dir: string, path: string): string | undefined {
  const file = join(dir, decoded(path))
  return isInside(dir, file) ? file : undefined
}

export async function replyWith(file: string): Promise<Reply> {
  const bytes = await readFile(file)
  const type = lookup(file) ?? ''
  return { status: 200, headers: { 'content-type': type, 'content-length': String(bytes.length) }, bytes }
}
