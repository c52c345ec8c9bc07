import { isBuiltin } from 'node:module'
import { join, relative } from 'node:path'
import { rolldown } from 'rolldown'
import { expect, test } from 'vitest'
import { REPO } from './vitest-run.ts'

// The linter sees only direct imports. This follows them, through libraries too.
test('all that plays a beat can be bundled for a browser, with no Node, no Vitest and no headless page', async () => {
  const leaks = []
  const watch = {
    name: 'leaks',
    resolveId(id, importer) {
      if (isBuiltin(id) || /^(@?vitest|happy-dom)/.test(id)) leaks.push(`${relative(REPO, importer)} imports ${id}`)
    },
  }
  const input = ['src/beats/attempt.ts', 'src/beats/script.ts'].map((path) => join(REPO, path))
  // Recast's loader asks for Node's modules only when it finds itself in Node.
  const external = ['three', 'recast-navigation']
  const bundle = await rolldown({ input, platform: 'browser', external, plugins: [watch] })
  const { output } = await bundle.generate()
  expect(output.flatMap((chunk) => chunk.moduleIds ?? [])).toContain(join(REPO, 'src/health/index.ts'))
  expect(leaks).toEqual([])
})
