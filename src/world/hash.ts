import type { Object3D } from 'three'
import { OUTLINE_VERSION, sceneOutline } from './outline.ts'
import { digestOfText } from './outline/numbers.ts'

/** Two scenes have the same hash exactly when they have the same outline. */
export function sceneHash(scene: Object3D): string {
  return `v${OUTLINE_VERSION}-${digestOfText(sceneOutline(scene))}`
}
