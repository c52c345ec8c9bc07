import { expect, onTestFinished, test, vi } from 'vitest'
import { boot, defineGame } from 'vitest-playthrough'
import { shed } from '../drivers/shed.ts'

const visits = defineGame({
  page: 'tests/synthetic/session/visits.html',
  handle: (game) => ({ visits: game.window.visits }),
  ready: () => true,
})

test("the page's globals are the test's while it is open, and close puts the test's own back", async () => {
  const read = () => [setTimeout, Date, performance, fetch, Math.random, globalThis.document]
  const before = read()
  const { game } = await boot(shed())
  expect(read().filter((value) => before.includes(value))).toEqual([])
  expect(window).toBe(game.window)
  await game.close()
  expect(read().filter((value) => !before.includes(value))).toEqual([])
  await expect(game.tick()).rejects.toThrow('closed')
  expect(() => game.keyboard.down('KeyB')).toThrow('closed')
  expect(() => game.find('floor')).toThrow('closed')
})

test('a second boot is refused, and the first game plays on', async () => {
  const { game } = await boot(shed())
  await expect(boot(shed())).rejects.toThrow('already open')
  await game.keyboard.press('KeyB')
  expect(game.text('#rings')).toBe('1')
})

test('fake timers are refused', async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  await expect(boot(shed())).rejects.toThrow('Fake timers')
})

test.concurrent('a concurrent test is refused', async () => {
  await expect(boot(shed())).rejects.toThrow('concurrent')
})

test.for([
  [{}, 'neither'],
  [{ page: 'a.html', start() {} }, 'both'],
  [{ page: 'a.html', setled() {} }, 'Did you mean "settled"'],
  [{ page: 'a.html', fps: 0 }, '`fps` must be a number above 0'],
  [{ page: 'a.html', allowErrors: [''] }, '`allowErrors`'],
  [{ page: 'a.html', storage: { level: 2 } }, '`storage`'],
  [{ page: 'a.html', locale: 'pt_BR' }, '`locale`'],
  [{ page: 'a.html', build: 'demo' }, 'no `content`'],
  [{ page: 'https://example.invalid/' }, 'a path from the Vite root'],
])('the definition %j is refused: %s', async ([definition, message]) => {
  await expect(boot(definition)).rejects.toThrow(message)
})

test('start may wait for a frame, a timer and a load', async () => {
  const { game } = await boot({
    async start() {
      await new Promise(requestAnimationFrame)
      await new Promise((resolve) => setTimeout(resolve, 500))
      return (await fetch('tests/synthetic/session/visits.html')).status
    },
    ready: () => true,
  })
  expect(game.handle).toBe(200)
  expect(game.frame).toBe(31)
})

test('what start imports is fresh at each boot', async () => {
  for (let round = 0; round < 2; round++) {
    const { game } = await boot({
      start: async () => ++(await import('./counter.js')).counter.boots,
      ready: () => true,
    })
    expect(game.handle).toBe(1)
    await game.close()
  }
})

test('a save carries over to a later boot, and the seed is no part of it', async () => {
  const first = await boot({ ...visits, seed: 1 })
  const [save, luck] = [first.game.storage(), first.game.window.luck]
  await first.game.close()
  expect(save).toEqual({ visits: '1' })
  const { game } = await boot({ ...visits, storage: save, seed: 2 })
  expect(game.handle.visits).toBe(2)
  expect(game.window.luck).not.toBe(luck)
})

test('reload runs the page again with its storage, a new handle and new luck, and time goes on', async () => {
  const { game } = await boot(visits)
  await game.tick('1s')
  const { luck } = game.window
  const date = Date.now()
  await game.reload()
  expect(game.storage()).toEqual({ visits: '2', left: 'yes' })
  expect(game.handle.visits).toBe(2)
  expect(game.window.luck).not.toBe(luck)
  expect([game.time, Date.now(), performance.now()]).toEqual([1, date, 0])
})

test('a game may reload itself', async () => {
  const { game, player, happened } = await boot(visits)
  await player.click('#again')
  await game.tickUntil(() => game.window.visits === 2)
  expect(happened({ type: 'navigate' })).toBe(true)
})

test('boot follows a redirect, and calls the hooks for the page that it ends on', async () => {
  const events = vi.fn()
  const { game } = await boot({ ...visits, page: 'tests/synthetic/session/redirect.html', events })
  expect(game.handle.visits).toBe(1)
  expect(events).toHaveBeenCalledOnce()
})

test('a page that redirects to itself fails the boot', async () => {
  await expect(boot({ ...visits, page: 'tests/synthetic/session/redirect.html?again' })).rejects.toThrow(
    'keeps loading',
  )
})
