import { describe, expect, test } from 'vitest'
import { arrive, enter, goal, hazard, shuttling, slab } from './course.ts'
import { BODIES, home, ladder, LEVELS } from './levels.ts'

// tests/acceptance/platforms.test.ts has many more levels and bodies.

const AT_30 = { definition: { fps: 30 } }
const last = (z, y = 0) => [slab('last', [0, y, z], [5]), goal(0, y, z)]

test.for([
  ['islands', 'eased'],
  ['stones', 'unsteered'],
  ['shuttle', 'plain'],
  ['lava', 'giant'],
  ['loft', 'tiny'],
])('%s is won by the body %s', async ([level, body]) => {
  await arrive(await enter(LEVELS[level], { ...BODIES[body], ...AT_30 }))
})

test('a walk that needs no jump tries none', async () => {
  const play = await enter([slab('floor', [0, 0, 0], [20]), goal(0, 0, -8)], AT_30)
  await arrive(play)
  expect(play.game.time).toBeLessThan(1.5)
})

test('a shadow that follows the body is no platform', async () => {
  const shadow = slab('shadow', [0, 0.02, 0], [1.4, 1.4, 0.01], {
    kind: 'pickup',
    path: (_, { feet }) => feet?.clone().setY(0),
  })
  const play = await enter([slab('floor', [0, 0, 0], [30]), shadow, goal(0, 0, -12)], AT_30)
  await play.player.walkTo([12, 0, 0])
  await arrive(play)
  expect(play.game.log.toText()).not.toContain('jump')
  expect(play.game.time).toBeLessThan(5)
})

test('`until` lets a leap finish', async () => {
  const { game, player, world } = await enter([home, ...last(-8)], AT_30)
  await player.walkTo('goal', { until: () => world.feet.z < -3.5 })
  await game.tick('2s')
  expect(world).toMatchObject({ falls: 0, ground: { name: 'last' } })
})

test('a pickup that goes in mid-leap has been reached', async () => {
  const update = ({ feet, slabs }) => (slabs.at(-1).mesh.visible &&= feet.z > -4.4)
  await arrive(await enter([home, slab('last', [0, 0, -7], [3]), goal(0, 0, -6.2)], { update, ...AT_30 }))
})

describe('a failure says', () => {
  async function failureOf(level, rules = {}) {
    const { game, player, world } = await enter(level, { ...AT_30, ...rules })
    const error = await player.walkTo('goal').catch((thrown) => thrown)
    await game.tick()
    expect([...world.keys]).toEqual([])
    await game.close()
    return { message: error.message, harm: world.falls + world.burns }
  }
  const harmless = (message) => ({ message: expect.stringMatching(message), harm: 0 })

  test('which leap is too long, and by how much', async () => {
    expect(await failureOf([home, slab('second', [0, 0, -7], [5]), ...last(-18)])).toEqual(
      harmless(
        /the leap from "second" at .* to "last" at .* would fall short by 1\.\d+: the gap is (5\.9|6)\d*\.?\d* wide/,
      ),
    )
  })

  test('which is too high', async () => {
    expect(await failureOf([home, ...last(-6, 2.5)])).toEqual(harmless(/to "last" at .* would be too low by 1\.0\d/))
  })

  test('that `walk.jump` forbids it', async () => {
    expect(await failureOf([home, ...last(-6, 1.2)], { controls: { walk: { jump: 1 } } })).toEqual(
      harmless(/`controls.walk.jump` is 1\./),
    )
    expect(await failureOf([home, ...last(-6)], { controls: { walk: { jump: 0 } } })).toEqual(
      harmless(/where the ground ends/),
    )
  })

  test('what is in the way of a leap', async () => {
    expect(await failureOf([home, slab('wall', [0, 6, -3.5], [30, 0.2, 12]), ...last(-7)])).toEqual(
      harmless(/"wall" at .* is in the way of the leap from "home"/),
    )
  })

  test('which platform never came', async () => {
    const ferry = slab('ferry', [0, 0, -12], [2.5], { path: shuttling([0, 0, -3], 3) })
    expect(await failureOf([home, ferry, ...last(-20)])).toEqual(
      harmless(/"ferry" was watched for .* never came near enough/),
    )
  })

  test('which hazard is in the way', async () => {
    const level = [slab('floor', [0, 0, -6], [6, 20]), hazard('lava', [0, 0.02, -6], [6, 7, 0.01]), goal(0, 0, -13)]
    expect(await failureOf(level, { jump: 0 })).toEqual(harmless(/the hazard "lava" is in the way/))
    expect(await failureOf(level)).toEqual(harmless(/over the hazard "lava", would fall short by/))
  })

  test('which ladder does not work', async () => {
    const level = [...LEVELS.loft.slice(0, 2), { ...ladder([3, 5, -5.95], 5), kind: 'pickup' }, goal(0, 5, -8)]
    expect(await failureOf(level, { jump: 0, definition: { ladders: 'ladder' } })).toEqual(
      harmless(/walking into the ladder "ladder" at .* did not lift the body/),
    )
  })

  test('which leap fell short, when one does', async () => {
    const update = ({ feet, rules }) => (rules.speed = feet.z < -2.8 ? 2 : 6)
    const { message } = await failureOf(
      [slab('home', [0, 0, 0], [1.5, 5]), slab('last', [0, 0, -6.5], [1.5, 2]), goal(0, 0, -7)],
      { update },
    )
    expect(message).toMatch(/the leap from \(.*\) to \(.*\) fell short by \d/)
  })

  test('that `hazards` picks nothing', async () => {
    const { message } = await failureOf(LEVELS.lava, { jump: 0, definition: { hazards: 'larva' } })
    expect(message).toContain('`hazards` is "larva", which picks nothing that is drawn')
  })
})

test.for(['hazards', 'ladders'])('`%s` is an id or a match', async (option) => {
  for (const value of [['lava'], '', true, null]) {
    await expect(enter([home], { definition: { [option]: value } })).rejects.toThrow(
      `\`${option}\` must be an id, or a function`,
    )
  }
})
