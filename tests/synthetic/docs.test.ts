import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tsconfigWith, typeErrorsOf } from './type-check.ts'
import { makeProject, REPO } from './vitest-run.ts'

const pages = ['.', 'docs'].flatMap((dir) =>
  readdirSync(join(REPO, dir))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(dir, name)),
)

/** Each sample as a file that is named for its page, and has it on the same lines. */
function samplesOf(page: string) {
  const text = readFileSync(join(REPO, page), 'utf8')
  return Array.from(text.matchAll(/^ *```(?:ts|typescript)\b.*\n([^]*?)^ *```/gm), (block, index) => {
    const before = text.slice(0, block.index).replaceAll(/[^\n]/g, '')
    return [`samples/${page.replace('/', '-')}.${index + 1}.ts`, `${before}\n${block[1]}`]
  })
}

test('every TypeScript sample in the README and the docs type-checks against the built package', async () => {
  const samples = pages.flatMap(samplesOf)
  expect(samples.length).toBeGreaterThan(10)
  const project = makeProject({
    files: {
      ...Object.fromEntries(samples),
      'tsconfig.json': tsconfigWith({ moduleDetection: 'force' }),
      // The reader's own game.
      'game.d.ts': "declare module '*.js'\ndeclare module '*.ts'\n",
    },
  })
  expect(await typeErrorsOf(project)).toBe('')
})
