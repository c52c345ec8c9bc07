import * as THREE from 'three'
import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { failureOf } from '../synthetic/beats/play.ts'
import { bulkhead, deep, HOVER } from '../synthetic/fly/deep.ts'
import { sky } from '../synthetic/fly/sky.ts'

const AT_30 = { fps: 30 }
const throughRing = ({ player }) => player.flyTo('ring', { through: true })
const toPearl = ({ player }) => player.flyTo('pearl')
const pearl = (world) => world.pickup('pearl', 0.3, [0, 3, 10])
const sheet = (world, name, width) =>
  world.add(name, new THREE.PlaneGeometry(width, width), [0, 3, 18], { transparent: true, opacity: 0.3 })

/** Flies to each in turn under the health checks, and expects to get them all and to hit nothing. */
async function expectToWin(game, names) {
  let world
  const failure = await failureOf(game, async ({ game: { handle }, player }) => {
    for (const name of names) await player.flyTo(name, { through: name.startsWith('ring') })
    world = { got: [...new Set(handle.got)], hits: [...handle.hits] }
  })
  expect(failure?.message).toBeUndefined()
  expect(world).toEqual({ got: names, hits: [] })
}

function course({ ring, box, pickup }) {
  box('tower', [40, 400, 40], [20, 200, -150])
  ring('ring_1', 12, [40, 40, -320], 0.5)
  ring('ring_2', 12, [80, 60, -310], 1.5)
  pickup('balloon', 3, [0, 160, -300])
}

test.for<[string, object]>([
  [
    'that is fast and turns wide, from its cockpit',
    { speed: 200, turnRate: 0.35, lag: 0.5, cockpit: true, fps: 30, start: [0, 60, 1200] },
  ],
  ['that turns at once', { lag: 1e-6, turnRate: 1.8, pitchRate: 1.5, scale: 0.02 }],
  ['whose bank stays', { bank: 'stays', lag: 0.6, fps: 144 }],
  ['that levels itself, and sinks', { levels: 1.5, sink: 3 }],
  ['whose course trails its nose', { drift: 0.6, updateRate: 50 }],
  ['that turns about its own axes', { ownAxes: true, scale: 50 }],
  ['whose cockpit bobs', { cockpit: true, bob: 0.5 }],
  ['that starts on a runway', { runway: true, start: [0, 0.5, 100] }],
])('an aircraft %s flies a course', async ([, settings]) => {
  await expectToWin(sky(course, settings), ['ring_1', 'ring_2', 'balloon'])
})

function hills(world) {
  const heightAt = (x, z) => 75 * (1 + Math.sin(x / 90) * Math.sin(z / 110)) * Math.min(1, Math.hypot(x, z) / 300) ** 2
  const geometry = new THREE.PlaneGeometry(2000, 2000, 120, 120).rotateX(-Math.PI / 2)
  const { position } = geometry.attributes
  for (let i = 0; i < position.count; i++) position.setY(i, heightAt(position.getX(i), position.getZ(i)))
  world.add('hills', geometry, [0, 0, 0])
  world.solid('hills', ({ x, y, z }) => y - heightAt(x, z))
  world.ring('ring', 12, [141, 25, -860])
}

/** A ring, and what moves it or something else on each update. */
const moving = (radius, at, move) => (world) => {
  const ring = world.ring('ring', radius, at)
  world.onUpdate = () => move(ring, world.time)
}

test.for<[string, (world) => unknown]>([
  ['in a valley beyond hills', hills],
  [
    'behind a long wall',
    ({ box, ring }) => [box('wall', [900, 500, 10], [0, 250, -300]), ring('ring', 12, [0, 60, -500])],
  ],
  ['far overhead', ({ ring }) => ring('ring', 12, [0, 600, -100])],
  ['that bobs', moving(10, [50, 20, -400], ({ position }, time) => (position.y = 20 + 2 * Math.sin(2 * time)))],
  ['that spins', moving(12, [50, 80, -400], ({ rotation }, time) => (rotation.y = 0.4 * time))],
])('an aircraft flies through a ring %s', async ([, build]) => {
  await expectToWin(sky(build, AT_30), ['ring'])
})

function hall(world) {
  bulkhead(world, 15, [10, 10], 2.6)
  world.ring('ring', 1.6, [2, 6, 7], 0, Math.PI / 2)
  world.pickup('pearl', 0.3, [-8, 0.7, 2])
}

test.for<[string, object, object?]>([
  ['with no drag', { drag: 0, fps: 144 }],
  ['under gravity, from the floor', { gravity: 9.8, lift: 14, drag: 0.4, start: [0, 0.501, 25] }],
  ['with no inertia, that sinks', { snappy: true, thrust: 6, lift: 4, gravity: 1, fps: 30 }],
  ['whose keys go by the world', { yaw: Math.PI / 4, keys: 'world', scale: 100, updateRate: 50 }],
  ['in a current', { current: [1, 0, 0.5], yaw: 2.2, scale: 0.02 }],
  ['that is slow, from within', { firstPerson: true, mouse: true, thrust: 2.5, drag: 0.6 }],
  ['with no `back`', { firstPerson: true, mouse: true }, { controls: { move: { ...HOVER, back: undefined } } }],
])('a drone %s flies a course', async ([, settings, definition]) => {
  await expectToWin(deep(hall, settings, definition), ['ring', 'pearl'])
})

test('a drone follows a winding cave', async () => {
  const bends = [
    [0, 0, 10],
    [0, 0, -10],
    [20, -10, -30],
    [45, 5, -25],
    [50, 20, 0],
  ]
  const curve = new THREE.CatmullRomCurve3(bends.map((bend) => new THREE.Vector3(...bend)))
  const points = curve.getSpacedPoints(250)
  function cave(world) {
    world.add('cave', new THREE.TubeGeometry(curve, 100, 2.5, 10), [0, 0, 0], { side: THREE.BackSide })
    world.solid('cave', (at) => 2.4 - Math.min(...points.map((point) => point.distanceTo(at))))
    world.box('cap', [8, 8, 1], [0, 0, 9])
    world.pickup('pearl', 0.3, points[230].toArray())
  }
  await expectToWin(deep(cave, { ...AT_30, hall: false, start: [0, 0, 0], drag: 0.5, thrust: 4 }), ['pearl'])
})

test('a drone passes mines that move, catches a fish, and times a ring that spins', async () => {
  function build(world) {
    const mines = [15, 8, 0].map((z) => world.box('mine', [2, 2, 2], [0, 3, z]))
    const fish = world.pickup('fish', 0.3, [0, 3, -12])
    const ring = world.ring('ring', 2, [10, 9, -22])
    world.onUpdate = () => {
      for (const [i, { position }] of mines.entries()) position.x = 4 * Math.sin(world.time + 2 * i)
      fish.position.x = 6 * Math.sin(world.time / 3)
      ring.rotation.y = world.time / 2
    }
  }
  await expectToWin(deep(build, AT_30), ['fish', 'ring'])
})

test('an aircraft says what it could not turn inside', async () => {
  const game = sky(({ box, ring }) => {
    box('roof', [3000, 2, 3000], [0, 90, 0])
    for (const x of [-25, 25]) box('cliff', [10, 90, 500], [x, 45, 0])
    box('cliff', [60, 90, 10], [0, 45, -200])
    ring('ring', 12, [0, 60, 100])
  }, AT_30)
  const { kind, reason } = await failureOf(game, throughRing)
  expect(kind).toBe('cannot-turn')
  expect(reason).toMatch(/At 40 a second, its tightest turn has a radius of (49|50|51)\b/)
  expect(reason).toContain('could not turn inside "cliff"')
})

test('a drone says where it was stuck on what is not drawn', async () => {
  const game = deep((world) => [pearl(world), (world.box('net', [50, 50, 1], [0, 7, 22]).visible = false)], AT_30)
  const { reason } = await failureOf(game, toPearl)
  expect(reason).toMatch(
    /stuck for 1.5 s at \(.*, 23(\.\d+)?\), .* against something that is not drawn\n +By another way/,
  )
})

test('a drone goes through water only if it has to', async () => {
  for (const width of [4, 100]) {
    const { game, player } = await boot(deep((world) => [pearl(world), sheet(world, 'water', width)], AT_30))
    await player.flyTo('pearl', { until: () => game.positionOf().z < 18 })
    const { x, y } = game.positionOf()
    expect(Math.max(Math.abs(x), Math.abs(y - 3)) > 2.5).toBe(width === 4)
    await game.close()
  }
})

test('a drone waits for a door that slides', async () => {
  function build(world) {
    pearl(world)
    bulkhead(world, 18, [0, 4], 6)
    const door = world.box('door', [14, 14, 1], [0, 4, 18])
    world.onUpdate = () => (door.position.x = Math.min(14, 1.5 * world.time))
  }
  await expectToWin(deep(build, AT_30), ['pearl'])
})

test('a drone does not ram something small and solid, once its beat has what it wants', async () => {
  let hits
  const game = deep((world) => world.box('dock', [1.5, 1.5, 1.5], [0, 3, 10]), AT_30)
  async function dock({ game: { handle }, player }) {
    await player.flyTo('dock')
    hits = [...handle.hits]
  }
  expect(await failureOf(game, dock, { achieves: (play) => play.game.distanceTo('dock') < 1.8 })).toBeUndefined()
  expect(hits).toEqual([])
})

test('a drone learns of a ceiling that is not drawn, and goes round', async () => {
  function build(world) {
    pearl(world)
    world.box('wall', [34, 7, 1], [0, 3.5, 18])
    world.onUpdate = () => (world.drone.position.y = Math.min(world.drone.position.y, 6))
  }
  await expectToWin(deep(build, AT_30), ['pearl'])
})

test('a drone never goes through a hazard', async () => {
  const game = deep((world) => [pearl(world), sheet(world, 'acid', 100)], AT_30, { hazards: 'acid' })
  const { kind, reason } = await failureOf(game, toPearl)
  expect(kind).toBe('no-route')
  expect(reason).toContain('where "acid" is in the way')
})

test('an aircraft keeps off a hazard that it can see through', async () => {
  function build(world) {
    world.ring('ring', 12, [0, 60, -400])
    world.box('storm', [120, 120, 120], [0, 60, -200], { transparent: true, opacity: 0.2 })
  }
  await expectToWin(sky(build, AT_30, { hazards: 'storm' }), ['ring'])
})
