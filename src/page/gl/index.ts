import * as sharedThree from 'three'
import { globalsToHear } from '../../three/private.ts'
import { DISPLAY, type Displayed } from '../canvas/display.ts'
import type { Renders } from '../page.ts'
import type { Tab } from '../tab.ts'
import { Chunks } from './chunks.ts'
import { GlContexts } from './context-loss.ts'
import { defineGlContexts } from './context.ts'
import { defineGlObjects } from './objects.ts'
import { hearOldThree } from './old-three.ts'
import { RenderWatch } from './render-watch.ts'
import { adoptWebGlRenderer, adoptWebGpuRenderer } from './renderers.ts'
import { Resources } from './resources.ts'
import { isolateSharedThree } from './shared-three.ts'
import type { Renderer } from './three.ts'

export interface FrameRenders extends Renders {
  /** Ends a frame: the renders since the last call were one picture. */
  endFrame(): void
  readonly contexts: GlContexts
  countResources(): { geometries: number; textures: number }
}

export function installGl(tab: Tab): FrameRenders {
  isolateSharedThree(tab)
  const renders = new RenderWatch()
  const { views, seen } = renders
  const watch = renders.watch.bind(renders)
  const resources = new Resources()
  const contexts = new GlContexts(tab)

  const chunks = new Chunks(tab)
  // A game that is mounted by `start` uses the test's own copy.
  chunks.watch(sharedThree)
  const lastChecks: (() => void)[] = []
  const adopted = new WeakSet<Renderer>()
  function adopt(renderer: Renderer) {
    if (adopted.has(renderer)) return
    adopted.add(renderer)
    seen.renderers++
    if (renderer.isWebGPURenderer) adoptWebGpuRenderer(renderer, tab, watch, resources)
    else lastChecks.push(adoptWebGlRenderer(renderer, tab, watch, resources, chunks))
  }
  const toHearThree = globalsToHear({
    // A classic script has filled the global by the time that it ends.
    onLoad: () => void Promise.resolve().then(() => chunks.watch(tab.window.THREE ?? {})),
    onExports: (three) => chunks.watch(three),
    onScene: () => seen.scenes++,
    onRenderer: adopt,
  })
  hearOldThree(tab, adopt)
  const classes = defineGlContexts(tab, contexts)
  tab.realm.expose({ ...classes, ...defineGlObjects(Object.values(classes)), ...toHearThree })

  return Object.assign(renders, {
    displayOf: (canvas: HTMLCanvasElement) => (canvas as Partial<Displayed>)[DISPLAY]?.(),
    contexts,
    countResources: () => resources.count(views.latest.map(({ scene }) => scene)),
    endFrame: () => views.endFrame(),
    checkUnseenShaders: () => lastChecks.forEach((check) => check()),
  })
}
