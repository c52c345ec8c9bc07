import { selectorOf } from '../../drivers/describe/selectors.ts'
import { hudOf, type HudLine } from '../../drivers/hud.ts'
import type { Run } from '../../drivers/run.ts'
import { asRendered } from '../../world/reading.ts'
import { foldInteger, foldNumber, foldText } from '../../world/snapshot/checksum.ts'
import { SceneSnapshotter, type SceneSnapshot } from '../../world/snapshot/take.ts'
import { NO_PICTURE, type Notes } from './notes.ts'

/** What the player saw at one moment, not yet drawn. */
export interface Snapshot {
  tick: number
  /** The place in the results of the beat that this is the end of, if it is. */
  endOf?: number
  scene: SceneSnapshot | undefined
  hud: (HudLine & { selector?: string })[]
  /** Equal in two runs that look the same now, and whose cameras and random numbers have been the same all along. */
  checksum: number
}

/** Takes snapshots of one run. It calls none of the user's code. */
export class Snapshotter {
  readonly #run: Run
  readonly #notes: Notes
  readonly #scenes = new SceneSnapshotter()
  #history = 0

  constructor(run: Run, notes: Notes) {
    this.#run = run
    this.#notes = notes
    run.events.on('tick', () => this.#extendHistory())
    run.events.on('interludeTick', () => this.#extendHistory())
  }

  take(reading = asRendered): Snapshot {
    const { ticks: now, page } = this.#run
    const { view } = page.renders
    const hud = this.#notes.attemptNow("The HUD's text could not be read", () => hudOf(page)) ?? []
    const scene = view && this.#notes.attemptNow(NO_PICTURE, () => this.#scenes.take(view.scene, view.camera, reading))
    let checksum = foldInteger(this.#history, scene?.checksum ?? 0)
    for (const { text } of hud) checksum = foldText(checksum, text)
    return { tick: now, scene, hud, checksum }
  }

  /** Gives a selector to each line of the HUD whose element is still in the page. That is too slow for a green run. */
  addSelectors({ hud }: Snapshot): void {
    const { document } = this.#run.page
    for (const line of hud) {
      if (line.element.ownerDocument === document && line.element.isConnected)
        line.selector ??= selectorOf(line.element)
    }
  }

  #extendHistory() {
    const { renders, randomDraws } = this.#run.page
    const camera = renders.view?.camera.matrixWorld.elements
    const pose = camera ? camera[8] + 2 * camera[9] + 3 * camera[12] + 5 * camera[13] + 7 * camera[14] : 0
    this.#history = foldNumber(foldInteger(this.#history, randomDraws), pose)
  }
}
