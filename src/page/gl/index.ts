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
import { passOf } from './passes.ts'
import { adoptWebGlRenderer, adoptWebGpuRenderer, type Watch } from './renderers.ts'
import { Resources } from './resources.ts'
import { reachesScreen } from './screen.ts'
import { isolateSharedThree } from './shared-three.ts'
import type { Renderer } from './three.ts'
import { Views } from './views.ts'

export interface FrameRenders extends Renders {
  /** Ends a frame: the renders since the last call were one picture. */
  endFrame(): void
  readonly contexts: GlContexts
  countResources(): { geometries: number; textures: number }
}

export function installGl(tab: Tab): FrameRenders {
  isolateSharedThree(tab)
  const views = new Views()
  const resources = new Resources()
  const contexts = new GlContexts(tab)
  const seen = { renderers: 0, scenes: 0 }
  let count = 0
  let insideScene = false

  const watch: Watch = (renderer, scene, camera, render) => {
    count++
    // What is rendered in the middle of a scene is a mirror's or a portal's picture.
    if (insideScene) return render(scene, camera)
    const pass = passOf(renderer, scene, camera)
    insideScene = !pass?.isQuad
    try {
      render(scene, camera)
    } finally {
      insideScene = false
    }
    if (pass) views.add(pass)
  }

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

  return {
    get view() {
      return views.view
    },
    get count() {
      return count
    },
    get passes() {
      return views.latest
    },
    get reachesScreen() {
      return !views.view || reachesScreen(views.view, views.latest)
    },
    displayOf: (canvas) => (canvas as Partial<Displayed>)[DISPLAY]?.(),
    seen,
    contexts,
    countResources: () => resources.count(views.latest.map(({ scene }) => scene)),
    endFrame: () => views.endFrame(),
    checkUnseenShaders: () => lastChecks.forEach((check) => check()),
  }
}
