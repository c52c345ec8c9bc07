import type { Camera, Object3D } from 'three'
import { sceneHash as hash } from '../world/hash.ts'
import { sceneOutline as outline } from '../world/outline.ts'
import { picture as draw } from '../world/picture/index.ts'
import type { PictureOptions } from '../world/picture/index.ts'
import { requireScene } from './arguments.ts'

export { contactSheet } from '../world/picture/contact-sheet.ts'
export { findFloating } from './floating.ts'
export type { Floating } from './floating.ts'
export { findGaps } from './gaps.ts'
export type { Gap } from './gaps.ts'
export { auditMatrix } from './matrix.ts'
export type { Axes, Cell } from './matrix.ts'

/** A PNG, drawn without a GPU. It is for a person to recognise the place, not for comparing pixels. */
export async function picture(scene: Object3D, camera: Camera, options?: PictureOptions): Promise<Uint8Array> {
  requireScene('picture', scene)
  return draw(scene, camera, options)
}

/** Structure, transforms, geometry, instances, materials and lights; no UUID or object id. Its format never changes. */
export function sceneHash(scene: Object3D): string {
  requireScene('sceneHash', scene)
  return hash(scene)
}

/** What `sceneHash` hashes, as lines of text, so that a snapshot's diff names what moved. */
export function sceneOutline(scene: Object3D): string {
  requireScene('sceneOutline', scene)
  return outline(scene)
}
