import fc from 'fast-check'
import * as THREE from 'three'
import { expect, test } from 'vitest'
import { Outline } from '../../../src/actions/walk/outline.ts'

test('the nearest point of a dense ring, from above, is on its rim, in its hole, or the point itself', () => {
  const object = new THREE.Mesh(new THREE.TorusGeometry(3, 1, 16, 200).rotateX(Math.PI / 2))
  object.position.set(10, 2, -5)
  object.updateMatrixWorld()
  const outline = new Outline({ object, position: object.position, present: true })
  const along = fc.double({ min: -8, max: 8, noNaN: true })
  const isExact = fc.property(along, along, (x, z) => {
    const from = new THREE.Vector3(10 + x, 0, z - 5)
    const expected = Math.max(0, Math.abs(Math.hypot(x, z) - 3) - 1)
    expect(outline.nearest(from).distanceTo(from)).toBeCloseTo(expected, 2)
  })
  fc.assert(isExact, { seed: 1, numRuns: 200 })
})
