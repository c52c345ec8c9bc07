import type { Object3D } from 'three'
import { inverseOf } from '../../world/affine.ts'
import { worldPosition } from '../../world/bounds.ts'
import { forEachVisible } from '../../world/drawn.ts'
import type { Run } from '../run.ts'
import { heightOf, noteFollower, ownTest } from './body.ts'
import { gazeOf } from './view.ts'

/** Call before the view turns, and call the result after. What swung round with the camera is then the player's own. */
export function watchFollowers(run: Run): () => void {
  const { scene, camera } = run.view
  const eye = gazeOf(run).origin
  const arm = heightOf(run)
  const near: Object3D[] = []
  forEachVisible(
    scene,
    (object) => {
      if ('isMesh' in object && worldPosition(object).distanceTo(eye) < arm) near.push(object)
    },
    ownTest(run),
  )
  const toCamera = inverseOf(camera.matrixWorld)
  const before = near.map((object) => worldPosition(object))

  return () => {
    if (!toCamera || run.view.camera !== camera) return
    near.forEach((object, i) => {
      const ifCarried = before[i].clone().applyMatrix4(toCamera).applyMatrix4(camera.matrixWorld)
      if (worldPosition(object).distanceTo(ifCarried) < 0.2 * before[i].distanceTo(ifCarried)) noteFollower(run, object)
    })
  }
}
