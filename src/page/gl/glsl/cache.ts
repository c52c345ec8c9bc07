import { createHash } from 'node:crypto'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { compile, settingsOf, type Compiled, type Shader } from './compiler.ts'

const FOLDER = 'node_modules/.cache/vitest-playthrough/glsl'

const digestOf = (text: string) => createHash('sha256').update(text).digest('hex')

/** An entry begins with a digest of its key and its code, so one that is cut short, changed or misplaced is not used. */
const entryOf = (key: string, code: string) => `${digestOf(key + code)}\n${code}`

function read(file: string, key: string): string | undefined {
  try {
    const entry = readFileSync(file, 'utf8')
    const code = entry.slice(entry.indexOf('\n') + 1)
    return entry === entryOf(key, code) ? code : undefined
  } catch {
    return undefined
  }
}

function write(file: string, entry: string) {
  try {
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, entry)
  } catch {
    // Where nothing can be written, the next run compiles the shader again.
  }
}

/** Compiles a shader, unless an earlier run has found it sound. A shader that is at fault is compiled each time. */
export function compileCached(shader: Shader, folder = FOLDER): Compiled {
  const key = digestOf(JSON.stringify([settingsOf(shader.webgl), shader.stage, shader.source]))
  const file = resolve(folder, key)
  const code = read(file, key)
  if (code !== undefined) return { code }
  const compiled = compile(shader)
  if (compiled.code !== undefined) write(file, entryOf(key, compiled.code))
  return compiled
}
