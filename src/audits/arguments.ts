import type { Object3D } from 'three'
import { show } from '../text/wording.ts'

export function requireScene(audit: string, scene: Object3D): void {
  if (!scene?.isObject3D) throw new TypeError(`${audit} needs a scene or another Object3D, not ${show(scene)}`)
}
