import type { Camera } from 'three'
import { createTally } from './info.ts'
import { createSurveyor, isIdle, type Draw } from './survey.ts'
import type { Drawn, Material, Renderer } from './three.ts'

export type Render = (scene: Drawn, camera: Camera) => void

const NOTHING = { visible: false, children: [] }

/** Gives a `render` that has the effects of three's own which a game can observe, and draws nothing. */
export function createRender(renderer: Renderer, compile: Compile): Render {
  const survey = createSurveyor()
  let latest: [Drawn, Camera] | undefined
  const tally = createTally(renderer, () => latest && survey(...latest, true))

  function draw(scene: Drawn, camera: Camera, { object, material: own, group }: Draw) {
    const { geometry } = object
    const material = own.allowOverride === false ? own : (scene.overrideMaterial ?? own)
    object.onBeforeRender(renderer as never, scene as never, camera, geometry, material, group as never)
    object.modelViewMatrix.multiplyMatrices(camera.matrixWorldInverse, object.matrixWorld)
    object.normalMatrix.getNormalMatrix(object.modelViewMatrix)
    material.onBeforeRender?.(renderer, scene, camera, geometry, object, group)
    compile(object, material, scene, camera)
    object.onAfterRender(renderer as never, scene as never, camera, geometry, material, group as never)
  }

  return (scene, camera) => {
    const { info } = renderer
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
    for (const eye of ((camera as Drawn).cameras as Camera[] | undefined) ?? [camera]) {
      const counted = tally.wanted
      const found = survey(scene, eye, counted)
      const { draws, casters } = found
      if (casters.length > 0 && renderer.isWebGPURenderer !== true) castShadows(renderer, casters, eye)
      if (draws.length === 0) continue
      for (const skeleton of new Set(draws.map(({ object }) => object.skeleton))) skeleton?.update()
      if (renderer.sortObjects) draws.sort(drawOrder(eye))
      for (const one of draws) draw(scene, eye, one)
      if (counted) tally.add(found)
    }
    if (scene.isScene) hooks.onAfterRender(renderer, scene, camera)
  }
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
function castShadows({ shadowMap }: Renderer, lights: Drawn[], camera: Camera) {
  if (!shadowMap.enabled || (!shadowMap.autoUpdate && !shadowMap.needsUpdate)) return
  if (lights.some(({ shadow }) => shadow?.map === null)) shadowMap.render(lights, NOTHING, camera)
  for (const light of lights) {
    const { shadow } = light
    if (!shadow) continue
    if (shadow.autoUpdate !== false && !light.isPointLight) shadow.updateMatrices(light)
    if (shadow.needsUpdate) shadow.needsUpdate = false
  }
  shadowMap.needsUpdate = false
}

export type Compile = (object: Drawn, material: Material, scene: Drawn, camera: Camera) => void

/**
 * Games keep the shader that `onBeforeCompile` hands them, to set its uniforms on later frames. So a material with that
 * callback goes through three's own `compile`, shown a scene that holds its object alone.
 */
export function createCompile(renderer: Renderer): Compile {
  const compileScene = renderer.compile.bind(renderer)
  const versions = new WeakMap<Material, number>()
  return (object, material, scene, camera) => {
    if (isIdle(material.onBeforeCompile) || versions.get(material) === material.version) return
    const alone = Object.create(object, { material: { value: material } })
    const traverse = { value: (visit: (object: Drawn) => void) => visit(alone) }
    compileScene(Object.create(scene, { traverse, environment: { value: null } }), camera)
    versions.set(material, material.version)
  }
}
