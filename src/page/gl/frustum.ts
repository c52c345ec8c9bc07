import type { Camera } from 'three'
import type { Drawn } from './three.ts'

/** The sphere by which three culls an object. Working it out is a side effect that later raycasts rely on. */
export function sphereOf(object: Drawn): { center: { x: number; y: number; z: number }; radius: number } {
  if (object.isSprite) return SPRITE
  const owner = object.boundingSphere === undefined ? object.geometry : object
  if (owner.boundingSphere === null) owner.computeBoundingSphere()
  return owner.boundingSphere
}

const SPRITE = { center: { x: 0, y: 0, z: 0 }, radius: Math.SQRT1_2 }
const placed = { x: 0, y: 0, z: 0, radius: 0 }

/** An object's sphere in the world. The result is overwritten by the next call. */
export function worldSphereOf(object: Drawn): Readonly<typeof placed> {
  const { center, radius } = sphereOf(object)
  const m = object.matrixWorld.elements
  placed.x = m[0] * center.x + m[4] * center.y + m[8] * center.z + m[12]
  placed.y = m[1] * center.x + m[5] * center.y + m[9] * center.z + m[13]
  placed.z = m[2] * center.x + m[6] * center.y + m[10] * center.z + m[14]
  const [x, y, z] = [lengthSquared(m, 0), lengthSquared(m, 4), lengthSquared(m, 8)]
  placed.radius = radius * Math.sqrt(Math.max(x, y, z))
  return placed
}

const lengthSquared = (m: number[], at: number) => m[at] * m[at] + m[at + 1] * m[at + 1] + m[at + 2] * m[at + 2]

/** Gives the test by which three leaves out what a camera cannot see. */
export function frustumOf(camera: Camera): (object: Drawn) => boolean {
  const m = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse).elements
  const planes: number[] = []
  for (let side = 0; side < 6; side++) {
    const [row, sign] = [side >> 1, side & 1 ? 1 : -1]
    const [x, y, z] = [m[3] + sign * m[row], m[7] + sign * m[row + 4], m[11] + sign * m[row + 8]]
    const length = Math.sqrt(x * x + y * y + z * z)
    planes.push(x / length, y / length, z / length, (m[15] + sign * m[row + 12]) / length)
  }
  return (object) => {
    if (!object.frustumCulled) return true
    const { x, y, z, radius } = worldSphereOf(object)
    for (let i = 0; i < planes.length; i += 4) {
      if (planes[i] * x + planes[i + 1] * y + planes[i + 2] * z + planes[i + 3] < -radius) return false
    }
    return true
  }
}
