import { hasStick } from '../../../drivers/controls.ts'
import { viewportOf } from '../../../drivers/elements.ts'
import { Failure } from '../../../drivers/failure.ts'
import type { Run } from '../../../drivers/run.ts'
import { findStick, type StickPlace } from '../../../drivers/stick-place.ts'
import { show } from '../../../text/wording.ts'
import { EIGHTH, Strafe, type Pad } from './strafe.ts'
import type { WayOfMoving } from './way.ts'

/** How long a stick may take to come up, as a title fades. */
const APPEARING = '3s'

export const tilting: WayOfMoving<{ stick: string }> = {
  recognises: hasStick,
  create: (walker, { stick }) => new Strafe(walker, new Thumb(walker.run, stick)),
}

/** A thumb on an on-screen stick. It tilts that fully or not at all, so a dead zone makes no difference. */
class Thumb implements Pad {
  readonly isAnalog = true
  readonly hasBack = true
  readonly #run: Run
  readonly #selector: string
  #grip: (StickPlace & { frame: number; screen: string; hasTilted: boolean }) | undefined

  constructor(run: Run, selector: string) {
    this.#run = run
    this.#selector = selector
  }

  get takesMouse(): boolean {
    return !this.#run.hands.isOnPhone
  }

  async prepare(): Promise<void> {
    await this.#run.until(() => 'middle' in findStick(this.#run, this.#selector), { atMost: APPEARING })
    this.#find()
  }

  press(way: number | undefined): number | undefined {
    const { hands, frame } = this.#run
    const screen = Object.values(viewportOf(this.#run)).join()
    if (!hands.isPut(this.#selector)) this.#grip = undefined
    // On a screen of another size, the stick is somewhere else.
    if (this.#grip?.screen !== screen) this.release()
    if (!this.#grip && way !== undefined) {
      this.#grip = { ...this.#find(), frame, screen, hasTilted: false }
      hands.put(this.#selector, this.#grip.middle)
    }
    // A floating stick may take its middle from where the thumb is on the first frame.
    if (!this.#grip || this.#grip.frame === frame) return undefined
    this.#tilt(way)
    return way
  }

  release(): void {
    if (!this.#grip) return
    // A thumb that came up where it went down would have tapped. The game sees no frame with this tilt.
    if (!this.#grip.hasTilted) for (const way of [0, undefined]) this.#tilt(way)
    this.#run.hands.lift(this.#selector)
    this.#grip = undefined
  }

  #tilt(way: number | undefined) {
    const grip = this.#grip!
    const { middle, range } = grip
    const [left, up] = way === undefined ? [0, 0] : [Math.sin(way * EIGHTH), Math.cos(way * EIGHTH)]
    grip.hasTilted ||= way !== undefined
    this.#run.hands.slide(this.#selector, {
      x: middle.x - Math.round(range * left),
      y: middle.y - Math.round(range * up),
    })
  }

  #find(): StickPlace {
    const found = findStick(this.#run, this.#selector)
    if ('reason' in found) throw new Failure('no-stick', `cannot steer by ${show(this.#selector)}: ${found.reason}`)
    return found
  }
}
