import { existsSync } from 'node:fs'
import { join } from 'node:path'

const EXTENSIONS = ['js', 'mjs', 'ts', 'cjs', 'mts', 'cts']

export function configIn(dir: string, name: 'vite' | 'vitest'): string | undefined {
  return EXTENSIONS.map((extension) => join(dir, `${name}.config.${extension}`)).find((file) => existsSync(file))
}
