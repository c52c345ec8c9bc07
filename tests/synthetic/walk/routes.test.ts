import * as THREE from 'three'
import { describe, expect, test } from 'vitest'
import { enter } from './arena.ts'
import { block, floor, pen, touch, wallWithDoor } from './blocks.ts'

const goal = (x, z, bottom = 0) => block('goal', x, z, 0.5, 0.5, bottom + 0.9, { bottom })
const room = (size = 16) => [floor(size + 1), ...pen('wall', 0, 0, size, size)]

/** Walks to the goal, checks by the game's own rules that it is in reach, and returns the seconds taken. */
async function arrive({ game, player, world }) {
  const began = game.time
  await player.walkTo('goal', { reach: world.settings.scale })
  const target = world.blocks.find(({ name }) => name === 'goal')
  expect(touch(target, world.feet.x, world.feet.z).distance).toBeLessThanOrEqual(1)
  expect(world.feet.y).toBeCloseTo(target.bottom, 1)
  const took = game.time - began
  await game.tick()
  expect([...world.keys]).toEqual([])
  return took
}

describe('routes', () => {
  const trap = [block('screen', 0, -2, 8, 0.3, 3), ...[-4, 4].map((x) => block('screen', x, 0, 0.3, 4, 3))]

  test.each(['meshes', 'merged', 'instanced'])('go round a U-shaped trap drawn as %s', async (drawing) => {
    expect(await arrive(await enter([...room(), ...trap, goal(0, -5)], { drawing }))).toBeLessThan(5)
  })

  test.each([0.01, 200])('are the same where a metre is %d units', async (scale) => {
    const settings = { scale, offset: [900 * scale, -40 * scale, 0] }
    expect(await arrive(await enter([...room(), ...trap, goal(0, -5)], settings))).toBeLessThan(5)
  })

  test.each([0, 0.4, 0.79, 1.3])('thread a doorway 8 cm wider than the body, turned by %d', async (turn) => {
    const level = [...room(), ...wallWithDoor(-3, 16, 2.13, 0.68), goal(-3, -6)]
    const settings = { turn, collision: 'axes', controls: { walk: { radius: 0.3 } } }
    expect(await arrive(await enter(level, settings))).toBeLessThan(5)
  })

  test('pass by a gap that is just too narrow, without trying it', async () => {
    const wall = [block('wall', -4.14, -3, 7.72, 0.3, 3), block('wall', 3.14, -3, 5.72, 0.3, 3)]
    const play = await enter([...room(), ...wall, goal(0, -6)], { controls: { walk: { radius: 0.3 } } })
    await arrive(play)
    expect(play.game.log.entries({ type: 'route' })).toHaveLength(1)
  })

  test('cross a narrow bridge', async () => {
    const banks = [-6, 6].map((z) => block('bank', 0, z, 12, 4, 0, { bottom: -1 }))
    const bridge = block('bridge', 4, 0, 0.9, 8, 0, { bottom: -0.2 })
    await arrive(await enter([...banks, bridge, goal(-4, -6)], { start: [-4, 0, 6], lag: 0.2 }))
  })

  const deck = block('deck', 0, -6, 16, 4, 2.8, { bottom: 2.6 })
  const stairs = Array.from({ length: 12 }, (_, i) =>
    block('stair', 6, -3.85 + i * 0.3, 1.5, 0.3, (2.8 * (12 - i)) / 12),
  )

  test('lead upstairs to a target that is in plain sight just above', async () => {
    await arrive(await enter([...room(), deck, ...stairs, goal(0, -4.3, 2.8)], { start: [0, 0, -3.5] }))
  })

  test('lead under a floor, and down from it by a drop', async () => {
    expect(await arrive(await enter([...room(), deck, goal(0, -6)], { start: [0, 2.8, -6] }))).toBeLessThan(3)
  })

  const terraces = [1, 2, 3].map((top) => block('terrace', 0, -8 + (8 - 2 * top) / 2, 16, 8 - 2 * top, top))

  test.each([30, 144])('climb by jumps at %d fps', async (fps) => {
    const settings = { jump: 1.25, start: [0, 0, 3], controls: { walk: { jump: 1.1 } }, definition: { fps } }
    expect(await arrive(await enter([...room(), ...terraces, goal(0, -7.4, 3)], settings))).toBeLessThan(5)
  })

  test('try a jump as a last resort when the definition does not say', async () => {
    await arrive(await enter([...room(), ...terraces, goal(0, -7.4, 3)], { jump: 1.25, start: [0, 0, 3] }))
  })

  test('jump up onto a platform that floats overhead', async () => {
    const platform = block('platform', 0, -5, 4, 4, 2.4, { bottom: 2.2 })
    await arrive(await enter([...room(), platform, goal(0, -5, 2.4)], { jump: 2.8, controls: { walk: { jump: 2.5 } } }))
  })

  test('hop a fence and leap a gap', async () => {
    const banks = [-4, 4].map((z) => block('bank', 0, z, 6, 6.2, 0, { bottom: -1 }))
    const settings = { jump: 1.2, start: [0, 0, 6.5], controls: { walk: { jump: 1 } } }
    await arrive(await enter([...banks, block('fence', 0, 5, 6, 0.1, 0.8), goal(0, -5)], settings))
  })

  const dome = ({ scene }) =>
    scene.add(new THREE.Mesh(new THREE.SphereGeometry(400), new THREE.MeshBasicMaterial({ side: THREE.BackSide })))

  test.each(['first-person', 'screen-relative'])('need no drawn ground, under a sky dome, %s', async (scheme) => {
    const level = [{ ...floor(40), drawn: false }, ...trap, goal(0, -5)]
    expect(await arrive(await enter(level, { scheme, dress: dome, offset: [0, 7, 0] }))).toBeLessThan(5)
  })

  test('go far over a huge plane', async () => {
    expect(await arrive(await enter([floor(1e5), ...trap, goal(0, -150)], { speed: 20 }))).toBeLessThan(9)
  })

  test('start once the body has fallen from its spawn', async () => {
    await arrive(await enter([...room(), ...trap, goal(0, -5)], { start: [0, 20, 0] }))
  })
})

describe('where looks and collisions differ', () => {
  test('grass is walked through', async () => {
    function dress({ level }) {
      const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide })
      const grass = new THREE.InstancedMesh(new THREE.PlaneGeometry(0.1, 0.9).translate(0, 0.45, 0), material, 1600)
      for (let i = 0; i < grass.count; i++) {
        grass.setMatrixAt(i, new THREE.Matrix4().makeRotationY(i).setPosition((i % 40) * 0.4 - 8, 0, i / 100 - 8))
      }
      level.add(grass)
    }
    expect(await arrive(await enter([...room(), goal(5, -5)], { dress }))).toBeLessThan(2.5)
  })

  test('so are a curtain and a lamp in the only doorway', async () => {
    const lamp = block('lamp', 0, -3, 0.6, 0.6, 1.8, { bottom: 1.2, solid: false })
    const curtain = block('curtain', 0, -3, 1.2, 0.02, 2.5, { solid: false })
    await arrive(await enter([...room(), ...wallWithDoor(-3, 16, 0, 1.2), lamp, curtain, goal(3, -6)]))
  })

  test.each(['first-person', 'tank', 'car', 'click'])('an unseen wall is felt out, %s', async (scheme) => {
    const glass = block('glass', 0.5, -3, 7, 0.3, 3, { drawn: false, yaw: 0.2 })
    const play = await enter([...room(20), glass, goal(0, -7)], { scheme, lag: scheme === 'car' ? 0.3 : 0 })
    expect(await arrive(play)).toBeLessThan(scheme === 'car' || scheme === 'click' ? 30 : 14)
    expect(play.game.log.toText()).toContain('round something that is not drawn')
  })

  test('a kerb that the body cannot step over is gone round', async () => {
    await arrive(await enter([...room(), block('kerb', 0, -3, 10, 1, 0.3), goal(0, -7)], { step: 0.05 }))
  })

  test('a door that opens as the body comes up to it is waited for', async () => {
    const door = block('door', 5, -3, 1.4, 0.1, 2.5)
    let isOpening = false
    function update({ feet }, dt) {
      isOpening ||= Math.hypot(feet.x - 5, feet.z + 3) < 1
      if (isOpening) door.mesh.position.x = door.x = Math.min(6.5, door.x + dt)
    }
    await arrive(await enter([...room(), ...wallWithDoor(-3, 16, 5, 1.4), door, goal(-3, -6)], { update }))
  })

  test('a gate that opens on the way makes a short cut', async () => {
    const [gate, wall] = [block('gate', -10, -3, 10, 0.3, 3), block('wall', 3, -3, 16, 0.3, 3)]
    let time = 0
    function update(_, dt) {
      gate.mesh.visible = gate.solid = (time += dt) < 0.7
    }
    expect(
      await arrive(await enter([...room(30), gate, wall, goal(-10, -6)], { update, start: [-10, 0, 3] })),
    ).toBeLessThan(4)
  })

  test('someone who paces in the way is got past', async () => {
    const guard = block('guard', 0, -3, 0.8, 0.8, 1.8)
    let time = 0
    function update(_, dt) {
      guard.mesh.position.x = guard.x = 0.05 * Math.sin(6 * (time += dt))
    }
    expect(await arrive(await enter([...room(), guard, goal(0, -7)], { update, collision: 'axes' }))).toBeLessThan(4)
  })
})
