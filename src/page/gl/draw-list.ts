import type { Camera } from 'three'
import { frustumOf, sphereOf } from './frustum.ts'
import { isIdle } from './hooks.ts'
import { isDrawable, materialsOf, type Drawn, type Material } from './three.ts'

/** One draw call. */
export interface Draw {
  object: Drawn
  material: Material
  group: { start: number; count: number } | null
  groupOrder: number
}

/** This is made on every tick, so it leaves out all that it can. These ask for more. */
export interface Wanted {
  /** Every draw in view, and not only those that a game could notice. */
  allDraws?: boolean
  /** Any object may be drawn with the game's GLSL, whatever its material. */
  allShaders?: boolean
  /** Every object in view, and not only the new ones. */
  allObjects?: boolean
  shadows?: boolean
}

export interface DrawList {
  /** The draws in view that a game could notice. */
  draws: Draw[]
  /** The other draws in view that may use the game's GLSL. */
  quiet: Draw[]
  /** The draws that may use the game's GLSL, and that the camera would have to turn to see. */
  culled: Draw[]
  /** What three would upload, which it does even for a hidden material. Only with `allDraws`. */
  geometries: object[]
  /** The objects in view that are new. */
  objects: Drawn[]
  /** The objects that cast a shadow with a material of their own. */
  casters: Drawn[]
  lights: Drawn[]
}

interface Walk extends DrawList, Required<Wanted> {
  camera: Camera
  mask: number
  /** Whether no object can be passed over. */
  isFull: boolean
  /** The materials of the ordinary meshes in `quiet`. One such mesh stands for all with its material. */
  met: Set<Material> | undefined
  inFrustum: ((object: Drawn) => boolean) | undefined
}

const hasOwnShadow = (object: Drawn): boolean =>
  object.castShadow && (object.customDepthMaterial !== undefined || object.customDistanceMaterial !== undefined)

const hasShader = ({ material }: Drawn): boolean =>
  Array.isArray(material) ? material.some((one) => one?.isShaderMaterial) : material?.isShaderMaterial === true

/** Whether no render has met its geometry yet, or it lacks what three needs to draw it. */
const isNew = ({ geometry, material, boundingSphere, frustumCulled }: Drawn): boolean =>
  !material ||
  !geometry ||
  (frustumCulled && (boundingSphere === undefined ? geometry.boundingSphere : boundingSphere) === null)

function addDraws(draws: Draw[], object: Drawn, groupOrder: number) {
  const many = Array.isArray(object.material)
  for (const group of many ? (object.geometry.groups ?? [null]) : [null]) {
    const material = many ? object.material[group?.materialIndex ?? 0] : object.material
    if (material?.visible) draws.push({ object, material, group, groupOrder })
  }
}

/** Gives a function that walks a scene as three does before it draws, choosing levels of detail on the way. */
export function createDrawLister(): (scene: Drawn, camera: Camera, wanted: Wanted) => DrawList {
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

  const hasNoHooks = (object: Drawn, material: Material): boolean =>
    object.isSkinnedMesh !== true &&
    object['onBeforeRender'] === idleBefore &&
    object['onAfterRender'] === idleAfter &&
    material.onBeforeRender === idleMaterial &&
    material.onBeforeCompile === idleCompile

  function list(walk: Walk, object: Drawn, groupOrder: number) {
    // Before r95 a sprite had no geometry, and was drawn apart from the rest.
    if (object.isSprite === true && object.geometry === undefined) return
    const isInspected = walk.allObjects || isNew(object)
    if (object.frustumCulled) sphereOf(object)
    if (walk.shadows && hasOwnShadow(object)) walk.casters.push(object)
    const isNoticed = object.isSkinnedMesh === true || !(hasNoHooks(object, object.material ?? {}) || isPlain(object))
    const isOrdinary = object.type === 'Mesh' && !object.isInstancedMesh && !object.isBatchedMesh
    const isMet = isOrdinary && walk.met?.has(object.material)
    const mayHaveGlsl = isNoticed || (!isMet && (walk.allShaders || hasShader(object)))
    if (!mayHaveGlsl && !isInspected && !walk.allDraws) return

    walk.inFrustum ??= frustumOf(walk.camera)
    if (!walk.inFrustum(object)) {
      if (mayHaveGlsl) addDraws(walk.culled, object, groupOrder)
      return
    }
    if (isInspected) walk.objects.push(object)
    if (walk.allDraws) walk.geometries.push(object.geometry)
    if (isNoticed || walk.allDraws) addDraws(walk.draws, object, groupOrder)
    else if (mayHaveGlsl) {
      addDraws(walk.quiet, object, groupOrder)
      if (isOrdinary) (walk.met ??= new Set()).add(object.material)
    }
  }

  /** Most of a scene: a childless mesh on which a render has no effect, shown or not. */
  function isSettledLeaf(walk: Walk, object: Drawn): boolean {
    if (object.isMesh !== true || object.children.length > 0 || object.boundingSphere === null) return false
    const { geometry, material } = object
    if (!geometry || geometry.boundingSphere === null || !material || material.isShaderMaterial === true) return false
    return hasNoHooks(object, material) && !(walk.shadows && hasOwnShadow(object))
  }

  function visit(walk: Walk, object: Drawn, groupOrder: number) {
    if (object.visible === false) return
    if ((object.layers.mask & walk.mask) !== 0) {
      if (isDrawable(object)) list(walk, object, groupOrder)
      else if (object.isGroup === true) groupOrder = object.renderOrder
      else if (object.isLOD === true && object.autoUpdate === true) object.update(walk.camera)
      else if (object.isLight === true) walk.lights.push(object)
    }
    const { children } = object
    for (let i = 0; i < children.length; i++) {
      if (walk.isFull || !isSettledLeaf(walk, children[i])) visit(walk, children[i], groupOrder)
    }
  }

  return (scene, camera, { allDraws = false, allShaders = false, allObjects = false, shadows = false }) => {
    const walk: Walk = {
      draws: [],
      quiet: [],
      culled: [],
      objects: [],
      geometries: [],
      casters: [],
      lights: [],
      camera,
      mask: camera.layers.mask,
      allDraws,
      allShaders,
      allObjects,
      shadows,
      isFull: allDraws || allShaders || allObjects,
      met: undefined,
      inFrustum: undefined,
    }
    visit(walk, scene, 0)
    return walk
  }
}
