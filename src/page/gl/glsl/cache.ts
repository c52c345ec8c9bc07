import { join } from 'node:path'
import { CACHE_FOLDER, digestOf, readEntry, writeEntry } from '../../../cache/disk.ts'
import { compile, settingsOf, type Compiled, type Shader } from './compiler.ts'

/** Compiles a shader, unless an earlier run has found it sound. A shader that is at fault is compiled each time. */
export function compileCached(shader: Shader, folder = join(CACHE_FOLDER, 'glsl')): Compiled {
  const key = digestOf(JSON.stringify([settingsOf(shader.webgl), shader.stage, shader.source]))
  const file = join(folder, key)
  const code = readEntry(file, key)
  if (code) return { code: code.toString() }
  const compiled = compile(shader)
  if (compiled.code !== undefined) writeEntry(file, key, Buffer.from(compiled.code))
  return compiled
}
