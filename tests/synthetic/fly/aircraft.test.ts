import * as THREE from 'three'
import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { failureOf } from '../beats/play.ts'
import { sky, STICK } from './sky.ts'

const through = { through: true }
const throughRing = ({ player }) => player.flyTo('ring', through)
const AT_30 = { fps: 30 }

test.for([
  ['that is a second ahead', ({ ring }) => ring('ring', 8, [0, 60, -45])],
  ['behind it', ({ ring }) => ring('ring', 12, [0, 60, 40])],
  ['inside its turning circle', ({ ring }) => ring('ring', 12, [35, 60, -25], 1)],
  ['beyond a tower', ({ ring, box }) => [ring('ring', 12, [0, 40, -300]), box('tower', [40, 400, 40], [0, 200, -150])]],
])('it flies through a ring %s', async ([, build]) => {
  const play = await boot(sky(build, AT_30))
  await throughRing(play)
  expect(play.game.handle).toMatchObject({ got: ['ring'], hits: [] })
})

test('a frame that takes long is no respawn', async () => {
  const { game, player } = await boot(
    sky((world) => {
      world.ring('ring', 12, [0, 60, -100])
      world.onUpdate = () => Math.abs(world.plane.position.z + 90) < 1 && world.plane.translateZ(-20)
    }, AT_30),
  )
  await player.flyTo('ring', through)
  expect(game.positionOf().z).toBeCloseTo(-112, -1)
  expect(game.time).toBeLessThan(3)
})

test('it passes between two posts, and along a tube that is turned within its geometry', async () => {
  const path = []
  const { player } = await boot(
    sky((world) => {
      const posts = [-10, 10].map((x) => world.add('post', new THREE.CylinderGeometry(1, 1, 40), [x, 0, 0]))
      const gate = Object.assign(new THREE.Group().add(...posts), { name: 'gate' })
      world.root.add(gate.translateX(30).translateY(40).translateZ(-200))
      world.add('tube', new THREE.CylinderGeometry(9, 9, 60, 16, 1, true).rotateZ(Math.PI / 2), [200, 60, -350])
      world.onUpdate = () => path.push(world.plane.position.clone())
    }, AT_30),
  )
  await player.flyTo('gate', through)
  expect(path.at(-1).distanceTo(new THREE.Vector3(30, 40, -200))).toBeLessThan(5)
  await player.flyTo('tube', through)
  const inside = path.filter(({ x }) => Math.abs(x - 200) < 28)
  expect(inside.length).toBeGreaterThan(38)
  expect(Math.max(...inside.map(({ y, z }) => Math.hypot(y - 60, z + 350)))).toBeLessThan(5)
})

test('`reach` and `until` end it early, and `walkTo` flies', async () => {
  const { game, player } = await boot(sky(({ box }) => box('blimp', [20, 20, 20], [0, 100, -400]), AT_30))
  await player.flyTo('blimp', { until: () => game.positionOf().z < -100 })
  expect(game.positionOf().z).toBeCloseTo(-101, -0.8)
  await player.walkTo('blimp', { reach: 150 })
  expect(game.positionOf().distanceTo(game.positionOf('blimp'))).toBeCloseTo(160, -1)
})

test('a verb aims by flying at its target', async () => {
  const shots = []
  const game = sky(
    (world) => {
      const balloon = world.add('balloon', new THREE.SphereGeometry(4), [150, 120, -200])
      addEventListener('keydown', ({ code }) => {
        const nose = world.plane.getWorldDirection(new THREE.Vector3()).negate()
        if (code === 'Space')
          shots.push(new THREE.Raycaster(world.plane.position, nose, 0, 120).intersectObject(balloon).length)
      })
    },
    AT_30,
    { controls: { move: STICK, verbs: { fire: 'Space' } } },
  )
  const { player } = await boot(game)
  await player.act('fire', 'balloon', { reach: 120, until: () => shots.length === 2 })
  expect(shots).toEqual([1, 1])
})

test('a game may freeze it just short of the last ring', async () => {
  const game = sky((world) => {
    const ring = world.ring('ring', 12, [0, 60, -100])
    world.onUpdate = () => (world.isFrozen = world.plane.position.distanceTo(ring.position) < 12)
  }, AT_30)
  expect(await failureOf(game, throughRing, { achieves: (play) => play.game.handle.isFrozen })).toBeUndefined()
  const { reason } = await failureOf(game, throughRing)
  expect(reason).toMatch(/the aircraft did not move in 6 s.*\n.*Has it crashed, or has the game ended\?/)
})

test('it says from where the game keeps putting it back', async () => {
  const game = sky((world) => {
    world.ring('ring', 12, [0, 60, -200])
    world.onUpdate = () => world.plane.position.z < -80 && world.restart()
  }, AT_30)
  const { reason } = await failureOf(game, throughRing)
  expect(reason).toMatch(/put the body back at \(0, 60, .*\) 3 times\n.*, near nothing that is drawn/)
})

test('keys that do nothing are named, and turn keys that are swapped are mirrored', async () => {
  const build = ({ ring }) => ring('ring', 12, [60, 60, -200])
  const withKeys = (keys) => sky(build, AT_30, { controls: { move: { ...STICK, ...keys } } })
  const dead = await failureOf(withKeys({ turnLeft: 'KeyJ', turnRight: 'KeyL' }), throughRing)
  expect(dead.reason).toMatch(/course did not change under `turnLeft` \(KeyJ\) or `turnRight` \(KeyL\)\n/)
  const swapped = await failureOf(withKeys({ turnLeft: 'KeyD', turnRight: 'KeyA' }), throughRing)
  expect(swapped.kind).toBe('mirrored-controls')
  expect(await failureOf(withKeys({ pitchUp: 'KeyW', pitchDown: 'KeyS' }), throughRing)).toBeUndefined()
})

test('a dive into empty space is no endless fall', async () => {
  const game = sky(({ ring }) => ring('ring', 12, [0, 60, -100]), { ...AT_30, ground: false, steepest: 1.4 })
  expect(await failureOf(game, ({ game }) => game.keyboard.press('KeyW', { hold: '2s' }))).toBeUndefined()
})
