import { expect, test } from 'vitest'
import { enter } from './arena.ts'
import { block, floor } from './blocks.ts'
import { schemes } from './schemes.ts'

const steered = Object.keys(schemes).filter((scheme) => schemes[scheme].controls?.move !== 'click')

test.each(steered)('%s: headFor leans on a wall that walkTo would go round, and soon gives up', async (scheme) => {
  const { game, player, world } = await enter([floor(24), block('wall', 0, -3, 6, 0.3, 1.5)], { scheme })
  await player.headFor([0, 0, -8])
  expect(world.feet.z).toBeGreaterThan(-3)
  expect(world.feet.z).toBeLessThan(-2.3)
  expect(game.time).toBeLessThan(6)
})

test('headFor ends where it was going, and gets over a ledge only with jumps', async () => {
  const { player, world } = await enter([floor(24), block('ledge', 0, -3, 6, 1, 0.7)], { jump: 1 })
  await player.headFor([0, 0, -8])
  expect(world.feet.z).toBeGreaterThan(-3)
  await player.headFor([0, 0, -8], { jump: true })
  expect(Math.hypot(world.feet.x, world.feet.z + 8)).toBeLessThan(0.6)
})

test.each([
  ['first-person', 'viewYaw'],
  ['camera-relative', 'viewYaw'],
  ['tank', 'yaw'],
])('%s: headFor backs to a place, facing away from it', async (scheme, yaw) => {
  const { player, world } = await enter([floor(24)], { scheme })
  await player.headFor([0, 0, -6], { backward: true })
  expect(Math.hypot(world.feet.x, world.feet.z + 6)).toBeLessThan(0.6)
  expect(Math.cos(world[yaw])).toBeLessThan(-0.9)
})

test('headFor refuses a key that the controls lack', async () => {
  const { player } = await enter([floor(24)], { controls: { move: { forward: 'KeyW', left: 'KeyA', right: 'KeyD' } } })
  await expect(player.headFor([0, 0, -8], { jump: true })).rejects.toThrow('`controls.move` has no `jump` key')
  await expect(player.headFor([0, 0, -8], { backward: true })).rejects.toThrow('`controls.move` has no `back` key')
})
