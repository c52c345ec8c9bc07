import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { modulePage, resultOf } from './sites.ts'

test('a page and its workers have the newer built-ins, which take nothing from the random stream', async () => {
  const page = (use) => ({
    'worker.js': 'postMessage([...new Set([1]).union(new Set([2]))])',
    'index.html': modulePage(`
      const used = ${use}
      const random = Math.random()
      new Worker('./worker.js').onmessage = ({ data }) => (window.result = { used, random, data })`),
  })
  const plain = await resultOf(page('null'))
  const newer = await resultOf(page('Object.groupBy([1, 2].values().map((n) => n * 2), (n) => n > 2)'))
  expect(newer).toEqual({ used: { false: [2], true: [4] }, random: plain.random, data: [1, 2] })
})

test('a game that is mounted by `start` has them until it closes', async () => {
  const before = Object.getOwnPropertyNames(Object)
  const { game } = await boot({ start: () => ({ groups: Object.groupBy([1], String) }), ready: () => true })
  expect(game.handle.groups[1]).toEqual([1])
  await game.close()
  expect(Object.getOwnPropertyNames(Object)).toEqual(before)
})

test('an utterance starts and ends on game time, and one that is cancelled fails', async () => {
  const code = `const heard = []
    function say(text) {
      const utterance = new SpeechSynthesisUtterance(text)
      utterance.onstart = utterance.onend = utterance.onerror = ({ type }) => heard.push([text, type, performance.now()])
      speechSynthesis.speak(utterance)
    }
    say('no')
    speechSynthesis.cancel()
    say('go')
    setTimeout(() => (window.result = heard), 200)`
  expect(await resultOf({ 'index.html': modulePage(code) })).toEqual([
    ['no', 'error', 0],
    ['go', 'start', 0],
    ['go', 'end', 120],
  ])
})
