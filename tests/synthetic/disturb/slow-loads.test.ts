import { expect, test } from 'vitest'
import { playDisturbed } from './play.ts'

const clicksPlay = ({ beat }) => {
  beat('plays', { achieves: ({ game }) => game.text('#status') === 'level', cap: '0.5s' }, ({ player }) =>
    player.click('#play'),
  )
  beat('sees the level', ({ game }) => void game.find('level'))
}
const looksAtOnce = ({ beat }) => beat('sees the level', ({ game }) => void game.find('level'))

async function reasonOf(query, script = clicksPlay, more = {}) {
  const game = { page: `tests/synthetic/disturb/late/index.html?${query}`, ...more }
  return (await playDisturbed(game, script, { name: 'slow-loads' })).failure?.reason
}

test.for(['guard=disabled', 'guard=ignores', 'guard=disabled&dark'])('a game with %s passes', async (query) => {
  expect(await reasonOf(query)).toBeUndefined()
})

test('a walkthrough that looks for its level at once, or needs a handle, waits for it', async () => {
  expect(await reasonOf('', looksAtOnce)).toBeUndefined()
  const script = ({ beat }) =>
    beat('plays', async ({ game, player }) => {
      await player.click('#play')
      expect(game.handle.level.name).toBe('level')
    })
  expect(await reasonOf('guard=ignores', script, { handle: (game) => game.window.engine })).toBeUndefined()
})

test('Play that works too early fails, whether it throws or not, and before the first scene too', async () => {
  expect(await reasonOf('guard=none')).toMatch(/^when files arrived late.*TypeError/s)
  expect(await reasonOf('guard=none&dark')).toContain('TypeError')
  expect(await reasonOf('guard=quiet')).toContain('`achieves` still does not hold')
})

test('a game that counts on the order of its files fails', async () => {
  expect(await reasonOf('by-arrival', looksAtOnce)).toContain('"level"')
})

test('a walkthrough that any late start would fail is undecided', async () => {
  const script = ({ beat }) =>
    beat('is prompt', async ({ game }) => {
      await game.tick()
      game.find('level')
      expect(game.window.performance.now()).toBeLessThan(1000)
    })
  const run = await playDisturbed({ page: 'tests/synthetic/disturb/late/index.html' }, script, { name: 'slow-loads' })
  expect(run).toMatchObject({ state: 'passed', excuse: expect.stringContaining('to be less than 1000') })
})

test('files arrive in reverse, or as another seed has it, and the load event waits for images and scripts', async () => {
  async function orderUnder(seed) {
    let order
    const script = ({ beat }) =>
      beat('waits', async ({ game }) => {
        await game.tick('3s')
        order = [...game.window.arrived].join(', ')
      })
    const game = { page: 'tests/synthetic/disturb/order/index.html', ready: () => true }
    await playDisturbed(game, script, { name: 'slow-loads' }, { seed })
    return order
  }
  expect(await orderUnder('1')).toBe('first in order, second in order, xhr, async script, image, load event, fetch')
  const others = [await orderUnder('2'), await orderUnder('3'), await orderUnder('2')]
  expect(others[0]).not.toBe(others[1])
  expect(others[0]).toBe(others[2])
})
