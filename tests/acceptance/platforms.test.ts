import { MeshBasicMaterial, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { arrive, circling, enter, goal, hazard, shuttling, slab } from '../synthetic/platforms/course.ts'
import { BODIES, home, ladder, LEVELS } from '../synthetic/platforms/levels.ts'

const RATES = [30, 60, 144]
const SIDE = { camera: 'side', cameraYaw: 0 }
const bodies = Object.keys(BODIES)
const last = (z, y = 0) => [slab('last', [0, y, z], [5]), goal(0, y, z)]

// Each level meets three bodies, one at each rate. PLATFORM_CASES=all plays every level with every body at every rate.
const cases = Object.keys(LEVELS).flatMap((level, i) =>
  process.env.PLATFORM_CASES === 'all'
    ? bodies.flatMap((body) => RATES.map((fps) => ({ level, body, fps })))
    : RATES.map((fps, j) => ({ level, body: bodies[(i + 3 * j + 1) % bodies.length], fps })),
)

test.for(cases)('$level is won by the body $body at $fps fps', async ({ level, body, fps }) => {
  await arrive(await enter(LEVELS[level], { ...BODIES[body], ...(level === 'strip' && SIDE), definition: { fps } }))
})

describe('a leap', () => {
  test('is a hop under a low roof, if a tap of the key gives one', async () => {
    const roof = hazard('thorns', [0, 2.9, -3.1], [5, 3, 0.3])
    await arrive(await enter([home, roof, ...last(-5.9)], { variable: true, jump: 2.2, start: [0, 0, 1] }))
  })

  test('is a double jump if nothing else gets so high', async () => {
    await arrive(await enter([home, ...last(-7, 2.4)], { airJumps: 1 }))
  })

  test('holds the run key if nothing else gets so far', async () => {
    await arrive(await enter([home, ...last(-11)], { sprint: 1.8, ground: { rate: 12 } }))
  })

  test('counts on the rim of the body, if nothing else gets so far', async () => {
    await arrive(await enter([home, ...last(-9.4)], { coyote: 0.1 }))
  })

  test('is tried afresh once the game has given the body a better jump', async () => {
    const play = await enter([
      home,
      slab('second', [0, 0, -7], [5]),
      slab('spring', [0, 1, -7], [0.3], { kind: 'pickup' }),
      ...last(-13, 3),
    ])
    await arrive(play, 'spring')
    play.world.rules.jump = 3.6
    await arrive(play)
  })

  test('goes up through a platform that holds only from above', async () => {
    const shelves = [1.2, 2.4, 3.6].map((y) => slab('shelf', [0, y, 0], [5, 5, 0.2], { kind: 'one-way' }))
    await arrive(await enter([home, ...shelves, goal(0, 3.6, 0)], { ...SIDE, height: 0.9, radius: 0.25 }))
  })

  test('lands on posts that are narrower than the body', async () => {
    const posts = [-5, -7.5, -10].map((z, i) => slab('post', [i % 2, 0, z], [0.5, 0.5, 4]))
    await arrive(await enter([home, ...posts, ...last(-15)]))
  })

  test('is not needed along a beam that is narrower than the body', async () => {
    await arrive(await enter([home, slab('beam', [1, 0, -7.5], [0.4, 10]), ...last(-15)], { support: 'middle' }))
  })

  test('crosses stones that barely stand out of a lake of lava', async () => {
    const stones = [-5, -8, -11].map((z, i) => slab('stone', [1.5 * (i % 2), 0, z], [1.2]))
    await arrive(await enter([home, hazard('lava', [0, -0.1, -8], [40]), ...stones, ...last(-16)]))
  })

  test('is not taken onto a see-through cloud, where there is another way', async () => {
    const stones = [-4, -9.5].map((z) => slab('stone', [6, 0, z], [3]))
    const cloud = slab('cloud', [0, 0, -7], [4], { kind: 'pickup' })
    const play = await enter([home, cloud, ...stones, ...last(-14)])
    play.world.slabs[1].mesh.material = new MeshBasicMaterial({ transparent: true, opacity: 0.6 })
    await arrive(play)
  })

  test('goes another way once a platform has turned out not to hold', async () => {
    const stones = [-4, -9.5].map((z) => slab('stone', [6, 0, z], [3]))
    const { player, world } = await enter([
      home,
      slab('mirage', [0, 0, -7], [4], { kind: 'pickup' }),
      ...stones,
      ...last(-14),
    ])
    await player.walkTo('goal')
    expect(world).toMatchObject({ falls: 1, ground: { name: 'last' } })
  })

  test('passes through the coins on its arc', async () => {
    const coins = [-2, -1, 0, 1, 2].map((x) => slab('coin', [x, 2.2, -3.7], [0.5, 0.1, 0.5], { kind: 'pickup' }))
    await arrive(await enter([home, ...coins, ...last(-7.5)]))
  })

  test('gets onto a ledge with a body that cannot be steered in the air', async () => {
    const level = [slab('floor', [0, 0, 0], [30]), slab('ledge', [0, 0.9, -8], [30, 12, 0.9]), goal(0, 0.9, -8)]
    await arrive(await enter(level, { air: 'none' }))
  })

  test('goes down onto a small platform far below', async () => {
    await arrive(await enter([home, slab('perch', [1, -5, -4], [1.5]), goal(1, -5, -4)], BODIES.heavy))
  })
})

describe('a moving platform', () => {
  const sine = (way, period) => (time) =>
    new Vector3(...way).multiplyScalar((1 - Math.cos((2 * Math.PI * time) / period)) / 2)
  const shaft = (path) => [home, slab('lift', [0, 0, -3.8], [2.5, 2.5, 0.3], { path }), ...last(-7.6, 6)]

  test.for([
    ['pauses for long', shuttling([0, 6, 0], 16, 4)],
    ['never pauses', sine([0, 6, 0], 9)],
    ['passes both floors', (time) => shuttling([0, 8, 0], 10)(time).add(new Vector3(0, -1, 0))],
  ])('is ridden with no jump: a lift that %s', async ([, path]) => {
    const play = await enter(shaft(path), { jump: 0, camera: 'first-person' })
    await arrive(play)
    await play.player.walkTo([0, 0, 0])
    expect(play.world).toMatchObject({ falls: 0, feet: { y: 0 } })
    expect(play.world.hardest).toBeLessThan(10)
  })

  test('is ridden with no jump: a wide ferry that touches each bank', async () => {
    const ferry = slab('ferry', [0, 0, -4.55], [4], { path: sine([0, 0, -9], 10) })
    await arrive(await enter([home, ferry, ...last(-18.1)], { jump: 0 }))
  })

  test('that starts when it is stood on is left at the top', async () => {
    let began
    function path(time, { ground }) {
      if (ground?.name === 'lift') began ??= time
      return new Vector3(0, began === undefined ? 0 : Math.min(6, 2 * Math.max(0, time - began - 0.5)), 0)
    }
    const play = await enter(shaft(path), { jump: 0 })
    await play.player.walkTo([0, 0, -3.8], { reach: 0.3 })
    await arrive(play)
  })

  test('is boarded for a target that rides on it', async () => {
    const path = shuttling([0, 0, -10], 9, 0, 0.3)
    await arrive(await enter([home, slab('raft', [0, 0, -6], [3], { path }), goal(0, 0, -6.5, { path })]))
  })

  test('is ridden to a target that it passes, and left from there', async () => {
    const play = await enter([...LEVELS.shuttle, slab('coin', [0, 1, -10], [0.3], { kind: 'pickup' })])
    await arrive(play, 'coin')
    await arrive(play)
  })

  test('is left by a body that starts on it', async () => {
    const raft = slab('raft', [0, 0, 0], [4], { path: shuttling([0, 0, -8], 12) })
    await arrive(await enter([raft, ...last(-14)]))
  })

  test('is told from the shadow of the body that rides it', async () => {
    const path = (_, { feet, ground }) => feet?.clone().setY(ground?.now.y ?? 0)
    await arrive(
      await enter([...LEVELS.lift, slab('shadow', [0, 0.02, 0], [1.2, 1.2, 0.01], { kind: 'pickup', path })]),
    )
  })

  test('is one of many that bob', async () => {
    const bob = (i) => (time) => new Vector3(0, 0.3 * Math.sin(2 * time + i), 0)
    const buoys = [0, 1, 2, 3].map((i) => slab('buoy', [i % 2, 0, -5.5 - 3.8 * i], [2], { path: bob(i) }))
    await arrive(await enter([home, ...buoys, ...last(-22)], BODIES.eased))
  })

  test('is a car of a Ferris wheel', async () => {
    const wheel = (phase) => (time) => new Vector3(0, -4 * Math.cos(time / 2 + phase), 4 * Math.sin(time / 2 + phase))
    const cars = [0, 2, 4].map((phase) => slab('car', [0, 2, -9], [2, 2, 0.2], { path: wheel(phase) }))
    await arrive(await enter([home, ...cars, ...last(-17.5, 4)]))
  })
})

describe('a ladder', () => {
  test.for([
    ['push', 'first-person', 30],
    ['push', 'fixed', 144],
    ['push', 'tank', 60],
    ['keys', 'first-person', 60],
    ['keys', 'fixed', 30],
    ['gaze', 'first-person', 144],
  ])('is climbed up and down by the rule %s, with the camera %s, at %i fps', async ([climbing, camera, fps]) => {
    const play = await enter(LEVELS.loft, { climbing, camera, jump: 0, ground: { rate: 12 }, definition: { fps } })
    await arrive(play)
    await play.player.walkTo([0, 0, 2])
    expect(play.world.feet.y).toBe(0)
    expect(play.world.hardest, play.game.log.toText()).toBeLessThan(6)
  })

  test('that faces a camera at the side is climbed by the keys that move nothing else', async () => {
    const level = [
      slab('floor', [0, 0, 0], [14, 3]),
      slab('loft', [7, 4, 0], [5, 3, 4]),
      ladder([4.05, 4, -0.5], 4),
      goal(8, 4, 0),
    ]
    const play = await enter(level, { ...SIDE, climbing: 'keys' })
    await arrive(play)
    await play.player.walkTo([0, 0, 0])
    expect(play.world.hardest, play.game.log.toText()).toBeLessThan(10)
  })

  test('leads through a hatch', async () => {
    const around = [-3.4, 3.4].flatMap((off) => [
      slab('attic', [0, 4, off], [12, 5.2, 0.3]),
      slab('attic', [off, 4, 0], [5.2, 2, 0.3]),
    ])
    const level = [slab('floor', [0, 0, 0], [12]), slab('pier', [0, 4, -1.2], [1, 0.8, 4]), ladder([0, 4, -0.75], 4)]
    await arrive(await enter([...level, ...around, goal(4, 4, 4)], { jump: 0, start: [2, 0, 3], camera: 'orbit' }))
  })

  test('is one of several, which lead up floor by floor', async () => {
    const more = [slab('roof', [0, 9, -12], [12, 4, 9]), ladder([-3, 9, -9.95], 4), goal(3, 9, -12)]
    await arrive(await enter([...LEVELS.loft.slice(0, -1), ...more], { jump: 0, camera: 'orbit', scale: 20 }))
  })
})

describe('a hazard that moves', () => {
  const corridor = [slab('floor', [0, 0, -8], [3, 22]), goal(0, 0, -17)]

  test.for(RATES)('is waited for where it sweeps the whole way, at %i fps', async (fps) => {
    const blades = [-5, -11].map((z, i) =>
      hazard('blade', [-3, 1.5, z], [1.2, 0.4, 1.4], { path: shuttling([6, 0, 0], 3 + i, 0, 0.1) }),
    )
    await arrive(await enter([...corridor, ...blades], { jump: 0, ground: { rate: 10 }, definition: { fps } }))
  })

  test('is gone round where there is room', async () => {
    const ball = hazard('ball', [0, 1, -8], [1, 1, 1], { path: circling(1.5, 2) })
    await arrive(await enter([slab('floor', [0, 0, -8], [22]), ball, goal(0, 0, -17)], { jump: 0 }))
  })

  test('is waited for before a leap', async () => {
    const fireball = hazard('fireball', [0, -4, -3.7], [5, 0.6, 1], { path: shuttling([0, 7, 0], 3.2, 0, 0.6) })
    await arrive(await enter([home, fireball, ...last(-7.5)]))
  })
})

describe('seen from the side', () => {
  const strip = LEVELS.strip.filter(({ kind }) => kind !== 'hazard')

  test('the dead keys are found out on the way', async () => {
    await arrive(await enter([...strip.slice(0, 2), goal(9, 0, 0)], SIDE))
  })

  test('the forward key may jump too', async () => {
    const update = (world) => (world.pressed ||= world.keys.has('KeyW') && world.ground !== undefined)
    await arrive(await enter(LEVELS.strip, { ...SIDE, ground: { rate: 12 }, air: { rate: 4 }, update }))
  })

  test('left and right are all the keys that need be named', async () => {
    await arrive(await enter(strip, { ...SIDE, controls: { move: { left: 'KeyA', right: 'KeyD', jump: 'Space' } } }))
  })
})
