import { expect, test } from 'vitest'
import { enter } from './arena.ts'
import { block, floor, pen, wallWithDoor } from './blocks.ts'

const level = (doorX) => [
  floor(17),
  ...pen('wall', 0, 0, 16, 16),
  ...wallWithDoor(-3, 16, doorX, 1.2),
  block('goal', 0, -6, 0.5, 0.5, 0.9),
]

async function walkThrough(doorX, settings) {
  const { game, player, world } = await enter(level(doorX), settings)
  let crossedAt
  function noteCrossing() {
    if (world.feet.z < -3) crossedAt ??= world.feet.x
  }
  await player.walkTo('goal', { until: noteCrossing })
  const walked = { hash: game.hash(), time: game.time, crossedAt }
  await game.close()
  return walked
}

test('tiles that earlier runs baked give the same walk, and are not used for another level or body', async () => {
  const first = await walkThrough(2)
  const moved = await walkThrough(-2)
  await walkThrough(2, { controls: { walk: { radius: 0.5 } } })

  expect(first.crossedAt).toBeCloseTo(2, 0)
  expect(moved.crossedAt).toBeCloseTo(-2, 0)
  expect(moved.time).toBeLessThan(first.time + 0.2)
  expect(await walkThrough(2)).toEqual(first)
})
