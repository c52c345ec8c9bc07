import { createHash } from 'node:crypto'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

const DIGEST_BYTES = 32

/** The package's folder, which is two above both this file and its chunk. */
const PACKAGE = fileURLToPath(new URL('../..', import.meta.url))

/** In the `node_modules` that the package is installed in, or in its own if it is linked. */
export const CACHE_FOLDER: string = join(
  PACKAGE.split(/[\\/]node_modules[\\/]/)[0],
  'node_modules/.cache/vitest-playthrough',
)

export const digestOf = (data: string | Uint8Array): string => createHash('sha256').update(data).digest('hex')

const sealOf = (key: string, data: Uint8Array) => createHash('sha256').update(key).update(data).digest()

/**
 * What was written to the file under this key. An entry begins with a digest of its key and its data, so one that is stale,
 * cut short, changed, misplaced or written by two processes at once is not used.
 */
export function readEntry(file: string, key: string): Buffer | undefined {
  try {
    const entry = readFileSync(file)
    const data = entry.subarray(DIGEST_BYTES)
    return sealOf(key, data).equals(entry.subarray(0, DIGEST_BYTES)) ? data : undefined
  } catch {
    return undefined
  }
}

export function writeEntry(file: string, key: string, data: Uint8Array): void {
  try {
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, Buffer.concat([sealOf(key, data), data]))
  } catch {
    // Where nothing can be written, the next run does the work again.
  }
}
