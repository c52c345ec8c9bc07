import { expect, test } from 'vitest'
import { enter } from './arena.ts'
import { block, floor, pen, wallWithDoor } from './blocks.ts'

const goal = (x, z, bottom = 0) => block('goal', x, z, 0.5, 0.5, bottom + 0.9, { bottom })
const room = () => [floor(17), ...pen('wall', 0, 0, 16, 16)]

/** The first line of the failure, which must come within `seconds` and leave no key down. */
async function failureOf({ game, player, world }, seconds, options = {}) {
  const began = game.time
  const error = await player.walkTo('goal', options).catch((thrown) => thrown)
  expect(error).toBeInstanceOf(Error)
  expect(game.time - began).toBeLessThan(seconds)
  await game.tick()
  expect([...world.keys]).toEqual([])
  return error.message.split('\n')[0]
}

test.each([17, 1e5])('a target in a pen is unreachable, on a floor %d wide', async (size) => {
  const play = await enter([floor(size), ...pen('pen', 0, -5, 5, 5), goal(0, -5)])
  expect(await failureOf(play, 2.5)).toMatch(/^walk to "goal": it is unreachable: .* away, where "pen" is in the way/)
})

test('being within reach through a wall is not arriving', async () => {
  const play = await enter([...room(), block('partition', 0, -0.5, 16, 0.1, 3), goal(0, -0.9)])
  expect(await failureOf(play, 2.5)).toContain('where "partition" is in the way')
  await expect(play.player.walkTo([1, 0, -0.7])).rejects.toThrow('"partition"')
})

test('a coin that hangs over a place does not hide it', async () => {
  const coin = block('coin', 0, -4, 0.6, 0.6, 1.3, { bottom: 0.3, solid: false })
  const { player, world } = await enter([...room(), coin])
  await player.walkTo([0, 0, -4], { reach: 0.3 })
  expect(Math.hypot(world.feet.x, world.feet.z + 4)).toBeLessThanOrEqual(0.3)
})

test('a target on a floor with no way up is not reached from below', async () => {
  const play = await enter([...room(), block('deck', 0, -6, 16, 4, 3, { bottom: 2.8 }), goal(0, -4.3, 3)])
  expect(await failureOf(play, 2.5)).toMatch(/unreachable: .* and 2\.9\d below it|and 3 below it/)
})

test('nor is one on top of a pillar', async () => {
  const play = await enter([...room(), block('pillar', 0, -4, 0.5, 0.5, 4), goal(0, -4, 4)])
  expect(await failureOf(play, 2.5)).toContain('below it')
})

test('an island is beyond where the ground ends', async () => {
  const play = await enter([floor(6), block('island', 0, -10, 4, 4, 0, { bottom: -1 }), goal(0, -10)])
  expect(await failureOf(play, 2.5)).toContain('where the ground ends')
  expect(play.world.feet.y).toBe(0)
})

test('a locked door is tried, and named', async () => {
  const play = await enter([
    ...room(),
    ...wallWithDoor(-3, 16, 4, 1.4),
    block('door', 4, -3, 1.4, 0.1, 2.5),
    goal(0, -6),
  ])
  expect(await failureOf(play, 5)).toMatch(/stuck at \(.*\), [\d.]+ away, against "door" at \(/)
})

test('a ledge is named when the body turns out not to jump', async () => {
  const play = await enter([...room(), block('ledge', 0, -5.5, 16, 5, 0.9), goal(0, -7, 0.9)])
  expect(await failureOf(play, 5)).toMatch(/against "ledge"/)
})

test('an unseen fence all round is given up on', async () => {
  const play = await enter([floor(30), ...pen('bounds', 0, 0, 6, 6, 3, { drawn: false }), goal(0, -8)])
  expect(await failureOf(play, 20)).toContain('against something that is not drawn')
})

test.each(['first-person', 'screen-relative', 'tank'])('keys that move nothing are named, %s', async (scheme) => {
  const play = await enter([...room(), goal(0, -6)], { scheme, speed: 0 })
  expect(await failureOf(play, 4)).toMatch(/stuck at .*: none of KeyW, KeyS, KeyA, KeyD moves the/)
})

test('so are clicks', async () => {
  const play = await enter([...room(), goal(0, -6)], { scheme: 'click', speed: 0 })
  expect(await failureOf(play, 7)).toContain('clicks on the ground take the body no nearer')
})

test('a floor that does not hold is reported as a fall', async () => {
  const play = await enter([floor(4), block('picture', 0, -6, 4, 8, 0, { bottom: -0.1, solid: false }), goal(0, -8)])
  expect(await failureOf(play, 8)).toContain('the body fell from its route')
})

test('the cap says how far the body came', async () => {
  const play = await enter([floor(60), goal(0, -25)])
  expect(await failureOf(play, 2.1, { cap: '2s', run: true })).toMatch(/its cap: at \(.*\), 1\d\.?\d* away/)
})

test('a target that goes while the body is far from it is an error', async () => {
  const target = goal(0, -7)
  const play = await enter([...room(), target], { update: ({ feet }) => (target.mesh.visible = feet.z > -1) })
  expect(await failureOf(play, 1)).toContain('the game removed or hid it')
})

test('bad options are refused', async () => {
  const move = { forward: 'KeyW', left: 'KeyA', right: 'KeyD' }
  const { player } = await enter([...room(), goal(0, -6)], { controls: { move } })
  await expect(player.walkTo('goal', { reach: -1 })).rejects.toThrow('`reach` is a distance')
  await expect(player.walkTo('goal', { run: true })).rejects.toThrow('has no `run` key')
})
