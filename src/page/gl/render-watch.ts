import type { Camera } from 'three'
import type { View } from '../page.ts'
import { passOf, type Pass } from './passes.ts'
import { reachesScreen } from './screen.ts'
import type { Drawn, Renderer } from './three.ts'
import { Views } from './views.ts'

/** What a page has rendered, with or without a browser. */
export class RenderWatch {
  count = 0
  readonly seen = { renderers: 0, scenes: 0 }
  readonly views = new Views()
  #isInsideScene = false

  get view(): View | undefined {
    return this.views.view
  }

  get passes(): readonly Pass[] {
    return this.views.latest
  }

  get reachesScreen(): boolean {
    const { view, passes } = this
    return !view || reachesScreen(view, passes)
  }

  /** Calls `render`, and takes note of it. */
  watch<T>(renderer: Renderer, scene: Drawn, camera: Camera, render: (scene: Drawn, camera: Camera) => T): T {
    this.count++
    // What is rendered in the middle of a scene is a mirror's or a portal's picture.
    if (this.#isInsideScene) return render(scene, camera)
    const pass = passOf(renderer, scene, camera)
    this.#isInsideScene = !pass?.isQuad
    try {
      const result = render(scene, camera)
      if (pass) this.views.add(pass)
      return result
    } finally {
      this.#isInsideScene = false
    }
  }
}
