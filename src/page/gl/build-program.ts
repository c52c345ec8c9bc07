import type { Camera } from 'three'
import type { Drawn, Material, Renderer } from './three.ts'

/** What a material is drawn in. three writes a program's GLSL to suit it. */
export interface Setting {
  /** Null in a shadow pass. */
  scene: Drawn | null
  camera: Camera
  lights: Drawn[]
  /** `keyOfSetting`, once it is needed. */
  key?: number
}

export interface Builder {
  /** Whether three is inside `build`. What it renders meanwhile is an environment map. */
  readonly isBusy: boolean
  /** Has three write and link the program, which calls `onBeforeCompile`. */
  build(object: Drawn, material: Material, setting: Setting): void
}

/** three's own `compile`, shown a scene that holds the lights and the one object. */
export function createBuilder(renderer: Renderer): Builder {
  const compileScene = renderer.compile.bind(renderer)
  let shown: Drawn[] = []
  const traverse = (visit: (object: Drawn) => void) => shown.forEach((object) => visit(object))
  // three keeps a state of the lights for each scene, so this one stands for all.
  const standIn = { isScene: true, traverse, traverseVisible: traverse, addEventListener() {} }
  const withoutScene = { fog: null, environment: null }

  return {
    get isBusy() {
      return shown.length > 0
    },
    build(object, material, { scene, camera, lights }) {
      Object.setPrototypeOf(standIn, scene?.isScene ? scene : withoutScene)
      shown = [...lights, Object.create(object, { material: { value: material } })]
      try {
        compileScene(standIn, camera)
      } finally {
        shown = []
      }
    },
  }
}

const LIGHT_KINDS = ['isDirectionalLight', 'isPointLight', 'isSpotLight', 'isHemisphereLight', 'isRectAreaLight']

/** A number that changes when three would write a material's GLSL anew, because of what is around it. */
function keyOfSetting(renderer: Renderer, { scene, lights }: Setting): number {
  const fog = scene?.fog ? (scene.fog.isFogExp2 ? 2 : 1) : 0
  const toneMapping = renderer.getRenderTarget() ? 0 : renderer.toneMapping
  let key = fog + 4 * Number(Boolean(scene?.environment)) + 8 * toneMapping
  for (const light of lights) {
    const kind = LIGHT_KINDS.findIndex((flag) => light[flag]) + 1
    key = (Math.imul(key, 31) + 2 * kind + Number(light.castShadow)) | 0
  }
  return key
}

/** Which of a material's programs an object is drawn with. */
export function variantOf(renderer: Renderer, object: Drawn, setting: Setting): number {
  setting.key ??= keyOfSetting(renderer, setting)
  const { attributes, morphAttributes } = object.geometry
  const kind =
    (object.isInstancedMesh ? 1 : 0) +
    (object.instanceColor ? 2 : 0) +
    (object.isSkinnedMesh ? 4 : 0) +
    (object.isBatchedMesh ? 8 : 0) +
    (morphAttributes?.position ? 16 : 0) +
    (attributes?.color?.itemSize === 4 ? 32 : 0) +
    (attributes?.tangent ? 64 : 0)
  return setting.key * 128 + kind
}
