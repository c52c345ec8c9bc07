import { describe, expect, test } from 'vitest'
import { enter } from './arena.ts'
import { block, floor } from './blocks.ts'

const goal = (z) => block('goal', 0, z, 0.5, 0.5, 1)
const failureOf = (work) =>
  work.then(
    () => '',
    ({ message }) => message,
  )

describe('a body that the game moves in mid-walk', () => {
  const mine = (times) => (world) => {
    world.blasts ??= 0
    if (world.feet.z > -8 || world.blasts >= times) return
    world.blasts++
    world.feet.set(12, 0, 12)
    world.velocity.set(0, 0, 0)
  }

  test.for(['first-person', 'screen-relative', 'tank', 'car', 'click'])(
    'walks on from its new place: %s',
    async (scheme) => {
      const { game, player } = await enter([floor(40), goal(-16)], { scheme, lag: 0.2, update: mine(1) })
      await player.walkTo('goal')
      expect(game.distanceTo('goal')).toBeLessThan(1.5)
      expect(game.log.toText().match(/the game moved the body from .* to \(12, [\d.]+, 12\)/g)).toHaveLength(1)
      expect(game.time).toBeLessThan(20)
    },
  )

  test('says so, if that happens every time', async () => {
    const { player } = await enter([floor(40), goal(-16)], { update: mine(Infinity) })
    expect(await failureOf(player.walkTo('goal'))).toMatch(/the game has moved the body to \(12, .*\) 4 times/)
  })

  test('is waited for while it falls', async () => {
    const trapdoor = (world, dt) => {
      if (world.feet.z < -5 && !world.hasFallen) world.fell = (world.fell ?? 0) + dt
      if (!world.fell) return
      world.feet.y = -20 * world.fell ** 2
      if (world.fell < 2) return
      Object.assign(world, { hasFallen: true, fell: 0 }).feet.set(0, 0, 0)
    }
    const { game, player } = await enter([floor(40), goal(-16)], { update: trapdoor })
    await player.walkTo('goal')
    expect(game.distanceTo('goal')).toBeLessThan(1.5)
  })
})

test.for([
  ['first-person', 30],
  ['first-person', 144],
  ['screen-relative', 60],
])(
  'a body that starts at once and glides to a halt stops in reach, from near and far: %s at %i fps',
  async ([scheme, fps]) => {
    const skate = (world) =>
      (world.settings.lag = ['W', 'A', 'S', 'D'].some((key) => world.keys.has(`Key${key}`)) ? 0 : 0.7)
    const dress = (world) => ['keydown', 'keyup'].forEach((type) => addEventListener(type, () => skate(world)))
    const { game, player } = await enter([floor(60)], { scheme, speed: 5, dress, definition: { fps } })
    for (const place of [
      [3, 0, -15],
      [0, 0, 0],
      [2, 0, 1],
      [-9, 0, 4],
    ]) {
      await player.walkTo(place, { cap: '25s' })
      await game.tick('2s')
      expect(game.distanceTo(place)).toBeLessThan(1.1)
    }
  },
)

describe('what is not drawn is not blamed', () => {
  test('for a fall through a floor that does not hold', async () => {
    const blocks = [
      block('floor', 0, 0, 4, 8, 0, { bottom: -0.5 }),
      block('planks', 0, -6, 4, 4, 0, { bottom: -0.1, solid: false }),
      block('floor', 0, -12, 4, 8, 0, { bottom: -0.5 }),
      block('pit', 0, -6, 12, 12, -6, { bottom: -6.5 }),
      goal(-14),
    ]
    const message = await failureOf((await enter(blocks)).player.walkTo('goal'))
    expect(message).toContain('the body fell from its route')
    expect(message).not.toContain('not drawn')
  })

  test('for a slope that the body slides down', async () => {
    const ramp = block('hill', 0, -6, 8, 30, 0, { rise: 4, yaw: Math.PI / 2, bottom: -0.5 })
    const slide = ({ feet }) => (feet.z = Math.max(feet.z, -4))
    const blocks = [
      block('floor', 0, 0, 8, 4, 0, { bottom: -0.5 }),
      { ...ramp, depth: 8 },
      block('goal', 0, -9.5, 0.5, 0.5, 5),
    ]
    const message = await failureOf((await enter(blocks, { update: slide })).player.walkTo('goal'))
    expect(message).toContain('the slope of "hill"')
    expect(message).not.toContain('not drawn')
  })
})

test('a vector that the game moves is followed', async () => {
  const { game, player, world } = await enter([floor(40)], {
    update: (world, dt) => world.ghost && (world.ghost.x += dt),
  })
  world.ghost = world.feet.clone().set(0, 0, -12)
  await player.walkTo(world.ghost)
  expect(world.ghost.x).toBeGreaterThan(2.5)
  expect(game.distanceTo(world.ghost)).toBeLessThan(1.3)
})
