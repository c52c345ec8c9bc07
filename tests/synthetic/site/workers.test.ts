import { expect, test } from 'vitest'
import { makeSite, modulePage, resultOf } from './sites.ts'

const PAGE = `<script>
  var worker = new Worker('worker.js')
  var answers = []
  worker.onmessage = ({ data }) => answers.push(data)
</script>`

test('a round trip takes one tick, and a worker draws from a seeded stream of its own', async () => {
  const site = makeSite({ 'index.html': PAGE, 'worker.js': 'onmessage = () => postMessage(Math.random())' })
  async function draws(seed: number) {
    const game = await site.open({ seed })
    game.window.worker.postMessage(null)
    await game.tick(1)
    const drawn = [...game.window.answers, Math.random()]
    await game.close()
    return drawn
  }
  const [first, again, other] = [await draws(1), await draws(1), await draws(2)]
  expect(new Set([...first, ...other]).size).toBe(4)
  expect(again).toEqual(first)
})

test("a worker's timers run on game time, until it is terminated", async () => {
  const game = await makeSite({
    'index.html': PAGE,
    'worker.js': 'setInterval(() => postMessage(performance.now()), 100)',
  }).open()
  await game.tick('250ms')
  game.window.worker.terminate()
  await game.tick('250ms')
  expect([...game.window.answers]).toEqual([100, 200])
})

test("a worker's uncaught error fails the run, and names its file", async () => {
  await expect(resultOf({ 'index.html': PAGE, 'worker.js': '\nnull.height' })).rejects.toThrow(
    /in a worker.*height[^]*worker\.js:2/,
  )
})

test('SharedArrayBuffer is there only under the headers that isolate a page', async () => {
  const files = { 'index.html': modulePage('window.result = [crossOriginIsolated, typeof SharedArrayBuffer]') }
  const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' }
  expect(await resultOf(files)).toEqual([false, 'undefined'])
  const config = `export default ${JSON.stringify({ server: { headers } })}`
  expect(await resultOf({ ...files, 'vite.config.js': config })).toEqual([true, 'function'])
})
