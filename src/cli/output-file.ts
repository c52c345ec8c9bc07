import { accessSync, constants, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { UsageError } from './command.ts'

/** What one flag writes. */
export interface OutputKind {
  flag: string
  /** Such as "a sweep's report". */
  name: string
  /** Whether a file that is already there was written by this flag. */
  isOwn: (bytes: Buffer) => boolean
}

export interface OutputFile {
  write(content: string | Uint8Array): void
}

/** Every file that a flag names goes through this, before any work is done. It refuses to replace another kind. */
export function claimOutput(path: string, kind: OutputKind): OutputFile {
  function check() {
    const problem = problemWith(path, kind)
    if (problem) throw new UsageError(`${kind.flag} takes the file to write, and ${JSON.stringify(path)} ${problem}`)
  }
  check()
  return {
    write(content) {
      // The work may have taken hours.
      check()
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(path, content)
    },
  }
}

function problemWith(path: string, { name, isOwn }: OutputKind): string | undefined {
  if (path === '' || /[\\/]$/.test(path)) return 'is not the name of a file.'
  try {
    const stats = statSync(path, { throwIfNoEntry: false })
    if (stats?.isDirectory()) return 'is a folder.'
    // Nothing is lost by writing to a pipe, or to the empty file that `mktemp` makes.
    const holdsSomething = stats?.isFile() && stats.size > 0
    if (holdsSomething && !isOwn(readFileSync(path))) {
      return `is not ${name}, so it is left as it is. Name another file, or delete that one.`
    }
    accessSync(nearestExisting(path), constants.W_OK)
    return undefined
  } catch (error) {
    return `cannot be written: ${(error as Error).message}`
  }
}

function nearestExisting(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path))
}
