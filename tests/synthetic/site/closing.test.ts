import { setImmediate } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { makeSite, modulePage } from './sites.ts'

setFlagsFromString('--expose-gc')
const collect = runInNewContext('gc') as () => void

const windows: WeakRef<object>[] = []

// A test holds its games until it ends, and the last page may be held until the next opens.
test.each([1, 2, 3, 4])('a closed game is collected, with its modules, scripts and workers (%i)', async () => {
  const site = makeSite({
    'index.html': modulePage(
      `import './a.js'; await import('./b.js'); await fetch('b.js'); new Worker('a.js', { type: 'module' })`,
      '<script>var a = () => 1</script>',
    ),
    'a.js': `import './b.js'; self.b = () => 1`,
    'b.js': `import './a.js'; self.c = () => 1`,
  })
  windows.push(new WeakRef((await site.open()).window))
  for (let round = 0; round < 3; round++) await setImmediate().then(collect)
  expect(windows.filter((window) => window.deref()).length).toBeLessThanOrEqual(2)
})
