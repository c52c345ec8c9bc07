import { isIdle } from '../../../page/gl/hooks.ts'
import { flagScene, followTargetArgument } from '../../../page/gl/old-three.ts'
import { RenderWatch } from '../../../page/gl/render-watch.ts'
import { Resources } from '../../../page/gl/resources.ts'
import { describeDraw, materialsOf, type Drawn, type Material, type Renderer } from '../../../page/gl/three.ts'
import type { Renders } from '../../../page/page.ts'
import * as three from '../../../three/private.ts'
import { wrap, type Frame } from '../frame.ts'
import { deferContexts, type Contexts } from './contexts.ts'
import { mistakeIn } from './shaders.ts'

export interface RealRenders extends Renders {
  readonly contexts: Contexts
  endFrame(): void
  countResources(): { geometries: number; textures: number }
}

const hasOwnGlsl = (material: Material) => material.isShaderMaterial || !isIdle(material.onBeforeCompile)

/** three renders as it always does. This takes note of each render, and of each program that Chromium refuses. */
export function installGl(frame: Frame): RealRenders {
  const { window, realm, faults } = frame
  const renders = new RenderWatch()
  const { views, seen } = renders
  const watch = renders.watch.bind(renders)
  const resources = new Resources()
  const renderers = new Map<unknown, Renderer>()
  const copied = new WeakSet<object>()
  const used = new WeakSet<Material>()
  /** What three is working on. A program that is linked at any other time may be a library's trial of the GPU. */
  let describeWork: (() => string) | undefined

  const contexts = deferContexts(frame, (gl, program) => {
    const mistake = describeWork && mistakeIn(gl, program)
    if (mistake) faults.add({ kind: 'shader', drawn: describeWork!(), ...mistake })
  })

  function working<T>(describe: () => string, work: () => T): T {
    const outer = describeWork
    describeWork = describe
    try {
      return work()
    } finally {
      describeWork = outer
    }
  }

  function adopt(renderer: Renderer) {
    if (renderers.get(renderer.domElement) === renderer) return
    renderers.set(renderer.domElement, renderer)
    seen.renderers++
    if (renderer.isWebGPURenderer) {
      return three.replaceRenderScene(
        renderer,
        (native) =>
          (scene, camera, ...rest) =>
            watch(renderer, scene, camera, () => native(scene, camera, ...rest)),
      )
    }
    wrap(renderer, 'render', (native, scene, camera, ...rest) => {
      if (!camera?.isCamera || renderer.getContext().isContextLost()) return native(scene, camera, ...rest)
      flagScene(scene)
      followTargetArgument(renderer, rest[0])
      return watch(renderer, scene, camera, () => native(scene, camera, ...rest))
    })
    wrap(renderer, 'renderBufferDirect', (native, ...args) => {
      const [material, object]: [Material, Drawn] = [args[3], args[4]]
      used.add(material)
      resources.note([object])
      working(
        () => describeDraw(object, material),
        () => native(...args),
      )
    })
    wrap(renderer, 'compile', (native, ...args) =>
      working(
        () => 'a material that is compiled ahead',
        () => native(...args),
      ),
    )
  }

  /** Renders the world once more, with nothing culled that has GLSL of the game's and has never been drawn. */
  function checkUnseenShaders() {
    if (!views.view) return
    const { scene, camera, canvas } = views.view
    const unseen: Drawn[] = []
    scene.traverseVisible((object: Drawn) => {
      if (object.frustumCulled && materialsOf(object).some((one) => hasOwnGlsl(one) && !used.has(one)))
        unseen.push(object)
    })
    for (const object of unseen) object.frustumCulled = false
    if (unseen.length > 0) renderers.get(canvas)?.render(scene, camera)
    for (const object of unseen) object.frustumCulled = true
  }

  // WebGPU is not at hand everywhere, and its draws could not be left out. three then takes WebGL 2.
  Reflect.deleteProperty(window.Navigator.prototype, 'gpu')
  realm.expose(three.globalsToHear({ onLoad() {}, onExports() {}, onScene: () => seen.scenes++, onRenderer: adopt }))
  three.markUnannouncedRenderers(window)
  three.hearUnannouncedRenderers(window, { onBegun() {}, onMade: adopt })
  wrap(window.CanvasRenderingContext2D.prototype, 'drawImage', (native, source, ...rest) => {
    native(source, ...rest)
    copied.add(source)
  })

  return Object.assign(renders, {
    displayOf: (canvas: HTMLCanvasElement) =>
      canvas instanceof window.HTMLCanvasElement && !copied.has(canvas) ? canvas : undefined,
    contexts,
    checkUnseenShaders,
    countResources: () => resources.count(views.latest.map(({ scene }) => scene)),
    endFrame() {
      views.endFrame()
      contexts.endFrame()
    },
  })
}
