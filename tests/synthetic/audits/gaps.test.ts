import * as THREE from 'three'
import { expect, test } from 'vitest'
import { findGaps } from 'vitest-playthrough/audits'
import { batchAt, box, instancesAt, pane, sceneOf, skinned } from '../world/scenes.ts'

const from = [[0, 0, 0]]
const room = () => box('room', [4, 4, 4], [0, 0, 0], { side: THREE.BackSide })

/** A room without its north wall, which is the last of a box's six groups. */
function openToTheNorth(...objects) {
  const shell = room()
  shell.material = [...Array.from({ length: 5 }, () => shell.material), new THREE.MeshBasicMaterial({ visible: false })]
  return sceneOf(shell, ...objects)
}

test('casts up, down, and eight ways at three heights, none along an axis or a diagonal', () => {
  const directions = findGaps(new THREE.Scene(), { from }).map(({ direction }) => direction)
  const degrees = (radians) => Math.round(THREE.MathUtils.radToDeg(radians)) + 0
  expect(directions.map(({ y }) => degrees(Math.asin(y)))).toEqual([
    90,
    -90,
    ...[-35, 0, 35].flatMap((pitch) => Array(8).fill(pitch)),
  ])
  const bearings = new Set(directions.slice(2).map(({ x, z }) => (degrees(Math.atan2(x, -z)) + 360) % 360))
  expect([...bearings]).toEqual([3, 48, 93, 138, 183, 228, 273, 318])
})

test('a closed room has no gap, and a missing wall is found from each point', () => {
  expect(findGaps(sceneOf(room()), { from })).toEqual([])
  const gaps = findGaps(openToTheNorth(), { from: new Set([{ x: 0, y: 0, z: 0 }, new THREE.Vector3(1, 0, 1)]) })
  expect(new Set(gaps.map((gap) => gap.from.toArray().join()))).toEqual(new Set(['0,0,0', '1,0,1']))
  for (const { direction } of gaps) expect(direction.z).toBeLessThan(-0.5)
})

const north = [0, 0, -2]
test.each([
  ['a mesh', () => pane(4, north)],
  ['a double-sided face, from behind', () => pane(4, north, { side: THREE.DoubleSide }).rotateY(Math.PI)],
  ['a mirrored mesh', () => pane(4, north).rotateY(Math.PI), { z: -1 }],
  ['an instance', () => instancesAt(pane(4), [[50, 0, 0], north])],
  ['an instance in a batch', () => batchAt(pane(4), [[50, 0, 0], north])],
  [
    'a mesh that its bone has moved there',
    () => {
      const mesh = skinned(pane(4))
      mesh.children[0].position.set(...north)
      return mesh
    },
  ],
])('%s closes the gap while it is visible', (_, make, scale = {}) => {
  const wall = make()
  Object.assign(wall.scale, scale)
  expect(findGaps(openToTheNorth(wall), { from })).toEqual([])
  wall.visible = false
  expect(findGaps(openToTheNorth(wall), { from })).not.toEqual([])
})

test('a face that is culled from the inside closes nothing', () => {
  expect(findGaps(sceneOf(box('room', [4, 4, 4])), { from })).toHaveLength(26)
})

test('a ray must meet something before its limit, unless that is null', () => {
  const sky = box('sky', [900, 900, 900], [0, 0, 0], { side: THREE.BackSide })
  const scene = openToTheNorth(sky)
  const open = findGaps(openToTheNorth(), { from })
  expect(findGaps(scene, { from })).toEqual([])
  expect(findGaps(scene, { from, limit: 10 })).toEqual(open)
  expect(findGaps(scene, { from, ignore: (object) => object === sky })).toEqual(open)
  expect(findGaps(scene, { from, limit: (_, direction) => (direction.z < 0 ? null : 10) })).toEqual([])
})

test('a scene is read as the next render would draw it', () => {
  const wall = instancesAt(pane(4), [north])
  const scene = openToTheNorth(new THREE.Group().add(wall))
  scene.updateMatrixWorld()
  const closed = () => findGaps(scene, { from }).length === 0
  expect(closed()).toBe(true)
  wall.parent.position.x = 50
  expect(closed()).toBe(false)
  wall.parent.matrixAutoUpdate = false
  expect(closed()).toBe(true)
  wall.parent.matrix.makeTranslation(50, 0, 0)
  expect(closed()).toBe(false)
  wall.matrixWorldAutoUpdate = false
  expect(closed()).toBe(true)
  wall.geometry.attributes.position.array.fill(0)
  expect(closed()).toBe(false)
})

test.each([
  [{ from: [] }, 'no points'],
  [{}, 'list of points'],
  [{ from: [0, 1, 0] }, '`from[0]` is 0'],
  [
    {
      from: [
        [0, 0, 0],
        [0, NaN, 0],
      ],
    },
    '`from[1]` is [ 0, NaN, 0 ]',
  ],
  [{ from, limit: NaN }, 'not NaN'],
  [{ from, limit: null }, 'not null'],
  [{ from, limit: () => undefined }, 'not undefined'],
])('refuses %j', (options, message) => {
  expect(() => findGaps(sceneOf(room()), options)).toThrow(message)
})

test('refuses what is not a scene', () => {
  expect(() => findGaps({ scene: 1 }, { from })).toThrow('findGaps needs a scene or another Object3D, not { scene: 1 }')
})
