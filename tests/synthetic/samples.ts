import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { REPO } from './vitest-run.ts'

export const read = (path: string) => readFileSync(join(REPO, path), 'utf8')

/** Each sample as a file that is named for its page, and has it on the same lines. */
export function samplesOf(page: string) {
  const text = read(page)
  return Array.from(text.matchAll(/^ *```(?:ts|typescript)\b.*\n([^]*?)^ *```/gm), (block, index) => {
    const before = text.slice(0, block.index).replaceAll(/[^\n]/g, '')
    return [`samples/${page.replaceAll('/', '-')}.${index + 1}.ts`, `${before}\n${block[1]}`]
  })
}
