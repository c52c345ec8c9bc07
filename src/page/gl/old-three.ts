import { hearUnannouncedRenderers } from '../../three/private.ts'
import { notModelled } from '../not-modelled.ts'
import type { Tab } from '../tab.ts'
import type { Drawn, Renderer } from './three.ts'

const OLDEST_REVISION = 90

function tooOld(version: string): Error {
  return new Error(
    `The game uses ${version}, which is too old: r${OLDEST_REVISION} or later is needed to play it without a browser.`,
  )
}

/** Finds the renderers of a three that does not announce them, and fails at once on one that cannot be played. */
export function hearOldThree({ window, faults }: Tab, adopt: (renderer: Renderer) => void): void {
  // A bundled three has no global, but each renderer logs its release.
  let logged: unknown
  const { log } = window.console
  window.console.log = (...args: unknown[]) => {
    if (args[0] === 'THREE.WebGLRenderer') logged = args[1]
    log(...args)
  }

  hearUnannouncedRenderers(window, {
    onBegun() {
      const revision = Number.parseInt(logged ?? window.THREE?.REVISION)
      if (revision < OLDEST_REVISION) throw notModelled(faults, tooOld(`three r${revision}`), 'nothing')
    },
    onMade(renderer) {
      if (renderer.compile && renderer.getRenderTarget) adopt(renderer)
      else notModelled(faults, tooOld(`a three from before r${OLDEST_REVISION}`), 'nothing')
    },
  })
}

/** Until r102 `render` took the target, and none meant the canvas. For some releases more it still took one. */
export function followTargetArgument(renderer: Renderer, target: object | undefined): void {
  if (!renderer.getViewport) renderer.setRenderTarget(target ?? null)
  else if (target && 'gammaFactor' in renderer) renderer.setRenderTarget(target)
}

/** A `Scene` had no flag in r100, and all that reads a scene here goes by it. */
export function flagScene(scene: Drawn): void {
  if (scene.isScene === undefined && scene.type === 'Scene')
    Object.defineProperty(Object.getPrototypeOf(scene), 'isScene', { value: true, writable: true, configurable: true })
}
