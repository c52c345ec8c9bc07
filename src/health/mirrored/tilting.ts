import { Vector2, Vector3, type Object3D } from 'three'
import { anglesOfView } from '../../drivers/aim/view.ts'
import type { Input } from '../../drivers/controls.ts'
import type { Run } from '../../drivers/run.ts'
import { show } from '../../text/wording.ts'

/** One way in which a stick may be mirrored, and the evidence for it. */
interface Mirror {
  axis: 'x' | 'y'
  wrongly: string
  /** Ticks on which the body went the way of the tilt, and on which it went the very mirror image of that. */
  right: number
  wrong: number
  /** The first tilt that was mirrored, and whether one of quite another angle has been too. */
  first?: Vector2
  isVaried: boolean
}

/** A tilt tells of an axis if this share of it lies along the axis. */
const ALONG = 0.3
/** How near two directions of unit length are when they are the same, and how far when they are quite different. */
const SAME = 0.05
const DIFFERENT = 0.3
const VERDICT = { seconds: 0.25, share: 0.9 }

/**
 * Counts whether an on-screen stick moves the body its own way on the screen. A stick that goes by the world's axes, or
 * that steers, may look mirrored at one angle of tilt, but not at two.
 */
export class TiltTally {
  readonly #run: Run
  readonly #stick: Input | undefined
  readonly #mirrors: Mirror[] = [
    { axis: 'x', wrongly: 'to the left when it is tilted right', right: 0, wrong: 0, isVaried: false },
    { axis: 'y', wrongly: 'backward when it is tilted forward', right: 0, wrong: 0, isVaried: false },
  ]
  #at = new Vector3()

  constructor(run: Run, { stick }: Partial<Record<string, Input>>) {
    this.#run = run
    this.#stick = stick
  }

  afterTick(body: Object3D | undefined): void {
    if (this.#stick === undefined || !body) return
    const last = this.#at
    this.#at = new Vector3().setFromMatrixPosition(body.matrixWorld)
    const travel = this.#run.hands.fingers.travelOf(this.#stick)
    const step = new Vector2(this.#at.x - last.x, this.#at.z - last.z)
    if (!travel || step.lengthSq() === 0) return
    const tilt = new Vector2(travel.x, travel.y).normalize()
    const onScreen = step.rotateAround(new Vector2(), anglesOfView(this.#run)[0]).normalize()
    for (const mirror of this.#mirrors) {
      if (Math.abs(tilt[mirror.axis]) < ALONG) continue
      const image = tilt.clone()
      image[mirror.axis] *= -1
      if (onScreen.distanceTo(tilt) < SAME) mirror.right++
      if (onScreen.distanceTo(image) >= SAME) continue
      mirror.wrong++
      mirror.first ??= tilt
      mirror.isVaried ||= Math.abs(mirror.first.x * tilt.y - mirror.first.y * tilt.x) > DIFFERENT
    }
  }

  faults(): string[] {
    const least = VERDICT.seconds * this.#run.fps
    return this.#mirrors
      .filter(({ right, wrong, isVaried }) => isVaried && wrong >= Math.max(least, VERDICT.share * (wrong + right)))
      .map(({ wrongly }) => `on the screen, the stick ${show(this.#stick)} takes the body ${wrongly}`)
  }
}
