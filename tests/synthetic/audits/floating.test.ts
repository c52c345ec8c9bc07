import * as THREE from 'three'
import { expect, test } from 'vitest'
import { findFloating } from 'vitest-playthrough/audits'
import { batchAt, box, instancesAt, pane, sceneOf } from '../world/scenes.ts'

const pieces = ({ name }) => name === 'piece'
const crate = (x, y, z, material = {}) => box('piece', [1, 1, 1], [x, y + 0.5, z], material)
const floor = () => pane(10).rotateX(-Math.PI / 2)
const piece = (...objects) => Object.assign(new THREE.Group().add(...objects), { name: 'piece' })
const table = () =>
  piece(
    box('top', [2, 0.1, 2], [0, 1, 0]),
    ...[-0.9, 0.9].flatMap((x) => [-0.9, 0.9].map((z) => box('leg', [0.05, 1, 0.05], [x, 0.5, z]))),
  )
const ball = (y) => Object.assign(new THREE.Mesh(new THREE.SphereGeometry(0.5)).translateY(y + 0.5), { name: 'piece' })

function heights(objects, options = {}) {
  return findFloating(sceneOf(floor(), ...objects), { pieces, ...options }).map(
    ({ height }) => height && +height.toFixed(3),
  )
}

test.each([
  ['a crate on the floor', () => [crate(0, 0, 0)]],
  ['a stack of double-sided crates', () => [0, 1, 2].map((y) => crate(0, y, 0, { side: THREE.DoubleSide }))],
  ['a crate that overhangs the edge', () => [crate(5.3, 0, 0)]],
  ['a crate on a thin post', () => [box('post', [0.1, 1, 0.1], [0.1, 0.5, 0.1]), crate(0, 1, 0)]],
  ['a crate balanced on an edge', () => [crate(0, Math.SQRT1_2 - 0.5, 0).rotateZ(Math.PI / 4)]],
  [
    'a crate lying on a ramp',
    () => [
      floor()
        .translateZ(4)
        .rotateX(0.4)
        .add(box('piece', [1, 1, 1], [0, 0, 0.5])),
    ],
  ],
  [
    'a plank on two trestles',
    () => [
      box('', [1, 1, 1], [-2, 0.5, 0]),
      box('', [1, 1, 1], [2, 0.5, 0]),
      box('piece', [4, 0.1, 0.3], [0, 1.05, 0]),
    ],
  ],
  ['a table over a box', () => [table(), box('', [1, 0.5, 1], [0, 0.25, 0])]],
  ['a pillar that passes through an upper floor', () => [box('piece', [1, 4, 1], [0, 2, 0]), floor().translateZ(2)]],
  ['a ball', () => [ball(0)]],
  ['a rug', () => [Object.assign(pane(2, [0, 0.002, 0]).rotateX(-Math.PI / 2), { name: 'piece' })]],
  ['an upright plane', () => [Object.assign(pane(2, [0, 1, 0]), { name: 'piece' })]],
])('%s rests', (_, make) => {
  expect(heights(make())).toEqual([])
})

test.each([
  ['a lifted crate', () => [crate(0, 0.4, 0)], 0.4],
  ['a sunken crate', () => [crate(0, -0.3, 0)], -0.3],
  ['a buried crate', () => [crate(0, -1.2, 0)], -1.2],
  ['a half-sunken ball', () => [ball(-0.5)], -0.5],
  ['a crate over a void', () => [crate(20, 0, 0)], null],
  ['a crate beside the edge', () => [crate(5.5, 0, 0)], null],
  ['a crate over a ledge', () => [box('', [2, 1, 2], [0, 0.5, 0]), crate(1.2, 1.25, 0)], 0.25],
  ['a lifted table', () => [table().translateY(0.1)], 0.1],
  ['a lifted table with a cup on it', () => [table().translateY(0.1), box('cup', [0.4, 0.2, 0.4], [0, 1.25, 0])], 0.1],
  [
    'a lifted shelf with books in it',
    () => [
      piece(box('', [2, 0.1, 1], [0, 0.25, 0]), box('', [2, 0.1, 1], [0, 2, 0])),
      box('books', [1, 1, 0.5], [0, 0.8, 0]),
    ],
    0.2,
  ],
  ['a crate on an invisible collider', () => [box('', [2, 1, 2], [0, 0.5, 0], { visible: false }), crate(0, 1, 0)], 1],
  ['a crate on a floor that faces down', () => [pane(4, [0, 1, 0]).rotateX(Math.PI / 2), crate(0, 1, 0)], 1],
  ['the lower of two crates in the air', () => [crate(0, 1, 0), crate(0, 2, 0)], 1],
])('%s is reported', (_, make, height) => {
  expect(heights(make())).toEqual([height])
})

test.each([instancesAt, batchAt])('each instance is a piece, and may rest on another', (make) => {
  const object = make(box('piece'), [
    [0, 0.5, 0],
    [0, 1.5, 0],
    [3, 2.5, 0],
  ])
  expect(findFloating(sceneOf(floor(), object), { pieces })).toEqual([{ object, instance: 2, height: 2 }])
})

test('takes a tolerance, and things to ignore', () => {
  expect(heights([crate(0, 0.05, 0)], { tolerance: 0.1 })).toEqual([])
  expect(heights([crate(0, 0, 0)], { tolerance: 0 })).toEqual([])
  const water = floor().translateZ(1)
  expect(heights([water, crate(0, 1, 0)], { ignore: (object) => object === water })).toEqual([1])
})

test('throws when there is nothing to check, or on bad options', () => {
  expect(() => heights([])).toThrow('matches no visible object')
  expect(() => heights([Object.assign(crate(0, 0, 0), { visible: false })])).toThrow('matches no visible object')
  expect(() => heights([piece(new THREE.PointLight())])).toThrow('matches 1 object(s), but none draws a mesh')
  expect(() => heights([], { pieces: 'crate' })).toThrow('needs a function as `pieces`, not "crate"')
  expect(() => heights([crate(0, 0, 0)], { tolerance: NaN })).toThrow('`tolerance` of zero or more, not NaN')
})
