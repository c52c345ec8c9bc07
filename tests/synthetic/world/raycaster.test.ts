import fc from 'fast-check'
import * as THREE from 'three'
import { expect, test } from 'vitest'
import { indexScene } from '../../../src/world/rays.ts'
import { asItStands } from '../../../src/world/reading.ts'

// Evenly spread, and never round: on an exact edge either answer is right.
const between = (min, max) =>
  fc.noBias(fc.integer({ min: 1, max: 999_982 })).map((n) => min + ((max - min) * n) / 999_983)
const triple = (number) => fc.tuple(number, number, number)
const placement = fc.record({ at: triple(between(-2, 2)), turn: triple(between(-3, 3)), size: triple(between(0.5, 2)) })

const piece = fc.record({
  kind: fc.constantFrom('plain', 'grouped', 'ranged', 'instanced', 'batched', 'morphed', 'skinned'),
  shape: fc.nat(3),
  side: fc.constantFrom(THREE.FrontSide, THREE.BackSide, THREE.DoubleSide),
  mirrored: fc.boolean(),
  nested: fc.boolean(),
  placement,
  copies: fc.array(placement, { minLength: 2, maxLength: 5 }),
})
const ray = fc.record({ from: triple(between(-6, 6)), through: triple(between(-2, 2)), far: between(2, 30) })

const shapes = [
  () => new THREE.BoxGeometry(2, 1, 1.5),
  () => new THREE.SphereGeometry(1, 9, 6),
  () => new THREE.PlaneGeometry(3, 2, 3, 3),
  () => new THREE.TorusGeometry(1, 0.4, 5, 9),
]

function place(object, { at, turn, size }) {
  object.position.set(...at)
  object.rotation.set(...turn)
  object.scale.set(...size)
  object.updateMatrix()
  return object
}
const matrixOf = (copy) => place(new THREE.Object3D(), copy).matrix

const makers = {
  plain: (geometry, material) => new THREE.Mesh(geometry, material),
  grouped(geometry, material) {
    geometry.clearGroups()
    geometry.addGroup(0, 12, 1)
    geometry.addGroup(18, geometry.index.count - 18, 0)
    return new THREE.Mesh(geometry, [material, new THREE.MeshBasicMaterial({ side: THREE.BackSide })])
  },
  ranged(geometry, material) {
    const soup = geometry.toNonIndexed()
    soup.setDrawRange(6, 24)
    return new THREE.Mesh(soup, material)
  },
  instanced(geometry, material, copies) {
    const mesh = new THREE.InstancedMesh(geometry, material, copies.length)
    copies.forEach((copy, i) => mesh.setMatrixAt(i, matrixOf(copy)))
    mesh.count--
    return mesh
  },
  batched(geometry, material, copies) {
    const mesh = new THREE.BatchedMesh(copies.length, 500, 2000, material)
    const ids = [mesh.addGeometry(geometry), mesh.addGeometry(shapes[0]())]
    copies.forEach((copy, i) => mesh.setMatrixAt(mesh.addInstance(ids[i % 2]), matrixOf(copy)))
    if (copies.length > 2) mesh.setVisibleAt(2, false)
    if (copies.length > 3) mesh.deleteInstance(0)
    return mesh
  },
  morphed(geometry, material, copies) {
    geometry.morphAttributes.position = [geometry.attributes.position.clone().applyMatrix4(matrixOf(copies[0]))]
    const mesh = new THREE.Mesh(geometry, material)
    mesh.morphTargetInfluences[0] = 0.3
    return mesh
  },
  skinned(geometry, material, copies) {
    const { position } = geometry.attributes
    const vertices = Array.from({ length: position.count }, (_, i) => (position.getY(i) > 0 ? 0.75 : 0.25))
    geometry.setAttribute(
      'skinIndex',
      new THREE.Uint16BufferAttribute(
        vertices.flatMap(() => [0, 1, 0, 0]),
        4,
      ),
    )
    geometry.setAttribute(
      'skinWeight',
      new THREE.Float32BufferAttribute(
        vertices.flatMap((w) => [1 - w, w, 0, 0]),
        4,
      ),
    )
    const bones = [new THREE.Bone(), new THREE.Bone()]
    const mesh = new THREE.SkinnedMesh(geometry, material).add(bones[0].add(bones[1]))
    mesh.bind(new THREE.Skeleton(bones))
    place(bones[1], copies[0])
    return mesh
  },
}

function sceneOf(pieces) {
  const scene = new THREE.Scene()
  let last = scene
  for (const { kind, shape, side, mirrored, nested, placement, copies } of pieces) {
    const mesh = place(makers[kind](shapes[shape](), new THREE.MeshBasicMaterial({ side }), copies), placement)
    if (mirrored) mesh.scale.x *= -1
    mesh.name = kind
    ;(nested ? last : scene).add(mesh)
    last = mesh
  }
  return scene
}

/** Raycaster first tries a bounding sphere, which comes out too small under a sheared matrix. */
function widenSpheres(mesh) {
  if (!mesh.isMesh) return
  const everything = new THREE.Sphere(new THREE.Vector3(), 1000)
  mesh.boundingSphere = mesh.geometry.boundingSphere = everything
  if (mesh.isBatchedMesh) mesh.getBoundingSphereAt = (_, target) => target.copy(everything)
}

test("rays agree with three's Raycaster on random scenes", () => {
  const met = new Map()
  const property = fc.property(
    fc.array(piece, { minLength: 1, maxLength: 6 }),
    fc.array(ray, { minLength: 25, maxLength: 25 }),
    (pieces, rays) => {
      const scene = sceneOf(pieces)
      const lines = rays.map(({ from, through, far }) => {
        const origin = new THREE.Vector3(...from)
        return { origin, direction: new THREE.Vector3(...through).sub(origin).normalize(), far }
      })
      const castAll = (index) => lines.map(({ origin, direction, far }) => index.cast(origin, direction, { far }))
      const beforeRender = castAll(indexScene(scene, { reading: asItStands() }))
      scene.updateMatrixWorld()
      const afterRender = castAll(indexScene(scene))
      scene.traverse(widenSpheres)

      lines.forEach(({ origin, direction, far }, i) => {
        const [expected] = new THREE.Raycaster(origin, direction, 0, far).intersectObject(scene)
        const outcome = expected?.object.name ?? 'nothing'
        met.set(outcome, (met.get(outcome) ?? 0) + 1)
        for (const hit of [beforeRender[i], afterRender[i]]) {
          expect(
            hit?.object.id,
            `${hit?.object.name} at ${hit?.distance}, not ${outcome} at ${expected?.distance}`,
          ).toBe(expected?.object.id)
          if (!hit) continue
          expect(hit.instance).toBe(expected.instanceId ?? expected.batchId)
          expect(hit.point.distanceTo(expected.point)).toBeLessThan(1e-5)
          expect(hit.distance).toBeCloseTo(expected.distance, 4)
          expect(hit.normal.dot(direction)).toBeLessThan(0)
          expect(hit.culled).toBe(false)
        }
      })
    },
  )
  fc.assert(property, { seed: 6, numRuns: 200, endOnFailure: true })
  for (const outcome of [...Object.keys(makers), 'nothing']) expect(met.get(outcome), outcome).toBeGreaterThan(50)
})
