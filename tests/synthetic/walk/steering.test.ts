import { expect, test } from 'vitest'
import { enter } from './arena.ts'
import { block, floor, pen, touch } from './blocks.ts'
import { schemes } from './schemes.ts'

const goal = (x, z, more = {}) => block('goal', x, z, 0.5, 0.5, 0.9, more)
const gapOf = ({ blocks, feet }) => touch(blocks.at(-1), feet.x, feet.z).distance

test.each(Object.keys(schemes))('%s: turns round, rounds a wall and stops within reach', async (scheme) => {
  const level = [floor(24), block('wall', 0, 3, 6, 0.3, 1.5), goal(0, 8)]
  const { game, player, world } = await enter(level, { scheme, lag: 0.3, turnLag: 0.1, cameraYaw: 0.6, front: 2 })
  await player.walkTo('goal')
  expect(game.time).toBeLessThan(7)
  await game.tick('2s')
  expect(gapOf(world)).toBeLessThanOrEqual(1)
})

test('a body on ice stops in reach of a mark', async () => {
  const { game, player, world } = await enter([floor(60)], { lag: 1.5, speed: 9 })
  await player.walkTo([12, 0, -9], { reach: 0.4 })
  await game.tick('3s')
  expect(Math.hypot(world.feet.x - 12, world.feet.z + 9)).toBeLessThan(0.45)
})

test('keys with no way back will do', async () => {
  const controls = { move: { forward: 'KeyW', left: 'KeyA', right: 'KeyD' } }
  const { player, world } = await enter([floor(24), goal(0, 8)], { controls })
  await player.walkTo('goal')
  expect(gapOf(world)).toBeLessThanOrEqual(1)
})

test('a car makes a three-point turn in a dead end', async () => {
  const level = [floor(30), ...pen('wall', 0, 4, 3.4, 12), goal(0, 8)]
  const { game, player, world } = await enter(level, { scheme: 'car', lag: 0.4, circle: 2.5 })
  await player.walkTo('goal')
  expect(gapOf(world)).toBeLessThanOrEqual(1)
  expect(game.time).toBeLessThan(15)
})

test('a walk that has arrived already takes no tick', async () => {
  const { game, player } = await enter([floor(10), goal(0, -1)])
  const { frame } = game
  await player.walkTo('goal')
  expect(game.frame).toBe(frame)
})

test('reach is to the near side of a long thing', async () => {
  const { player, world } = await enter([floor(40), block('goal', 8, -4, 20, 0.5, 1)])
  await player.walkTo('goal')
  expect(world.feet.x).toBeCloseTo(0, 0)
  expect(world.feet.z).toBeCloseTo(-2.8, 0)
})

test.each([0, 1.6, 30])('a bare point is reached with %d for its height', async (y) => {
  const { player, world } = await enter([floor(20)])
  await player.walkTo([3, y, 4], { reach: 0.1 })
  expect(Math.hypot(world.feet.x - 3, world.feet.z - 4)).toBeLessThanOrEqual(0.1)
})

test('a reach of nothing steps onto a mark, and up against a solid thing', async () => {
  const { player, world } = await enter([floor(20), block('mark', 4, 0, 1, 1, 0.001, { solid: false }), goal(-4, 0)])
  await player.walkTo('mark', { reach: 0 })
  expect(touch(world.blocks[1], world.feet.x, world.feet.z).distance).toBe(0)
  await player.walkTo('goal', { reach: 0 })
  expect(gapOf(world)).toBeCloseTo(0.3, 1)
})

test('a pickup that goes at a touch has been reached', async () => {
  const coin = goal(3, -5, { solid: false })
  const { player } = await enter([floor(20), coin], { update: (world) => (coin.mesh.visible &&= gapOf(world) > 0.5) })
  await player.walkTo('goal', { reach: 0 })
  expect(coin.mesh.visible).toBe(false)
})

test.each(['first-person', 'tank', 'click'])('%s: catches up with a target that keeps going', async (scheme) => {
  const runner = goal(6, 0)
  let time = 0
  function update(_, dt) {
    time += dt
    Object.assign(runner, { x: 6 * Math.cos(time / 3), z: 6 * Math.sin(time / 3) })
    runner.mesh.position.set(runner.x, 0, runner.z)
  }
  const { game, player, world } = await enter([floor(30), block('hut', 0, 2, 4, 2, 1), runner], {
    scheme,
    update,
    start: [-3, 0, -3],
  })
  await player.walkTo('goal')
  expect(gapOf(world)).toBeLessThan(1.2)
  expect(game.time).toBeLessThan(9)
})

test('`run` holds the run key', async () => {
  const { game, player } = await enter([floor(60), goal(0, -25)])
  await player.walkTo('goal', { run: true })
  expect(game.time).toBeLessThan(24 / 6)
})

const corners = [
  [10, 0, -6],
  [20, 0, 0],
  [30, 0, -4],
]

test.each(['first-person', 'car'])('%s: `via` passes each place in turn without stopping', async (scheme) => {
  const passed = []
  let slowest = Infinity
  function update({ feet, velocity }) {
    const [x, , z] = corners[passed.length] ?? []
    if (Math.hypot(feet.x - x, feet.z - z) <= 1) passed.push([x, 0, z])
    if (passed.length > 0 && passed.length < 3) slowest = Math.min(slowest, velocity.length())
  }
  const { player } = await enter([floor(90), goal(38, 0)], { scheme, update, lag: 0.3, start: [0, 0, -2] })
  await player.walkTo('goal', { via: corners })
  expect(passed).toEqual(corners)
  expect(slowest).toBeGreaterThan(1.5)
})

test.each(['first-person', 'car'])(
  '%s: walks with `stop: false` keep the speed from one to the next',
  async (scheme) => {
    const speeds = []
    const { game, player, world } = await enter([floor(80)], {
      scheme,
      lag: 0.4,
      update: ({ velocity, keys }) => speeds.push(keys.has('KeyW') ? velocity.length() : 0),
    })
    await player.walkTo([0, 0, -10], { stop: false })
    speeds.length = 0
    for (const z of [-20, -30]) await player.walkTo([0, 0, z], { stop: false })
    expect(Math.min(...speeds)).toBeGreaterThan(3.7)
    await game.tick()
    expect([...world.keys]).toEqual([])
  },
)

test('a key that the test holds is left down', async () => {
  const { game, player, world } = await enter([floor(20), goal(0, -6)])
  game.keyboard.down('ShiftLeft')
  await player.walkTo('goal', { run: true })
  await game.tick()
  expect([...world.keys]).toEqual(['ShiftLeft'])
})

test('a pickup that goes just out of reach is walked to all the same', async () => {
  const coin = goal(3, -5, { solid: false })
  const update = (world) => (coin.mesh.visible &&= gapOf(world) > 1.6)
  const { player, world } = await enter([floor(20), coin], { update })
  await player.walkTo('goal')
  expect(gapOf(world)).toBeLessThanOrEqual(1)
})

test('`until` ends a walk that the game takes over, and the failure without it says so', async () => {
  const update = (world) => gapOf(world) < 1.5 && (world.settings.speed = 0)
  const first = await enter([floor(20), goal(0, -6)], { update })
  await first.player.walkTo('goal', { until: () => first.world.settings.speed === 0 })
  expect(first.game.time).toBeLessThan(1.6)
  await first.game.close()
  const { player } = await enter([floor(20), goal(0, -6)], { update })
  await expect(player.walkTo('goal')).rejects.toThrow('give walkTo an `until` or a larger `reach`')
})

test('a cutscene on the way is sat out', async () => {
  let [time, isShowing] = [0, false]
  function update({ feet, settings }, dt) {
    if (feet.z < -2) isShowing = (time += dt) < 6
    settings.speed = isShowing ? 0 : 4
  }
  const { game, player } = await enter([floor(20), goal(0, -8)], { update, definition: { settled: () => !isShowing } })
  await player.walkTo('goal')
  expect(game.log.entries({ type: 'route' })).toHaveLength(1)
})

test('a closed game gives its navigation mesh back', async () => {
  const { Raw } = await import('recast-navigation')
  const heapTops = []
  for (let round = 0; round < 6; round++) {
    const { game, player } = await enter([floor(24), block('wall', 0, -3, 9, 0.3, 2), goal(0, -8)])
    await player.walkTo('goal')
    await game.close()
    heapTops.push(Raw.Module._malloc(2 ** 24))
    Raw.Module._free(heapTops.at(-1))
  }
  // One mesh that was kept would be over 2 MB.
  expect(heapTops[5] - heapTops[1]).toBeLessThan(2 ** 20)
})

test('the same walk gives the same run', async () => {
  const hashes = []
  for (const _ of [1, 2]) {
    const { game, player } = await enter([floor(24), block('wall', 0, -3, 9, 0.3, 2), goal(0, -8)], { lag: 0.2 })
    await player.walkTo('goal')
    hashes.push([game.frame, game.hash(), ...game.positionOf().toArray()])
    await game.close()
  }
  expect(hashes[1]).toEqual(hashes[0])
})
