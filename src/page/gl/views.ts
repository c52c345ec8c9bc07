import type { View } from '../page.ts'
import { isSamePass, isSameView, type Pass } from './passes.ts'
import { areaOf, worldPassOf } from './world-pass.ts'

/** A choice among the same passes is made again this often, since their scenes fill and empty. */
const FRAMES_PER_CHOICE = 30
const MOST_PASSES = 64

/** Gathers the passes of each frame, and keeps the one that shows the world. */
export class Views {
  #passes: Pass[] = []
  /** Those of the latest frame that had any. */
  latest: readonly Pass[] = []
  #unjudged = false
  #world: Pass | undefined
  #view: View | undefined
  /** The passes among which the last choice was made, and how many children their scenes had. */
  #judged = { passes: [] as Pass[], children: 0, age: 0 }

  get view(): View | undefined {
    if (this.#unjudged) this.#judge()
    return this.#view
  }

  add(pass: Pass): void {
    if (pass.isQuad && !pass.onScreen) return
    if (this.#passes.length > 0) {
      const hides = (old: Pass) => pass.wipes && old.onScreen && old.canvas === pass.canvas
      this.#passes = this.#passes.filter((old) => !hides(old)).slice(-MOST_PASSES)
    }
    if (!this.#passes.some((old) => isSamePass(old, pass))) this.#passes.push(pass)
    this.#unjudged = true
  }

  endFrame(): void {
    if (this.#unjudged) this.#judge()
    if (this.#passes.length === 0) return
    this.latest = this.#passes
    this.#passes = []
  }

  #judge() {
    this.#unjudged = false
    const [passes, judged, old] = [this.#passes, this.#judged, this.#world]
    const children = passes.reduce((sum, { scene }) => sum + scene.children.length, 0)
    const same = passes.length === judged.passes.length && passes.every((one, i) => isSamePass(one, judged.passes[i]))
    if (same && children === judged.children && ++judged.age < FRAMES_PER_CHOICE) return
    this.#judged = { passes: [...passes], children, age: 0 }

    const world = worldPassOf(passes, old)
    // A world that is drawn on demand stays on the screen while a minimap or a preview is drawn beside it.
    if (!world || (old && !old.isQuad && isBeside(world, old))) return
    this.#world = world
    if (!this.#view || !isSameView(this.#view, world)) {
      this.#view = { scene: world.scene, camera: world.camera, canvas: world.canvas }
    }
  }
}

const isBeside = (small: Pass, large: Pass) => small.canvas !== large.canvas && areaOf(small) < areaOf(large) / 2
