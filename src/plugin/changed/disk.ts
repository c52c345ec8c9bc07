import { closeSync, openSync, readdirSync, readFileSync, readSync, realpathSync, type Dirent } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { decodeText } from '../../server/text.ts'
import { mentionsIn, type Mentions } from './mentions.ts'

/** A binary file, such as a .glb, names the files that it needs at its start. */
const HEAD_BYTES = 65_536

/** The files as they are now. Each is read once, however many tests reach it. */
export class Disk {
  readonly #listings = new Map<string, Map<string, Dirent> | undefined>()
  readonly #mentions = new Map<string, Mentions>()

  /** A folder's entries by name, if there is such a folder and it can be read. */
  list(folder: string): Map<string, Dirent> | undefined {
    if (!this.#listings.has(folder)) this.#listings.set(folder, readFolder(folder))
    return this.#listings.get(folder)
  }

  mentionsOf(file: string): Mentions {
    if (!this.#mentions.has(file)) this.#mentions.set(file, mentionsIn(file, readText(file)))
    return this.#mentions.get(file)!
  }
}

function readFolder(folder: string) {
  try {
    return new Map(readdirSync(folder, { withFileTypes: true }).map((entry) => [entry.name, entry]))
  } catch {
    return undefined
  }
}

/** What cannot be read here cannot be loaded by a game either, so it counts as empty. */
export function readText(file: string): string {
  try {
    const buffer = Buffer.alloc(HEAD_BYTES)
    const descriptor = openSync(file, 'r')
    const head = buffer.subarray(0, readSync(descriptor, buffer))
    closeSync(descriptor)
    const text = decodeText(head)
    const isWhole = head.length < HEAD_BYTES
    return isWhole || text.includes('\0') ? text : decodeText(readFileSync(file))
  } catch {
    return ''
  }
}

/** The path with its links followed. The file may have been deleted, and its folder too. */
export function realPath(path: string): string {
  try {
    return realpathSync(path)
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path))
  }
}

/** The folder itself and each that holds it, nearest first. */
export const foldersUpFrom = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))]
