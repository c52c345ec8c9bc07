import * as THREE from 'three-r113'
import { expect, test, vi } from 'vitest'
// From the source, since a mock does not reach into the bundle.
import { findFloating, findGaps, picture, sceneHash } from '../../../src/audits/index.ts'
import { boundsOf, closestPoint } from '../../../src/world/bounds.ts'
import { drawnParts } from '../../../src/world/drawn.ts'
import { sceneMetrics } from '../../../src/world/metrics.ts'
import { indexScene } from '../../../src/world/rays.ts'
import { mapCamera, picture as draw } from '../../../src/world/picture/index.ts'
import { box, instancesAt, readPng, sceneOf } from './scenes.ts'

// As in a project that has the oldest supported version installed: the package's own maths gets it too.
vi.mock('three', () => import('three-r113'))

function level() {
  const room = box('room', [8, 4, 8], [0, 2, 0], { side: THREE.BackSide, color: 0x4080c0 })
  const crate = box('crate', [1, 1, 1], [0, 0.5, -2], { vertexColors: THREE.FaceColors })
  for (const face of crate.geometry.faces) face.color.set(0xff0000)
  const kegs = instancesAt(new THREE.Mesh(new THREE.BoxBufferGeometry()), [
    [3, 0.5, 0],
    [3, 1.5, 2],
  ])
  return { room, crate, kegs, scene: sceneOf(room, crate, kegs) }
}

test('the geometry under test is the kind with faces', () => {
  expect([THREE.REVISION, level().crate.geometry.isGeometry]).toEqual(['113', true])
})

test('rays, bounds and metrics read it, and notice an edit', () => {
  const { scene, crate } = level()
  scene.updateMatrixWorld()
  const eye = new THREE.Vector3(0, 0.5, 0)
  const ahead = () => indexScene(scene).cast(eye, new THREE.Vector3(0, 0, -1))
  expect(ahead()).toMatchObject({ object: crate, distance: 1.5 })
  expect(closestPoint(drawnParts(crate), eye).toArray()).toEqual([0, 0.5, -1.5])
  expect(boundsOf(crate).max.toArray()).toEqual([0.5, 1, -1.5])
  expect(sceneMetrics(scene).triangles).toBe(48)
  for (const vertex of crate.geometry.vertices) vertex.z += 1
  expect(ahead().distance).toBe(0.5)
})

test('the audits work', () => {
  const { scene, room, kegs } = level()
  const before = sceneHash(scene)
  expect(sceneHash(level().scene)).toBe(before)
  expect(findGaps(scene, { from: [[0, 2, 0]] })).toEqual([])
  expect(findFloating(scene, { pieces: (object) => object.isMesh && object !== room })).toEqual([
    { object: kegs, instance: 1, height: 1 },
  ])
  room.geometry.faces.splice(4, 2)
  expect(findGaps(scene, { from: [[0, 2, 0]] })[0].direction.toArray()).toEqual([0, 1, 0])
  expect(sceneHash(scene)).not.toBe(before)
})

test('pictures have its colours, which were not converted on the way in or out', async () => {
  const { scene } = level()
  const { at } = readPng(await picture(scene, new THREE.PerspectiveCamera(60).translateY(0.5), { width: 40 }))
  expect([at(0.5, 0.5), at(0.1, 0.1)]).toEqual([
    [255, 0, 0],
    [0x40, 0x80, 0xc0],
  ])
  const map = mapCamera(scene)
  const { x, y } = map.locate({ x: 0, y: 0, z: -2 })
  expect(readPng(await draw(scene, map, { width: 160 })).at(x, y)).toEqual([expect.toSatisfy((red) => red > 128), 0, 0])
})
