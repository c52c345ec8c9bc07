import * as THREE from 'three'
import { describe, expect, test } from 'vitest'
import { boundsOf, closestPoint, worldPosition } from '../../../src/world/bounds.ts'
import { drawnParts, forEachTriangle, isDrawn } from '../../../src/world/drawn.ts'
import { sceneMetrics } from '../../../src/world/metrics.ts'
import { sceneOutline } from '../../../src/world/outline.ts'
import { indexScene } from '../../../src/world/rays.ts'
import { batchAt, box, instancesAt, pane, sceneOf, skinned } from './scenes.ts'

const vector = (x, y, z) => new THREE.Vector3(x, y, z)
const corners = ({ min, max }) => [min, max].map((corner) => corner.toArray().map((value) => +value.toFixed(3) + 0))

function rendered(...objects) {
  const scene = sceneOf(...objects)
  scene.updateMatrixWorld()
  return scene
}

const inwards = (scene, x = 0.1, options = {}) => indexScene(scene).cast(vector(x, 0.2, 5), vector(0, 0, -3), options)

function normalsOf(object) {
  const normals = []
  for (const part of drawnParts(rendered(object))) {
    forEachTriangle(part, (a, b, c) => normals.push(THREE.Triangle.getNormal(a, b, c, vector()).z))
  }
  return normals
}

describe('parts', () => {
  test.each([
    ['an invisible mesh', (mesh) => (mesh.visible = false)],
    ['an invisible parent', (mesh) => (mesh.parent.visible = false)],
    ['an invisible material', (mesh) => (mesh.material.visible = false)],
    ['a clear material', (mesh) => Object.assign(mesh.material, { transparent: true, opacity: 0 })],
    ['a material that writes no colour', (mesh) => (mesh.material.colorWrite = false)],
  ])('%s is not drawn', (_, hide) => {
    const mesh = box('wall')
    const scene = rendered(new THREE.Group().add(mesh))
    expect([isDrawn(mesh), drawnParts(scene).length, inwards(scene).object]).toEqual([true, 1, mesh])
    hide(mesh)
    expect([isDrawn(mesh), drawnParts(scene).length, inwards(scene)]).toEqual([false, 0, undefined])
    expect(boundsOf(scene).isEmpty()).toBe(true)
  })

  test('unused instances are left out', () => {
    const mesh = instancesAt(box('coin'), [
      [0, 0, 0],
      [2, 0, 0],
      [4, 0, 0],
      [6, 0, 0],
      [8, 0, 0],
    ])
    mesh.setMatrixAt(0, new THREE.Matrix4().makeScale(0, 0, 0))
    mesh.instanceMatrix.array.fill(0, 16, 32)
    mesh.instanceMatrix.array[44] = NaN
    mesh.count = 4
    expect(drawnParts(rendered(mesh)).map((part) => part.instance)).toEqual([3])
    expect(corners(boundsOf(mesh))).toEqual([
      [5.5, -0.5, -0.5],
      [6.5, 0.5, 0.5],
    ])
    expect(boundsOf(mesh, 0).isEmpty()).toBe(true)
  })

  test("a group's own field named material is not one", () => {
    const group = Object.assign(new THREE.Group(), { material: 'oak', geometry: 'round' }).add(box('top'))
    expect([isDrawn(group), drawnParts(rendered(group)).length]).toEqual([true, 1])
    expect(sceneOutline(group)).toContain('\nGroup\n')
  })

  test('skip prunes a subtree', () => {
    const scene = rendered(box('gun').add(box('sight')), box('wall'))
    expect(drawnParts(scene, ({ name }) => name === 'gun').map(({ object }) => object.name)).toEqual(['wall'])
  })

  test('a LOD that was never rendered counts once', () => {
    const lod = new THREE.LOD().addLevel(box('fine'), 0).addLevel(box('coarse'), 10)
    expect(drawnParts(rendered(lod)).map(({ object }) => object.name)).toEqual(['fine'])
  })
})

describe('triangles are wound towards the side that is drawn', () => {
  test('front and back', () => {
    expect(normalsOf(pane())).toEqual([1, 1])
    expect(normalsOf(pane(2, [0, 0, 0], { side: THREE.BackSide }))).toEqual([-1, -1])
  })

  test('a mirrored mesh keeps its outside, and a mirrored instance is inside out', () => {
    const mesh = pane()
    mesh.scale.x = -1
    expect(normalsOf(mesh)).toEqual([1, 1])

    const instanced = instancesAt(pane(), [[0, 0, 0]])
    instanced.setMatrixAt(0, new THREE.Matrix4().makeScale(-1, 1, 1))
    expect(normalsOf(instanced)).toEqual([-1, -1])
    expect(inwards(rendered(instanced))).toBeUndefined()
  })
})

describe('bounds', () => {
  const triangle = (position) => rendered(new THREE.Mesh(new THREE.BufferGeometry().setAttribute('position', position)))

  test('of quantised, interleaved and half-float positions', () => {
    const data = new THREE.InterleavedBuffer(new Int16Array([9, 0, 0, 0, 9, 32767, 0, 0, 9, 0, -32768, 0]), 4)
    const halves = [0, 0, 0, 1, 0, 0, 0, -1, 0].map((value) => THREE.DataUtils.toHalfFloat(value))
    for (const position of [
      new THREE.InterleavedBufferAttribute(data, 3, 1, true),
      Object.assign(new THREE.Uint16BufferAttribute(halves, 3), { isFloat16BufferAttribute: true }),
    ]) {
      expect(corners(boundsOf(triangle(position)))).toEqual([
        [0, -1, 0],
        [1, 0, 0],
      ])
    }
  })

  test('hold only the draw range', () => {
    const mesh = box('block', [2, 2, 2])
    mesh.geometry.setDrawRange(0, 6)
    expect(corners(boundsOf(rendered(mesh)))).toEqual([
      [1, -1, -1],
      [1, 1, 1],
    ])
  })

  test('follow bones, and count sprites', () => {
    const mesh = skinned(box('ghost'))
    mesh.children[0].position.y = 3
    expect(corners(boundsOf(rendered(mesh)))).toEqual([
      [-0.5, 2.5, -0.5],
      [0.5, 3.5, 0.5],
    ])
    const sprite = new THREE.Sprite().translateX(4)
    sprite.scale.set(2, 4, 1)
    expect(corners(boundsOf(rendered(sprite)))).toEqual([
      [3, -2, -1],
      [5, 2, 1],
    ])
  })

  test('are where the last render put them', () => {
    const mesh = batchAt(box('rock'), [
      [0, 0, 0],
      [2, 0, 0],
    ]).translateY(1)
    rendered(mesh)
    mesh.position.y = 50
    expect(worldPosition(mesh, 1).toArray()).toEqual([2, 1, 0])
    expect(corners(boundsOf(mesh, 1))).toEqual([
      [1.5, 0.5, -0.5],
      [2.5, 1.5, 0.5],
    ])
  })

  test('the closest point is on a surface, not on a box around it', () => {
    const diamond = box('diamond', [2, 2, 2]).rotateY(Math.PI / 4)
    const closest = closestPoint(drawnParts(rendered(box('far', [1, 1, 1], [9, 0, 9]), diamond)), vector(2, 0, 2))
    expect(closest.distanceTo(vector(Math.SQRT1_2, 0, Math.SQRT1_2))).toBeLessThan(1e-6)
  })
})

describe('rays', () => {
  test('take options', () => {
    const [behind, turned] = [pane(), pane(2, [0, 0, 1]).rotateY(Math.PI)]
    const scene = rendered(behind, turned)
    expect(inwards(scene)).toMatchObject({ object: behind, distance: 5, culled: false })
    expect(inwards(scene, 0, { bothSides: true })).toMatchObject({ object: turned, culled: true })
    expect(inwards(scene, 0, { far: 4.9 })).toBeUndefined()
    expect(inwards(scene, 0, { skip: (part) => part.object === behind })).toBeUndefined()
  })

  test('meet a plane whose matrix has no inverse', () => {
    for (const mesh of [pane(), instancesAt(pane(), [[0, 0, 0]])]) {
      mesh.scale.set(3, 3, 0)
      expect(inwards(rendered(mesh), 2.5).distance).toBeCloseTo(5)
    }
  })

  test('do not slip between tiles, nor between their triangles', () => {
    const places = Array.from({ length: 400 }, (_, i) => [(i % 20) * 0.3, Math.floor(i / 20) * 0.3, 0])
    const index = indexScene(rendered(instancesAt(pane(0.3), places)))
    for (const [x, y] of places.slice(0, 380).filter((_, i) => i % 20 < 19)) {
      for (const shift of [0, 0.15]) expect(index.cast(vector(x + shift, y + shift, 1), vector(0, 0, -1))).toBeDefined()
    }
  })

  test('see what changed since the last index', () => {
    const [mesh, crowd, batch] = [pane(), instancesAt(pane(), [[10, 0, 0]]), batchAt(pane(), [[20, 0, 0]])]
    const scene = rendered(mesh, crowd, batch)
    const distances = () => [0, 10, 20].map((x) => inwards(scene, x)?.distance)
    expect(distances()).toEqual([5, 5, 5])
    mesh.geometry.translate(0, 0, 1)
    crowd.setMatrixAt(0, new THREE.Matrix4().makeTranslation(10, 0, 2))
    batch.setVisibleAt(0, false)
    expect(distances()).toEqual([4, 3, undefined])
    crowd.count = 0
    batch.setVisibleAt(0, true)
    mesh.geometry.setDrawRange(0, 0)
    expect(distances()).toEqual([undefined, undefined, 5])
  })

  test('pass over vertices that are not numbers, and survive many in one place', () => {
    const broken = box('broken', [1, 1, 1], [0, 0, 2])
    broken.geometry.attributes.position.array.fill(NaN)
    const heap = instancesAt(
      pane(),
      Array.from({ length: 20_000 }, () => [0, 0, 0]),
    )
    expect(inwards(rendered(broken, heap)).object).toBe(heap)
  })
})

test('metrics count what is visible', () => {
  const hidden = new THREE.Group().add(box('spare'), new THREE.PointLight())
  hidden.visible = false
  const crowd = instancesAt(box('crowd'), [
    [0, 0, 0],
    [1, 0, 0],
    [2, 0, 0],
  ])
  crowd.count = 2
  const scene = sceneOf(
    pane(),
    crowd,
    batchAt(pane(), [
      [0, 0, 0],
      [1, 0, 0],
    ]),
    hidden,
    new THREE.AmbientLight(),
    box('hit box', undefined, undefined, { visible: false }),
  )
  expect(sceneMetrics(scene)).toEqual({ objects: 5, meshes: 3, triangles: 2 + 24 + 4, lights: 1 })
})
