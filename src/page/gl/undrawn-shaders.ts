import type { Setting } from './build-program.ts'
import type { Draw, DrawList } from './draw-list.ts'
import { isIdle } from './hooks.ts'
import type { Programs } from './programs.ts'
import { materialIn, materialsOf, type Drawn, type Material } from './three.ts'

/** Beyond this many, the oldest are dropped: they are short-lived things that left the scene unseen. */
const MOST_UNSEEN = 500

const hasCallbacks = (object: Drawn, material: Material) =>
  !isIdle(object['onBeforeRender']) || !isIdle(material.onBeforeRender) || !isIdle(material.onBeforeCompile)

function isShownIn(scene: Drawn, object: Drawn | null): boolean {
  if (!object?.visible) return false
  return object === scene || isShownIn(scene, object.parent)
}

/** Checks the game's GLSL where a render does not draw it: behind the camera, and in shadows. */
export class UndrawnShaders {
  readonly #programs: Programs
  readonly #unseen = new Map<Material, { draw: Draw; setting: Setting }>()

  constructor(programs: Programs) {
    this.#programs = programs
  }

  add({ culled, casters }: DrawList, setting: Setting): void {
    for (const draw of culled) {
      const material = materialIn(setting.scene!, draw.material)
      if (!this.#programs.isCustom(material)) continue
      if (hasCallbacks(draw.object, material)) this.#keep(material, draw, setting)
      else this.#programs.checkAhead(draw.object, material, setting)
    }
    if (casters.length > 0) this.#checkShadows(casters, setting)
  }

  /**
   * The game's callbacks may write a material's GLSL, and calling them before three would could change the run. So what
   * has callbacks and was out of view is drawn only when the run is over.
   */
  drawUnseen(draw: (draw: Draw, setting: Setting) => void): void {
    const unseen = [...this.#unseen.values()]
    this.#unseen.clear()
    for (const one of unseen.filter(({ draw, setting }) => isShownIn(setting.scene!, draw.object))) {
      try {
        draw(one.draw, one.setting)
      } catch {
        // The game did not ask for this draw, and may not be ready for it.
      }
    }
  }

  #keep(material: Material, draw: Draw, setting: Setting) {
    this.#unseen.set(material, { draw, setting })
    if (this.#unseen.size > MOST_UNSEEN) this.#unseen.delete(this.#unseen.keys().next().value!)
  }

  #checkShadows(casters: Drawn[], { camera, lights }: Setting) {
    const setting: Setting = { scene: null, camera, lights }
    const shining = lights.filter((light) => light.castShadow && light.shadow)
    const names = new Set(
      shining.map((light) => (light.isPointLight ? 'customDistanceMaterial' : 'customDepthMaterial')),
    )
    for (const object of casters) {
      const own = materialsOf(object).find((material) => material.visible)
      for (const name of names) {
        const depth = object[name]
        if (own && depth && this.#programs.isCustom(depth)) this.#programs.checkShadow(object, own, depth, setting)
      }
    }
  }
}
