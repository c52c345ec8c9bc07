import type { Camera } from 'three'
import type { Tab } from '../tab.ts'
import type { Setting } from './build-program.ts'
import { createDrawLister, type Draw } from './draw-list.ts'
import { createTally } from './info.ts'
import type { Programs } from './programs.ts'
import type { Resources } from './resources.ts'
import { describeDraw, materialIn, type Drawn, type Renderer } from './three.ts'
import { UndrawnShaders } from './undrawn-shaders.ts'
import { Uploads } from './uploads.ts'

export type Render = (scene: Drawn, camera: Camera) => void

export interface Rendering {
  render: Render
  /** Checks the shaders that were out of view and have callbacks. It calls those, so the run must be over. */
  checkUnseen: () => void
}

const NOTHING = { visible: false, children: [] }

/**
 * Gives a `render` that has the effects of three's own which a game can observe, throws where it does, and draws
 * nothing. A `WebGPURenderer` has no `programs`.
 */
export function createRendering(renderer: Renderer, tab: Tab, resources: Resources, programs?: Programs): Rendering {
  const listDraws = createDrawLister()
  let latest: [Drawn, Camera] | undefined
  const newTally = () => createTally(renderer, () => latest && listDraws(...latest, { allDraws: true }))
  let tally = newTally()
  let tallied = renderer.info
  const webGl = programs && { programs, uploads: new Uploads(renderer, tab), undrawn: new UndrawnShaders(programs) }

  function useProgram({ object, material: own }: Draw, setting: Setting) {
    const material = materialIn(setting.scene!, own)
    if (programs?.isCustom(material)) programs.use(object, material, setting)
  }

  function draw(one: Draw, setting: Setting) {
    const { object, group } = one
    const { scene, camera } = setting
    const { geometry } = object
    const material = materialIn(scene!, one.material)
    object.onBeforeRender(renderer as never, scene as never, camera, geometry, material as never, group as never)
    object.modelViewMatrix.multiplyMatrices(camera.matrixWorldInverse, object.matrixWorld)
    object.normalMatrix.getNormalMatrix(object.modelViewMatrix)
    material.onBeforeRender?.(renderer, scene, camera, geometry, object, group)
    useProgram(one, setting)
    object.onAfterRender(renderer as never, scene as never, camera, geometry, material as never, group as never)
  }

  function checkTargets(lights: Drawn[]) {
    const lost = lights.find((light) => (light.isDirectionalLight || light.isSpotLight) && !light.target?.matrixWorld)
    if (lost)
      throw new tab.window.TypeError(`three cannot aim ${describeDraw(lost)}: its \`target\` is not an Object3D.`)
  }

  function drawScene(scene: Drawn, camera: Camera) {
    const { shadowMap } = renderer
    const allDraws = tally.wanted
    const shadows = webGl !== undefined && shadowMap.enabled && (shadowMap.autoUpdate || shadowMap.needsUpdate)
    const allObjects = webGl?.uploads.isDue(scene)
    const list = listDraws(scene, camera, { allDraws, allObjects, shadows, allShaders: programs?.areAllCustom(scene) })
    const { draws, lights } = list
    const setting: Setting = { scene, camera, lights }
    webGl?.uploads.inspect(scene, list.objects)
    resources.note(list.objects)
    checkTargets(lights)
    if (shadows) castShadows(renderer, lights, camera)
    if (draws.length > 0) {
      for (const skeleton of new Set(draws.map(({ object }) => object.skeleton))) skeleton?.update()
      if (renderer.sortObjects) draws.sort(drawOrder(camera))
      for (const one of draws) draw(one, setting)
      if (allDraws) tally.add(list)
    }
    for (const one of list.quiet) useProgram(one, setting)
    webGl?.undrawn.add(list, setting)
  }

  function render(scene: Drawn, camera: Camera) {
    const { info } = renderer
    // three makes another when its context is restored.
    if (info !== tallied) [tally, tallied] = [newTally(), info]
    const target = renderer.getRenderTarget()
    // The flag was `autoUpdate` until r144, and a camera had none.
    if (('matrixWorldAutoUpdate' in scene ? scene.matrixWorldAutoUpdate : scene['autoUpdate']) === true) {
      scene.updateMatrixWorld()
    }
    if (camera.parent === null && camera.matrixWorldAutoUpdate !== false) camera.updateMatrixWorld()
    const hooks: Record<string, any> = scene
    if (scene.isScene) hooks.onBeforeRender(renderer, scene, camera, target)

    latest = [scene, camera]
    if (renderer.isWebGPURenderer) {
      info.calls++
      info.render.calls++
      info.render.frameCalls++
    } else {
      const frame = info.render.frame + 1
      if (info.autoReset && tally.wanted) info.reset()
      info.render.frame = frame
    }
    for (const eye of ((camera as Drawn).cameras as Camera[] | undefined) ?? [camera]) drawScene(scene, eye)
    if (scene.isScene) hooks.onAfterRender(renderer, scene, camera)
  }

  return { render, checkUnseen: () => webGl?.undrawn.drawUnseen(draw) }
}

/** Opaque things from front to back, then transparent ones from back to front, unless `renderOrder` says otherwise. */
function drawOrder(camera: Camera) {
  const view = camera.matrixWorldInverse.elements
  const depthOf = ({ matrixWorld: { elements: m } }: Drawn) => -(view[2] * m[12] + view[6] * m[13] + view[10] * m[14])
  return (a: Draw, b: Draw) =>
    Number(a.material.transparent) - Number(b.material.transparent) ||
    a.groupOrder - b.groupOrder ||
    a.object.renderOrder - b.object.renderOrder ||
    (a.material.transparent ? depthOf(b.object) - depthOf(a.object) : a.material.id - b.material.id) ||
    depthOf(a.object) - depthOf(b.object)
}

/** A light gets its `shadow.map` from three's own shadow pass, run over nothing. From then on only its camera moves. */
function castShadows(renderer: Renderer, allLights: Drawn[], camera: Camera) {
  const { shadowMap } = renderer
  const lights = allLights.filter((light) => light.castShadow)
  if (lights.length === 0) return
  if (lights.some(({ shadow }) => shadow?.map === null)) {
    const target = renderer.getRenderTarget()
    shadowMap.render(lights, NOTHING, camera)
    // Old versions leave the shadow map as the target.
    if (renderer.getRenderTarget() !== target) renderer.setRenderTarget(target)
  }
  for (const light of lights) {
    const { shadow } = light
    if (!shadow) continue
    if (shadow.autoUpdate !== false && !light.isPointLight) shadow.updateMatrices?.(light)
    if (shadow.needsUpdate) shadow.needsUpdate = false
  }
  shadowMap.needsUpdate = false
}
