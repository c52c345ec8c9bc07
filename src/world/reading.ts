import { Matrix4 } from 'three'
import type { Object3D, Scene } from 'three'

/** Where objects are taken to be. What is derived from geometry is cached for as long as its reading lives. */
export interface Reading {
  worldOf(object: Object3D): Matrix4
}

/** The scene as the last render left it, which is what the player sees. */
export const asRendered: Reading = { worldOf: (object) => object.matrixWorld }

/**
 * The scene as the next render would draw it, worked out on the side. Good until the scene changes. It shares no cache,
 * since a scene that is never rendered has no reason to flag its edits with `needsUpdate`.
 */
export function asItStands(): Reading {
  const known = new Map<Object3D, Matrix4>()

  function worldOf(object: Object3D): Matrix4 {
    let world = known.get(object)
    if (!world) known.set(object, (world = place(object)))
    return world
  }

  function place(object: Object3D): Matrix4 {
    if (keepsWorldMatrix(object)) return object.matrixWorld
    const local = localMatrix(object)
    return object.parent ? local.premultiply(worldOf(object.parent)) : local
  }

  return { worldOf }
}

/** Whether a render leaves `matrixWorld` as the game wrote it. */
export function keepsWorldMatrix(object: Object3D): boolean {
  if (object.matrixWorldAutoUpdate === false) return true
  let root = object
  let due = root.matrixAutoUpdate || root.matrixWorldNeedsUpdate
  while (root.parent) {
    root = root.parent
    due ||= root.matrixAutoUpdate || root.matrixWorldNeedsUpdate
  }
  // `autoUpdate` is the scene's flag before r144.
  const scene = root as Scene & { autoUpdate?: boolean }
  return !due || (scene.isScene === true && (scene.matrixWorldAutoUpdate ?? scene.autoUpdate) === false)
}

/** A new matrix that holds what `updateMatrix` would write, if a render would call it. */
export function localMatrix(object: Object3D): Matrix4 {
  const matrix = new Matrix4().copy(object.matrix)
  if (!object.matrixAutoUpdate) return matrix
  // The object's own method on a stand-in, so that each version's rules (such as `pivot`) apply. The stand-in does
  // not inherit from the object: V8 would give each such prototype a shape of its own, and the game would crawl.
  const standIn = new Proxy({ matrix }, { get: (own, key) => Reflect.get(Object.hasOwn(own, key) ? own : object, key) })
  object.updateMatrix.call(standIn)
  return matrix
}

/** A cache that each reading has to itself, and that keeps neither the reading nor the key alive. */
export function cachePerReading<Value>(): (reading: Reading) => WeakMap<object, Value> {
  const caches = new WeakMap<Reading, WeakMap<object, Value>>()
  return (reading) => {
    let cache = caches.get(reading)
    if (!cache) caches.set(reading, (cache = new WeakMap()))
    return cache
  }
}
