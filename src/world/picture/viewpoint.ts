import type { Camera, Matrix4 } from 'three'
import type { Reading } from '../reading.ts'

/** What a picture needs of a camera. Making a real one would draw a UUID from `Math.random`. */
export interface Viewpoint {
  matrixWorld: Matrix4
  projectionMatrix: Matrix4
  near: number
  far: number
  /** A bit for each layer that is seen. */
  layers: number
  /** A plan: evenly lit, without fog, and with a line wherever the near plane cuts a surface. */
  isMap?: boolean
}

export function viewpointOf(camera: Camera, reading: Reading): Viewpoint {
  const { near = 0.001, far = Infinity, projectionMatrix, layers }: Camera & { near?: number; far?: number } = camera
  return { matrixWorld: reading.worldOf(camera), projectionMatrix, near, far, layers: layers.mask }
}
