import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { cachedDataVersionTag } from 'node:v8'
import { Script } from 'node:vm'
import { CACHE_FOLDER, digestOf, readEntry, writeEntry } from './disk.ts'

/** A process this old loses nothing by looking whether it has compiled more than the cache has. */
const LONG_RUN_SECONDS = 4
const WORTH_ADDING = 1.03

interface Unsaved {
  script: Script
  file: string
  key: string
  /** Stands for V8's version, its flags and the processor. V8 refuses code that was compiled under another. */
  tag: number
  cachedBytes: number
}

const unsaved = new Set<Unsaved>()

/**
 * Compiles a script, with what earlier processes compiled of the same text. It may have no `import()`. The cache holds one
 * text for each `form` of a file.
 */
export function cachedScript(text: string, filename: string, form = ''): Script {
  const tag = cachedDataVersionTag()
  const file = join(CACHE_FOLDER, 'code', digestOf(`${tag} ${form} ${filename}`))
  // V8 itself compares only the text's length.
  const key = digestOf(text)
  const cachedData = readEntry(file, key)
  const script = new Script(text, { filename, cachedData })
  unsaved.add({ script, file, key, tag, cachedBytes: cachedData && !script.cachedDataRejected ? cachedData.length : 0 })
  return script
}

/** Call this after a game, since V8 compiles each function only when it is first called. */
export function saveCompiledCode(): void {
  for (const entry of unsaved) {
    const { script, file, key, tag, cachedBytes } = entry
    if (tag !== cachedDataVersionTag() || (cachedBytes > 0 && process.uptime() < LONG_RUN_SECONDS)) continue
    unsaved.delete(entry)
    const data = script.createCachedData()
    if (data.length > cachedBytes * WORTH_ADDING) writeEntry(file, key, data)
  }
}

// oxlint-disable-next-line no-eval -- The text is the build’s own.
const evaluateHere: (text: string) => unknown = globalThis.eval

/** The value of one of the build's scripts, which are ASCII. See scripts/cache-chunks.js. */
export function evaluateChunk(url: URL): unknown {
  const text = readFileSync(url, 'latin1')
  // Vitest's vm pools load the package into a context that a `Script` cannot be told to run in.
  const isInVmPool = new Script('Object').runInThisContext() !== Object
  if (isInVmPool) return evaluateHere(`${text}\n//# sourceURL=${url.href}`)
  return cachedScript(text, url.href).runInThisContext()
}
