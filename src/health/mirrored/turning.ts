import type { Object3D } from 'three'
import type { Input } from '../../drivers/controls.ts'
import type { Run } from '../../drivers/run.ts'

/** In seconds. A car that rolls backward turns the other way, and may still be rolling this long after `back`. */
const AFTER_REVERSING = 3
/** In radians a second. */
const SLOWEST_TURN = 0.1
const VERDICT = { seconds: 0.1, share: 0.9 }

/** Counts whether the turn keys turn the body their own way, seen from above. */
export class TurnTally {
  readonly #run: Run
  readonly #inputs: Partial<Record<string, Input>>
  #body: Object3D | undefined
  #before: number[] = []
  #reversedAt = -Infinity
  #mouseMovedAt = -Infinity
  /** 1 for `turnLeft`, -1 for `turnRight` or 0, and how the body was spinning as that key went down. */
  #held = { sign: 0, spin: 0 }
  #spin = 0
  #right = 0
  #wrong = 0

  constructor(run: Run, inputs: Partial<Record<string, Input>>) {
    this.#run = run
    this.#inputs = inputs
    run.events.on('input', ({ type }) => {
      if (type === 'moveBy') this.#mouseMovedAt = run.frame + 1
    })
  }

  afterTick(body: Object3D | undefined): void {
    const { turnLeft, turnRight, back = '' } = this.#inputs
    if (turnLeft === undefined || turnRight === undefined) return
    const { hands, time, frame, fps } = this.#run
    const sign = Number(hands.held.has(turnLeft)) - Number(hands.held.has(turnRight))
    if (sign !== this.#held.sign) this.#held = { sign, spin: this.#spin }
    if (hands.held.has(back)) this.#reversedAt = time

    const now = body?.matrixWorld.elements ?? []
    this.#spin = body && body === this.#body ? turnBetween(this.#before, now) * fps : 0
    this.#body = body
    this.#before = [...now]
    if (time - this.#reversedAt < AFTER_REVERSING || this.#mouseMovedAt === frame) return

    // A body that spins on under a new key is not going that key's way.
    const turn = sign * this.#spin
    const gained = turn - sign * this.#held.spin
    if (turn > SLOWEST_TURN && gained > 0) this.#right++
    if (turn < -SLOWEST_TURN && gained < turn / 2) this.#wrong++
  }

  faults(): string[] {
    const least = Math.max(VERDICT.seconds * this.#run.fps, VERDICT.share * (this.#wrong + this.#right))
    if (this.#wrong < least) return []
    const { turnLeft, turnRight } = this.#inputs
    return [
      `seen from above, \`turnLeft\` (${turnLeft}) and \`turnRight\` (${turnRight}) each turn the body the other way`,
    ]
  }
}

/**
 * The small angle, to the left, by which one matrix is turned from another. It goes by all three axes, since a model may
 * have any of them upright. Zero for a body that mostly rolls or tumbles.
 */
function turnBetween(before: number[], after: ArrayLike<number>): number {
  const spin = { x: 0, y: 0, z: 0 }
  for (const at of [0, 4, 8]) {
    const [ax, ay, az] = [before[at], before[at + 1], before[at + 2]]
    const [bx, by, bz] = [after[at], after[at + 1], after[at + 2]]
    const scale = 2 * Math.hypot(ax, ay, az) * Math.hypot(bx, by, bz)
    spin.x += (ay * bz - az * by) / scale
    spin.y += (az * bx - ax * bz) / scale
    spin.z += (ax * by - ay * bx) / scale
  }
  return Math.abs(spin.y) > Math.hypot(spin.x, spin.z) ? spin.y : 0
}
