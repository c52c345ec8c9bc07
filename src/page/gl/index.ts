import { DISPLAY, type Displayed } from '../canvas/display.ts'
import type { Renders } from '../page.ts'
import type { Tab } from '../tab.ts'
import { defineGlContexts } from './context.ts'
import { passOf } from './passes.ts'
import { adoptWebGlRenderer, adoptWebGpuRenderer, type Watch } from './renderers.ts'
import { reachesScreen } from './screen.ts'
import { isolateSharedThree } from './shared-three.ts'
import { Views } from './views.ts'

export interface FrameRenders extends Renders {
  /** Ends a frame: the renders since the last call were one picture. */
  endFrame(): void
}

export function installGl(tab: Tab): FrameRenders {
  isolateSharedThree(tab)
  const views = new Views()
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

  // Every version and build of three announces its renderers and scenes here, at the end of their constructors.
  const devtools = {
    dispatchEvent({ type, detail }: CustomEvent) {
      if (type !== 'observe') return
      if (detail.isScene) seen.scenes++
      if (!detail.domElement || typeof detail.render !== 'function') return
      seen.renderers++
      if (detail.isWebGPURenderer) adoptWebGpuRenderer(detail, watch)
      else adoptWebGlRenderer(detail, watch)
    },
  }
  tab.realm.expose({ ...defineGlContexts(), __THREE_DEVTOOLS__: devtools })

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
    endFrame: () => views.endFrame(),
  }
}
