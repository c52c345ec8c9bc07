import type { Object3D, Vector3 } from 'three'
import type { Run } from '../../drivers/run.ts'
import { bodyFinder } from '../../health/body.ts'
import { worldPosition } from '../../world/bounds.ts'

/** In seconds. A game with a fixed time step stands still on some ticks, so a speed is taken over the first at least. */
const SAMPLE = 1 / 30
const STRIDE = 0.1
/** In the air, the rise of one stride differs from the last one's by more than this share of the way covered in both. */
const FLIGHT = 0.1

/** How the body has moved in the last two strides. */
export class Gait {
  /** Ticks to a stride. */
  readonly stride: number
  readonly #sample: number
  readonly #fps: number
  #body: Object3D | undefined
  #trail: Vector3[] = []
  /** The least speed in the stride before the player last took hold of a key. */
  #idleSpeed = 0

  constructor(run: Run) {
    const findBody = bodyFinder(run)
    this.#fps = run.fps
    this.#sample = Math.ceil(SAMPLE * run.fps - 1e-6)
    this.stride = Math.max(this.#sample, Math.round(STRIDE * run.fps))
    const note = () => {
      const body = findBody()?.object
      if (body !== this.#body) this.#trail = []
      this.#body = body
      if (body && this.#trail.push(worldPosition(body)) > 2 * this.stride + 1) this.#trail.shift()
    }
    run.events.on('interludeTick', note)
    run.events.on('tick', () => {
      note()
      if (run.hands.held.size === 0) this.#idleSpeed = this.#leastSpeed()
    })
  }

  /** Over the last stride. */
  get velocity(): Vector3 | undefined {
    return this.#move(0, this.stride)?.multiplyScalar(this.#fps / this.stride)
  }

  get speed(): number {
    return this.velocity?.length() ?? 0
  }

  /** Over as few ticks as will tell. */
  get latestSpeed(): number {
    return this.#sampleSpeed(0)
  }

  /** Whether it is under way, and neither jumping nor falling. */
  get isUnderWay(): boolean {
    const [last, before] = [this.#move(0, this.stride), this.#move(this.stride, this.stride)]
    // A teleport is all in one stride.
    if (!last || !before || Math.min(last.length(), before.length()) <= last.clone().add(before).length() / 10)
      return false
    return Math.abs(last.y - before.y) < FLIGHT * (last.length() + before.length())
  }

  /** Whether it is the keys that move it, as against a runner or an aircraft that goes on by itself. */
  get isDriven(): boolean {
    return this.isUnderWay && this.#idleSpeed < this.speed / 5
  }

  /** Whether the last stride was no slower than the one before, as it is under a brake. */
  get keepsPace(): boolean {
    const before = this.#move(this.stride, this.stride)?.length() ?? 0
    return (this.speed * this.stride) / this.#fps >= 0.98 * before
  }

  #leastSpeed(): number {
    const backs = Array.from({ length: this.stride - this.#sample + 1 }, (_, back) => back)
    return Math.min(...backs.map((back) => this.#sampleSpeed(back)))
  }

  #sampleSpeed(back: number): number {
    return ((this.#move(back, this.#sample)?.length() ?? 0) * this.#fps) / this.#sample
  }

  /** The move over `ticks` that ended `back` ticks ago. */
  #move(back: number, ticks: number): Vector3 | undefined {
    const from = this.#trail.at(-1 - back - ticks)
    return (
      from &&
      this.#trail
        .at(-1 - back)!
        .clone()
        .sub(from)
    )
  }
}
