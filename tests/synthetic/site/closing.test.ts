import { setImmediate } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { makeSite, modulePage } from './sites.ts'

setFlagsFromString('--expose-gc')
const collect = runInNewContext('gc') as () => void

test('a closed game is collected, with its modules, scripts and workers', async () => {
  const site = makeSite({
    'index.html': modulePage(
      `import './a.js'; await import('./b.js'); await fetch('b.js'); new Worker('a.js', { type: 'module' })`,
      '<script>var a = () => 1</script>',
    ),
    'a.js': `import './b.js'; self.b = () => 1`,
    'b.js': `import './a.js'; self.c = () => 1`,
  })
  async function played() {
    const game = await site.open()
    const window = new WeakRef(game.window)
    await game.close()
    return window
  }
  const windows = [await played(), await played(), await played()]
  for (let round = 0; round < 3; round++) await setImmediate().then(collect)
  // The last is left out, since the test still holds its session.
  expect(windows.slice(0, 2).map((window) => window.deref() === undefined)).toEqual([true, true])
})
