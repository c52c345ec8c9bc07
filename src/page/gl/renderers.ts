import type { Camera } from 'three'
import { gameContexts, readbackError } from './context.ts'
import { createCompile, createRender, type Render } from './render.ts'
import { isDrawable, materialsOf, type Drawn, type Renderer } from './three.ts'

/** Runs one render, of which it takes note. */
export type Watch = (renderer: Renderer, scene: Drawn, camera: Camera, render: Render) => void

function refuseReadback(renderer: Renderer, names: string[]) {
  for (const name of names.filter((one) => one in renderer)) {
    const refuse = () => {
      throw readbackError(`renderer.${name}`)
    }
    renderer[name] = name.endsWith('Async') ? async () => refuse() : refuse
  }
}

export function adoptWebGlRenderer(renderer: Renderer, watch: Watch): void {
  gameContexts.add(renderer.getContext())
  const compile = createCompile(renderer)
  const render = createRender(renderer, compile)
  const complain = renderer.render.bind(renderer)
  renderer.render = (scene: Drawn, camera: Camera) =>
    camera?.isCamera ? watch(renderer, scene, camera, render) : complain(scene, camera)
  renderer.renderBufferDirect = () => {}
  // `compileAsync` calls this, and finds nothing left to wait for.
  renderer.compile = (root: Drawn, camera: Camera, scene?: Drawn) => {
    const materials = new Set<object>()
    root.traverse((object) => {
      for (const material of isDrawable(object) ? materialsOf(object) : []) {
        compile(object, material, scene ?? root, camera)
        materials.add(material)
      }
    })
    return materials
  }
  if ('compileAsync' in renderer) {
    renderer.compileAsync = async (root: Drawn, camera: Camera, scene?: Drawn) => {
      renderer.compile(root, camera, scene)
      return root
    }
  }
  refuseReadback(renderer, ['readRenderTargetPixels', 'readRenderTargetPixelsAsync'])
}

/** With no `navigator.gpu` it takes its WebGL 2 backend. `render` and `renderAsync` both end in `_renderScene`. */
export function adoptWebGpuRenderer(renderer: Renderer, watch: Watch): void {
  const render = createRender(renderer, () => {})
  const renderReally = renderer._renderScene.bind(renderer)
  // Only three's node builder can tell which scenes the `pass()` nodes of a post-processing quad will render.
  renderer._renderScene = (scene: Drawn, camera: Camera, ...rest: unknown[]) => {
    let context: unknown
    watch(renderer, scene, camera, scene.isQuadMesh ? () => (context = renderReally(scene, camera, ...rest)) : render)
    return context
  }
  renderer.compileAsync = async () => {
    await renderer.init()
  }
  refuseReadback(renderer, ['readRenderTargetPixelsAsync', 'getArrayBufferAsync'])
}
