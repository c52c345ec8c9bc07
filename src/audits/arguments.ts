import { inspect } from 'node:util'
import type { Object3D } from 'three'

export function requireScene(audit: string, scene: Object3D): void {
  if (!scene?.isObject3D) throw new TypeError(`${audit} needs a scene or another Object3D, not ${shown(scene)}`)
}

/** A bad argument, briefly, for an error message. */
export function shown(value: unknown): string {
  return inspect(value, { depth: 0, breakLength: Infinity, maxArrayLength: 6 }).slice(0, 120)
}
