import * as THREE from 'three'
import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { failureOf } from '../beats/play.ts'
import { shed } from '../drivers/shed.ts'
import { bulkhead, deep, HOVER } from './deep.ts'

const AT_30 = { fps: 30 }
const toPearl = ({ player }) => player.flyTo('pearl')
const pearl = (world) => world.pickup('pearl', 0.3, [0, 3, 10])

test('it finds a hatch, lines up with a ring and stops, and touches nothing', async () => {
  const { game, player } = await boot(
    deep((world) => {
      bulkhead(world, 18, [6, 9], 2)
      world.ring('ring', 1.5, [0, 4, 12], 1.2)
    }, AT_30),
  )
  await player.flyTo('ring', { through: true })
  expect(game.handle).toMatchObject({ got: ['ring'], hits: [] })
  expect(game.velocityOf().length()).toBeLessThan(0.5)
})

test('it stops beside what is large, or at its `reach`, and a verb flies there', async () => {
  const game = deep((world) => world.box('wreck', [4, 4, 4], [0, 9, 15]), { ...AT_30, mouse: true, firstPerson: true })
  const { game: played, player } = await boot(game)
  const gap = () => new THREE.Box3().setFromObject(played.find('wreck')).distanceToPoint(played.positionOf())
  await player.flyTo('wreck', { reach: 5 })
  expect(gap()).toBeGreaterThan(3)
  expect(gap()).toBeLessThan(5)
  await player.use('wreck', { reach: 3 })
  expect(gap()).toBeLessThan(3)
  await player.flyTo('wreck')
  expect(gap()).toBeLessThan(1.2)
  expect(played.handle.hits).toEqual([])
})

test('it says what shuts its target in', async () => {
  const game = deep((world) => [pearl(world), world.box('clam', [3, 3, 3], [0, 3, 10])], AT_30)
  const { reason } = await failureOf(game, toPearl)
  expect(reason).toMatch(/there is no way to "pearl" for a body 0.6 wide\n.*, where "clam" is in the way\./)
})

test('swapped keys are mirrored, but for `up` and `down`', async () => {
  const build = (world) => world.pickup('pearl', 0.3, [8, 6, 22])
  const withKeys = (keys) => deep(build, AT_30, { controls: { move: { ...HOVER, ...keys } } })
  expect((await failureOf(withKeys({ left: 'KeyD', right: 'KeyA' }), toPearl)).kind).toBe('mirrored-controls')
  expect(await failureOf(withKeys({ up: 'KeyC', down: 'Space' }), toPearl)).toBeUndefined()
})

test('to sink in the open is no endless fall, but to sink through the ground is', async () => {
  const sinking = (x) =>
    deep(({ add }) => add('seabed', new THREE.BoxGeometry(9, 1, 9), [x, 0, 25]), { ...AT_30, hall: false, gravity: 3 })
  const wait = ({ game }) => game.tick('1s')
  expect(await failureOf(sinking(20), wait)).toBeUndefined()
  expect((await failureOf(sinking(0), wait)).kind).toBe('endless-fall')
})

test('bad input is refused by name', async () => {
  const walking = await boot(shed())
  await expect(walking.player.flyTo('floor')).rejects.toThrow('`controls.move` has no keys to fly by')
  await walking.game.close()
  const { game, player } = await boot(deep(pearl))
  await expect(player.flyTo('pearl', { through: 'yes' })).rejects.toThrow('`through` is true or false, not "yes"')
  await expect(player.flyTo('pearl', { thru: true })).rejects.toThrow('it has no option "thru"')
  await expect(player.walkTo('pearl', { run: true })).rejects.toThrow('a body that flies has no `run` key')
  game.find('pearl').visible = false
  await expect(player.flyTo('pearl')).rejects.toThrow('"pearl" is not drawn')
  await game.close()
  const { down: _down, ...move } = HOVER
  await expect(boot(deep(pearl, {}, { controls: { move } }))).rejects.toThrow('`controls.move` needs `down`')
})
