import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { makeProject } from '../synthetic/vitest-run.ts'
import { coverageFlags, COVERED_GAME, expectTrueCoverage } from './covered-game.ts'

test.each(['v8', 'istanbul'])('%s counts the lines that a page plays, and no others', async (provider) => {
  const project = makeProject({ files: COVERED_GAME })
  const { code, output } = await project.vitest(coverageFlags(provider))
  expect(code, output).toBe(0)
  expectTrueCoverage(readFileSync(join(project.root, 'coverage/lcov.info'), 'utf8'))
})
