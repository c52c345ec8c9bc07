import type { Camera, Scene } from 'three'
import type { Tab } from '../tab.ts'

/** What the player sees the world through. */
export interface View {
  scene: Scene
  camera: Camera
  canvas: HTMLCanvasElement
}

export interface Renders {
  /** The latest render of the world, as against a post-processing, weapon or HUD pass. Cheap to read on every tick. */
  readonly view: View | undefined
  /** How many times any renderer has been asked to render. */
  readonly count: number
  /** What three has announced, to explain a page that draws nothing. */
  readonly seen: { renderers: number; scenes: number }
  /** Ends a frame: the renders since the last call were one picture. */
  endFrame(): void
}

export function installGl(_tab: Tab): Renders {
  return { view: undefined, count: 0, seen: { renderers: 0, scenes: 0 }, endFrame() {} }
}
