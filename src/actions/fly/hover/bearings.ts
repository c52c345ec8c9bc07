import { Vector3 } from 'three'
import { yawOfBody } from '../../../drivers/aim/body.ts'
import { anglesOfView } from '../../../drivers/aim/view.ts'
import type { Run } from '../../../drivers/run.ts'

const UP = new Vector3(0, 1, 0)
/** What a game's keys may go by. Where all fit as well, the first is believed. */
const FRAMES = [(run: Run) => anglesOfView(run)[0], yawOfBody, () => 0]
/** Each new observation fades the earlier ones by this. */
const FADE = 0.99

/** Which way `forward` and `right` push: along which axes of the view, the body or the world. */
export class Bearings {
  readonly #run: Run
  /** For each frame, the sum of the pushes that were seen under each key. They begin as a hint of the keys' names. */
  readonly #sums = FRAMES.map(() => ({ forward: new Vector3(0, 0, -0.1), right: new Vector3(0.1, 0, 0) }))

  constructor(run: Run) {
    this.#run = run
  }

  /** `forward` and `right` are each 1, 0 or -1 for the keys that were held. */
  note(push: Vector3, forward: number, right: number): void {
    for (const [i, sum] of this.#sums.entries()) {
      const local = push.clone().setY(0).normalize().applyAxisAngle(UP, -FRAMES[i](this.#run))
      // Under two keys, each is credited with the push as it would be turned back toward that key.
      const [ahead, aside] = [sum.forward, sum.right].map(nearestAxis)
      const whole = Math.hypot(forward, right)
      const parts = [ahead.multiplyScalar(forward), aside.multiplyScalar(right)]
      const shareOf = (other: Vector3) => local.clone().multiplyScalar(whole).sub(other)
      if (forward) sum.forward.multiplyScalar(FADE).addScaledVector(shareOf(parts[1]), forward)
      if (right) sum.right.multiplyScalar(FADE).addScaledVector(shareOf(parts[0]), right)
    }
  }

  get axes(): { forward: Vector3; right: Vector3 } {
    const fits = this.#sums.map(
      ({ forward, right }) => nearestAxis(forward).dot(forward) + nearestAxis(right).dot(right),
    )
    const best = fits.findIndex((fit) => fit >= 0.999 * Math.max(...fits))
    const sum = this.#sums[best]
    const forward = nearestAxis(sum.forward)
    const right = forward.clone().cross(UP)
    if (right.dot(sum.right) < 0) right.negate()
    const yaw = FRAMES[best](this.#run)
    return { forward: forward.applyAxisAngle(UP, yaw), right: right.applyAxisAngle(UP, yaw) }
  }
}

const nearestAxis = ({ x, z }: Vector3) =>
  Math.abs(x) > Math.abs(z) ? new Vector3(Math.sign(x), 0, 0) : new Vector3(0, 0, Math.sign(z))
