import fc from 'fast-check'
import { Mesh } from 'three'
import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'

const blank = (rest = {}) => boot({ page: 'tests/synthetic/clock/blank.html', ready: () => true, ...rest })

test.for([30, 60, 144])('a second is %i frames, and a timeout of a second lands on the last', async (fps) => {
  const { game } = await blank({ fps })
  game.window.eval(`
    var stamps = [], fired
    requestAnimationFrame(function frame(now) { stamps.push(now); requestAnimationFrame(frame) })
    setTimeout(() => (fired = [performance.now(), stamps.length]), 1000)`)
  await game.tick('1s')
  expect(game.window.stamps).toHaveLength(fps)
  expect(game.window.stamps.at(-1)).toBe(1000)
  expect(game.window.fired).toEqual([1000, fps - 1])
  expect([game.frame, game.time]).toEqual([fps, 1])
})

test('timers fire by their time, and then in the order that they were set', async () => {
  const { game } = await blank()
  const property = fc.asyncProperty(fc.array(fc.nat(50), { maxLength: 20 }), async (delays) => {
    const fired = []
    delays.forEach((delay, index) => setTimeout(() => fired.push(index), delay))
    await game.tick(4)
    expect(fired).toEqual(delays.map((_, index) => index).sort((a, b) => delays[a] - delays[b]))
  })
  await fc.assert(property, { seed: 1, numRuns: 50 })
})

test('a timer that sets itself again with no delay is clamped to 4 ms', async () => {
  const { game } = await blank()
  game.window.eval('var times = []; setTimeout(function again() { times.push(performance.now()); setTimeout(again) })')
  await game.tick(1)
  expect(game.window.times).toEqual([0, 0, 0, 0, 0, 0, 4, 8, 12, 16])
})

test('a busy-wait ends, and the frames that it took are dropped', async () => {
  const { game } = await blank()
  game.window.eval(`
    var next
    requestAnimationFrame(() => {
      for (const until = performance.now() + 40; performance.now() < until; );
      requestAnimationFrame((now) => (next = now))
    })`)
  await game.tick(2)
  expect(game.window.next).toBeCloseTo(4000 / 60)
})

test('a loop that watches an idle deadline ends', async () => {
  const { game } = await blank()
  game.window.eval('var done = 0; requestIdleCallback((deadline) => { while (deadline.timeRemaining() > 0) done++ })')
  await game.tick(1)
  expect(game.window.done).toBeGreaterThan(10)
})

test('the date is fixed and in UTC, and formats follow the locale', async () => {
  const { game } = await blank({ locale: 'pt-BR' })
  await game.tick('2s')
  const { Date, navigator } = game.window
  expect(String(new Date())).toBe('Wed Jan 15 2025 12:00:02 GMT+0000 (Coordinated Universal Time)')
  expect(new Date(2020, 1, 3, 4).toISOString()).toBe('2020-02-03T04:00:00.000Z')
  expect(new Date('2020-02-03T04:00').getHours()).toBe(4)
  expect(new Date('Feb 3, 2020 04:00 GMT+0200').getHours()).toBe(2)
  expect(game.window.eval('[(1.5).toLocaleString(), new Date().toLocaleDateString()]')).toEqual(['1,5', '15/01/2025'])
  expect(navigator.language).toBe('pt-BR')
})

async function draws(seed, between = () => {}) {
  const { game } = await blank({ seed })
  const numbers = [Math.random(), between(), game.window.eval('Math.random()'), crypto.randomUUID()]
  await game.close()
  return numbers
}

test('the seed decides the random numbers', async () => {
  expect(await draws(1)).toEqual(await draws('1'))
  expect(await draws(1)).not.toEqual(await draws(2))
})

test('new meshes get UUIDs of their own and leave the random numbers as they were', async () => {
  const uuids = new Set()
  const addMeshes = () => {
    for (let i = 0; i < 100; i++) uuids.add(new Mesh().uuid)
  }
  expect(await draws(1, addMeshes)).toEqual(await draws(1))
  expect(uuids.size).toBe(100)
})

test('a game sees none of Node, and nothing that an earlier boot left', async () => {
  const first = await blank()
  first.game.window.eval(
    'var left = 1; Array.prototype.left = 1; HTMLElement.prototype.left = 1; localStorage.left = 1',
  )
  await first.game.close()
  const { game } = await blank()
  const types =
    '[typeof left, typeof [].left, typeof document.body.left, typeof localStorage.left, typeof globalThis.process?.versions, typeof Buffer]'
  expect(game.window.eval(types)).toEqual(Array(6).fill('undefined'))
})

test('what the game makes equals what the test makes', async () => {
  const { game } = await blank()
  const made = game.window.eval('({ list: [1], set: new Set([2]), map: new Map([[3, {}]]), bytes: Uint8Array.of(4) })')
  expect(made).toStrictEqual({ list: [1], set: new Set([2]), map: new Map([[3, {}]]), bytes: Uint8Array.of(4) })
  expect(made.set).not.toEqual(new Set([3]))
  expect(game.window.eval('({ a: undefined })')).not.toStrictEqual({})
})
