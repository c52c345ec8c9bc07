import type { Camera } from 'three'
import { replaceRenderScene } from '../../three/private.ts'
import type { Tab } from '../tab.ts'
import type { Chunks } from './chunks.ts'
import { gameContexts } from './context.ts'
import { watchEffects } from './effects.ts'
import { isIdle } from './hooks.ts'
import { flagScene, followTargetArgument } from './old-three.ts'
import { Programs } from './programs.ts'
import { replaceReadBacks } from './read-back.ts'
import { createRendering, type Render } from './render.ts'
import type { Resources } from './resources.ts'
import { isDrawable, materialsOf, type Drawn, type Renderer } from './three.ts'

/** Runs one render, of which it takes note. */
export type Watch = (renderer: Renderer, scene: Drawn, camera: Camera, render: Render) => void

/** The work of `renderer.compile`, which a game notices only by `onBeforeCompile`. GLSL is checked when it is drawn. */
function compileAhead(programs: Programs, root: Drawn, camera: Camera, scene: Drawn): Set<object> {
  flagScene(scene)
  const lights: Drawn[] = []
  for (const holder of new Set([scene, root])) {
    holder.traverseVisible((object: Drawn) => {
      if (object.isLight && object.layers.test(camera.layers)) lights.push(object)
    })
  }
  const materials = new Set<object>()
  root.traverse((object) => {
    for (const material of isDrawable(object) ? materialsOf(object) : []) {
      if (!isIdle(material.onBeforeCompile)) programs.build(object, material, { scene, camera, lights })
      materials.add(material)
    }
  })
  return materials
}

/** Gives the function that checks, once the run is over, the shaders that no render drew. */
export function adoptWebGlRenderer(
  renderer: Renderer,
  tab: Tab,
  watch: Watch,
  resources: Resources,
  chunks: Chunks,
): () => void {
  const context = renderer.getContext()
  gameContexts.add(context)
  const programs = new Programs(renderer, tab, chunks)
  const rendering = createRendering(renderer, tab, resources, programs)
  const complain = renderer.render.bind(renderer)
  renderer.render = (scene: Drawn, camera: Camera, target?: object) => {
    if (!camera?.isCamera) return complain(scene, camera)
    // With its context lost, three returns before it has even updated the scene's matrices.
    if (programs.isBuilding || context.isContextLost()) return
    flagScene(scene)
    followTargetArgument(renderer, target)
    watch(renderer, scene, camera, rendering.render)
  }
  renderer.renderBufferDirect = () => {}
  renderer.compile = (root: Drawn, camera: Camera, scene?: Drawn) =>
    programs.isBuilding ? new Set() : compileAhead(programs, root, camera, scene ?? root)
  if ('compileAsync' in renderer) {
    renderer.compileAsync = async (root: Drawn, camera: Camera, scene?: Drawn) => {
      renderer.compile(root, camera, scene)
      return root
    }
  }
  replaceReadBacks(renderer, tab)
  const checkEffects = watchEffects(renderer)
  return () => {
    rendering.checkUnseen()
    checkEffects()
  }
}

/** With no `navigator.gpu` it takes its WebGL 2 backend. */
export function adoptWebGpuRenderer(renderer: Renderer, tab: Tab, watch: Watch, resources: Resources): void {
  const { render } = createRendering(renderer, tab, resources)
  // Only three's node builder can tell which scenes the `pass()` nodes of a post-processing quad will render.
  replaceRenderScene(renderer, (renderReally) => (scene: Drawn, camera: Camera, ...rest) => {
    let context: unknown
    watch(renderer, scene, camera, scene.isQuadMesh ? () => (context = renderReally(scene, camera, ...rest)) : render)
    return context
  })
  renderer.compileAsync = async () => {
    await renderer.init()
  }
  replaceReadBacks(renderer, tab)
}
