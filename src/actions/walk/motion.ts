import { Vector3 } from 'three'
import { bodyOf } from '../../drivers/locate.ts'
import type { Run } from '../../drivers/run.ts'
import { apart } from '../route/grid.ts'

/** Speeds are taken over this many seconds, since a game with a fixed time step stands still on some ticks. */
const SAMPLE = 1 / 30
/** Samples over which a speed counts as steady. */
const STEADY = 4
const LONGEST_LAG = 3
/** A body glides if it takes this many times as long to stop as to start. */
const GLIDER = 3

interface RunUp {
  /** The speed at its start. */
  from: number
  ticks: number
  distance: number
  /** The distance at the end of each sample. */
  marks: number[]
}

/** How the body is moving, and how it answers its keys. */
export class Motion {
  /** Along the ground. */
  readonly velocity = new Vector3()
  /** Upward speed. */
  climb = 0
  /** Ticks to a sample. */
  readonly sampleTicks: number
  /** The greatest steady speed seen under the keys. */
  top = 0
  readonly #run: Run
  #trail: Vector3[] = []
  #frame = -1
  /** Whether `top` is all that it has, and not just as far as it has got. */
  hasPace = false
  /** The acceleration from rest, and the ticks over which that was seen. */
  #thrust = { value: Infinity, ticks: 0 }
  #drift = 0
  /** For a body that cannot be braked: the seconds of its speed that it covers once it is let go. Otherwise 0. */
  glide = 0
  #runUp: RunUp | undefined
  #pushed = 0

  constructor(run: Run) {
    this.#run = run
    this.sampleTicks = Math.ceil(run.fps * SAMPLE - 1e-6)
  }

  get position(): Vector3 {
    return this.#trail.at(-1)!
  }

  get speed(): number {
    return this.velocity.length()
  }

  /** Whether the last tick was watched too, so that the velocity means something. */
  get isTracking(): boolean {
    return this.#frame === this.#run.frame && this.#trail.length > this.sampleTicks
  }

  get wasSeenOnLastTick(): boolean {
    return this.#frame === this.#run.frame - 1
  }

  /** Seconds by which the body's speed trails its keys. */
  get lag(): number {
    return Math.min(LONGEST_LAG, Math.max(this.top / (2 * this.#thrust.value), this.#drift))
  }

  /** How fast it can shed speed, or turn it aside. */
  get grip(): number {
    return this.lag > 0 && this.top > 0 ? this.top / (2 * this.lag) : Infinity
  }

  /** A speed that braking would turn round before that showed. */
  get crawl(): number {
    return (this.grip * (this.sampleTicks + 1)) / this.#run.fps
  }

  /** Call after each tick, saying whether the keys pushed the body on. */
  observe(pushing: boolean): void {
    const { frame, fps } = this.#run
    if (frame === this.#frame) return
    if (frame !== this.#frame + 1) {
      this.#trail = []
      this.#runUp = undefined
      this.#pushed = 0
    }
    this.#frame = frame
    const before = this.speed
    const trail = this.#trail
    if (trail.push(bodyOf(this.#run).position.clone()) > STEADY * this.sampleTicks + 1) trail.shift()
    const ticks = Math.min(this.sampleTicks, trail.length - 1)
    this.velocity.subVectors(this.position, trail.at(-1 - ticks)!).multiplyScalar(ticks && fps / ticks)
    this.climb = this.velocity.y
    this.velocity.y = 0

    this.#pushed = pushing ? this.#pushed + 1 : 0
    if (!pushing || ticks === 0) {
      this.#runUp = undefined
      return
    }
    if (this.#pushed === 1) this.#runUp = { from: before, ticks: 0, distance: 0, marks: [] }
    const span = Math.min(this.#pushed, trail.length - 1)
    const steady = (apart(this.position, trail.at(-1 - span)!) * fps) / span
    // A teleport, or a shove, is no pace.
    if (span >= this.sampleTicks && steady < 2 * this.speed) this.top = Math.max(this.top, Math.min(steady, this.speed))
    if (this.#runUp) this.#timeRunUp(this.#runUp, apart(this.position, trail.at(-2)!))
  }

  /** A body that was at its present speed from the first tick would have come this far sooner, by its lag. */
  #timeRunUp(runUp: RunUp, stride: number) {
    const { fps } = this.#run
    runUp.distance += stride
    if (runUp.distance === 0 || ++runUp.ticks % this.sampleTicks !== 0) return
    const { marks, from, ticks, distance } = runUp
    if (marks.push(distance) < 3) return
    const pace = (back: number) => ((marks.at(-1 - back)! - (marks.at(-3 - back) ?? 0)) * fps) / (2 * this.sampleTicks)
    const hasLevelled = marks.length >= 6 && pace(0) < 1.02 * pace(3)
    const isTop = hasLevelled && pace(0) > 0.85 * this.top
    const gain = pace(0) - from
    if (gain > 2 * from && (isTop || (!hasLevelled && ticks > this.#thrust.ticks))) {
      const lag = Math.max(0, ticks / fps - (distance - (from * ticks) / fps) / gain)
      this.#thrust = { value: gain / (2 * lag), ticks }
    }
    this.hasPace ||= isTop
    if (hasLevelled) this.#runUp = undefined
  }

  /** Notes how far the body went on after its keys were let go at a speed. Under `leastGlide`, that is no glide. */
  noteCoast(distance: number, speed: number, leastGlide: number): void {
    if (speed <= this.top / 2) return
    const { fps } = this.#run
    const seconds = Math.max(0, distance / speed - 1 / fps)
    // The keys may turn it round within a sample, so that braking would leave it gliding back.
    const { value: thrust, ticks } = this.#thrust
    const leftByBraking = Math.min(this.top, (thrust * (this.sampleTicks + 1)) / fps)
    const isGlider = ticks > 0 && leftByBraking * seconds > leastGlide && seconds > (GLIDER * this.top) / (2 * thrust)
    this.glide = isGlider ? seconds : 0
    this.#drift = isGlider ? 0 : seconds / 2
  }

  /** The body has been put somewhere else, so where it was says nothing of how it moves. */
  forgetTrail(): void {
    this.#frame = -1
  }

  /** The top speed differs between walking and running. */
  forgetPace(): void {
    this.top = Math.min(this.top, this.speed)
    this.hasPace = false
  }
}
