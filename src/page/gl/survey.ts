import type { Camera } from 'three'
import { frustumOf, sphereOf } from './frustum.ts'
import { isDrawable, materialsOf, type Drawn, type Material } from './three.ts'

/** One draw call. */
export interface Draw {
  object: Drawn
  material: Material
  group: { start: number; count: number } | null
  groupOrder: number
}

export interface Survey {
  draws: Draw[]
  /** What three would upload, which it does even for a hidden material. Only when `all` is asked for. */
  geometries: object[]
  /** The lights that cast shadows. */
  casters: Drawn[]
}

const empties = new WeakMap<Function, boolean>()

/** Whether a callback is missing, or is the empty one that three puts in its place. */
export function isIdle(hook: unknown): boolean {
  if (typeof hook !== 'function') return true
  if (!empties.has(hook)) empties.set(hook, /^[\w\s]*\([^)]*\)\s*\{\s*\}$/.test(String(hook)))
  return empties.get(hook)!
}

/**
 * Gives a function that walks a scene as three does before it draws, choosing levels of detail on the way. This runs on
 * every tick, so unless it is asked for `all` it culls and lists only the draws that a game could notice.
 */
export function createSurveyor(): (scene: Drawn, camera: Camera, all: boolean) => Survey {
  // The empty callbacks, once they have been met, so that most objects are passed over on a few comparisons.
  let [idleBefore, idleAfter, idleMaterial, idleCompile]: unknown[] = [null, null, null, null]

  function isPlain(object: Drawn): boolean {
    if (!isIdle(object['onBeforeRender']) || !isIdle(object['onAfterRender'])) return false
    idleBefore = object['onBeforeRender']
    idleAfter = object['onAfterRender']
    for (const material of materialsOf(object)) {
      if (!isIdle(material.onBeforeRender) || !isIdle(material.onBeforeCompile)) return false
      idleMaterial = material.onBeforeRender
      idleCompile = material.onBeforeCompile
    }
    return true
  }

  const hasNoHooks = (object: Drawn): boolean =>
    object.isSkinnedMesh !== true &&
    object['onBeforeRender'] === idleBefore &&
    object['onAfterRender'] === idleAfter &&
    object.material?.onBeforeRender === idleMaterial &&
    object.material?.onBeforeCompile === idleCompile

  const isNoticed = (object: Drawn) => object.isSkinnedMesh === true || !(hasNoHooks(object) || isPlain(object))

  interface Walk extends Survey {
    camera: Camera
    mask: number
    all: boolean
    inFrustum: ((object: Drawn) => boolean) | undefined
  }

  function list(walk: Walk, object: Drawn, groupOrder: number) {
    walk.inFrustum ??= frustumOf(walk.camera)
    if (!walk.inFrustum(object)) return
    if (walk.all) walk.geometries.push(object.geometry)
    const many = Array.isArray(object.material)
    for (const group of many ? (object.geometry.groups ?? [null]) : [null]) {
      const material = many ? object.material[group?.materialIndex ?? 0] : object.material
      if (material?.visible) walk.draws.push({ object, material, group, groupOrder })
    }
  }

  /** Most of a scene: a childless mesh on which a render has no effect, shown or not. */
  function isSettledLeaf(object: Drawn): boolean {
    return (
      object.isMesh === true &&
      object.children.length === 0 &&
      object.boundingSphere !== null &&
      object.geometry?.boundingSphere !== null &&
      hasNoHooks(object)
    )
  }

  function visit(walk: Walk, object: Drawn, groupOrder: number) {
    if (object.visible === false) return
    if ((object.layers.mask & walk.mask) !== 0) {
      if (isDrawable(object)) {
        if (object.frustumCulled) sphereOf(object)
        if (walk.all || isNoticed(object)) list(walk, object, groupOrder)
      } else if (object.isGroup === true) groupOrder = object.renderOrder
      else if (object.isLOD === true && object.autoUpdate === true) object.update(walk.camera)
      else if (object.isLight === true && object.castShadow) walk.casters.push(object)
    }
    const { children } = object
    for (let i = 0; i < children.length; i++) {
      if (walk.all || !isSettledLeaf(children[i])) visit(walk, children[i], groupOrder)
    }
  }

  return (scene, camera, all) => {
    const walk: Walk = {
      draws: [],
      geometries: [],
      casters: [],
      camera,
      mask: camera.layers.mask,
      all,
      inFrustum: undefined,
    }
    visit(walk, scene, 0)
    return walk
  }
}
