import { expect, test } from 'vitest'
import { makeSite, modulePage } from '../site/sites.ts'

async function play(code: string, ticks: number) {
  const files = { 'index.html': '<script src="game.js"></script>', 'game.js': `function begin() {\n${code}\n}` }
  const game = await makeSite({ ...files, 'echo.js': 'onmessage = () => postMessage(0)' }).open()
  game.window.begin()
  await game.tick(ticks)
  return game.window
}

test.for([
  ['requestAnimationFrame', 'const f = () => [1, 2].forEach(() => requestAnimationFrame(() => f())); f()'],
  ['setTimeout', 'const f = () => [setTimeout(f), setTimeout(f)]; f()'],
  ['requestAnimationFrame', 'const f = () => requestAnimationFrame(() => [setTimeout(f, 20), setTimeout(f, 20)]); f()'],
  ['setInterval', 'const f = () => setInterval(f, 16); f()'],
  [
    'postMessage',
    'const { port1, port2 } = new MessageChannel(); (port1.onmessage = () => [1, 2].forEach((n) => port2.postMessage(n)))()',
  ],
  ['postMessage', `const w = new Worker('echo.js'); (w.onmessage = () => [1, 2].forEach((n) => w.postMessage(n)))()`],
])('a loop that doubles by %s fails by that name, and by its line (%#)', async ([api, code]) => {
  await expect(play(code, 60)).rejects.toThrow(new RegExp(`keep doubling.*${api}.*\n.*game\\.js:2`))
})

test('a loop that draws is stopped after a few hundred renders a frame', async () => {
  const page = modulePage(`
    import { PerspectiveCamera, Scene, WebGLRenderer } from 'three'
    const [renderer, scene, camera] = [new WebGLRenderer(), new Scene(), new PerspectiveCamera()]
    window.frame = () => {
      renderer.render(scene, camera)
      for (const _ of [1, 2]) requestAnimationFrame(() => frame())
    }`)
  const game = await makeSite({ 'index.html': page }).open()
  game.window.frame()
  await expect(game.tick('1s')).rejects.toThrow('512 are waiting, from requestAnimationFrame')
})

test.for([
  ['a burst of timers', 'for (let n = 0; n < 120_000; n++) setTimeout(() => calls++, n)', 1, 17],
  [
    'a loop for each of thousands',
    'for (let n = 0; n < 3000; n++) requestAnimationFrame(function f() { calls++; requestAnimationFrame(f) })',
    3,
    9000,
  ],
  [
    'a tree that stops growing',
    'const f = (n) => ++calls && n && [1, 2].map(() => requestAnimationFrame(() => f(n - 1))); f(11)',
    20,
    4095,
  ],
])('%s is no runaway', async ([, code, ticks, calls]) => {
  expect((await play(`window.calls = 0; ${code}`, ticks)).calls).toBe(calls)
})
