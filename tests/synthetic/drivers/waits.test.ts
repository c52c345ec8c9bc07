import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { shed } from './shed.ts'

test.for([
  [undefined, 1],
  [0, 0],
  [7, 7],
  ['0.1s', 3],
  ['40ms', 2],
  [{ ticks: 5 }, 5],
])('tick(%j) is %i ticks at 30 fps', async ([span, ticks]) => {
  const { game } = await boot(shed(undefined, { fps: 30 }))
  const before = game.frame
  await game.tick(span)
  expect(game.frame - before).toBe(ticks)
})

test.for([-1, 1.5, NaN, Infinity, '5', '-1s', '1e999s', '5 minutes', {}, null])('%j is not a span', async (span) => {
  const { game } = await boot(shed())
  await expect(game.tick(span)).rejects.toThrow('is not a span of game time')
})

test('tickUntil gives the first truthy value, and takes no tick if there is one already', async () => {
  const { game } = await boot(shed())
  expect(await game.tickUntil(() => game.frame >= 9 && 'there')).toBe('there')
  await game.tickUntil(() => true)
  expect(game.frame).toBe(9)
})

test('tickUntil throws at its cap, with its label and the loads that failed', async () => {
  const { game } = await boot(shed(() => void fetch('doors.json')))
  const before = game.frame
  await expect(game.tickUntil(() => false, { cap: '2s', label: 'the door opens' })).rejects.toThrow(
    /2 s.*the door opens[^]*doors\.json.*404/,
  )
  expect(game.frame - before).toBe(120)
})

test('an async condition is refused', async () => {
  const { game } = await boot(shed())
  await expect(game.tickUntil(async () => false)).rejects.toThrow('promise')
})

test('two drivers cannot tick at once', async () => {
  const { game } = await boot(shed())
  const first = game.tick(5)
  await expect(game.keyboard.press('KeyB')).rejects.toThrow(/press began while game.tick .* await/)
  await first
})

test('a press is seen by a game that polls once a frame', async () => {
  const polled = []
  const { game } = await boot(
    shed((world) => {
      let down = false
      for (const type of ['keydown', 'keyup']) addEventListener(type, () => (down = type === 'keydown'))
      world.update = () => polled.push(down)
    }),
  )
  polled.length = 0
  await game.keyboard.press('KeyX')
  await game.keyboard.press('KeyX', { hold: { ticks: 2 } })
  expect(polled).toEqual([true, false, true, true, false])
})

test('an uncaught error fails the tick, unless it is allowed', async () => {
  const { game } = await boot(shed(undefined, { allowErrors: ['analytics', /^RangeError/g] }))
  const throwSoon = (error) =>
    setTimeout(() => {
      throw error
    })
  throwSoon(new Error('no analytics here'))
  throwSoon(new RangeError('one'))
  throwSoon(new RangeError('two'))
  await game.tick()
  throwSoon(new Error('the roof fell'))
  await expect(game.tick()).rejects.toThrow('The game threw in a timer: Error: the roof fell')
})

test('a body that is not finite fails the tick', async () => {
  const { game } = await boot(shed(({ box }) => box('hero'), { body: 'hero' }))
  game.find('hero').position.x = NaN
  await expect(game.tick()).rejects.toThrow('the body, "hero", is not finite: it is at (NaN, 0, 0)')
})

test('goTo runs the hook, which may wait for the game or drive it, and then waits until the game has settled', async () => {
  let busyUntil = 0
  const { game } = await boot(
    shed(undefined, {
      async goTo(game, [x]) {
        await new Promise((resolve) => setTimeout(resolve, 100))
        await game.tick(2)
        game.camera.position.x = x
        busyUntil = game.frame + 20
      },
      settled: (game) => game.frame >= busyUntil,
    }),
  )
  await game.goTo([4, 0, 0])
  expect(game.positionOf().x).toBe(4)
  expect(game.frame).toBe(busyUntil)
  expect(game.log.entries({ type: 'goTo' })).toHaveLength(1)
})

test('goTo without a hook says so', async () => {
  const { game } = await boot(shed())
  await expect(game.goTo('cellar')).rejects.toThrow('has no `goTo`')
})
