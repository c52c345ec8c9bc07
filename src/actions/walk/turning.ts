import { clamp, wrap } from '../../drivers/aim/angles.ts'

/** Slower than this, in radians a second, a body does not count as turning. */
const SLOWEST = 0.25
/** Seconds for which a turn key is tried at a standstill. */
const PIVOT_TRIAL = 0.12
const LONGEST_LAG = 0.6

/** How a body answers its turn keys: which way, how fast, how late, and whether it has to be moving. */
export class Turning {
  /** Radians a second, to the left. */
  spin = 0
  /** The fastest seen. */
  rate = 0
  /** Whether it turns on the spot. Taken to, until that has been tried. */
  pivots = true
  readonly #sampleTicks: number
  /** Distance and angle covered of late under a turn key. */
  readonly #arc = { length: 0, angle: 0 }
  readonly #fps: number
  readonly #trail: { yaw: number; key: number }[] = []
  /** Evidence that the left key turns left, going forward and in reverse. */
  readonly #hands = { forward: 0, reverse: 0 }
  /** Sums for a least-squares fit of each sample's spin to the last sample's and to the key. */
  readonly #fit = { ss: 0, sk: 0, kk: 0, sn: 0, kn: 0 }
  #heldFor = 0
  #verdict = { pivots: true, ticks: 0 }
  #hasPivoted = false

  constructor(sampleTicks: number, fps: number) {
    this.#sampleTicks = sampleTicks
    this.#fps = fps
  }

  /** The radius on which it turns. */
  get circle(): number {
    const { length, angle } = this.#arc
    return angle > 0 ? length / angle : 0
  }

  /** Seconds for which it spins on once the key is up. */
  get lag(): number {
    const { ss, sk, kk, sn, kn } = this.#fit
    const determinant = ss * kk - sk * sk
    const kept = determinant > 1e-6 * ss * kk ? clamp((sn * kk - kn * sk) / determinant, 0, 0.99) : 0
    return Math.min(LONGEST_LAG, ((this.#sampleTicks / this.#fps) * kept) / (1 - kept))
  }

  /** 1 if the left key turns left. A car that backs up turns the other way, and a tank does not. */
  hand(reversing: boolean): number {
    const forward = Math.sign(this.#hands.forward) || 1
    return reversing ? Math.sign(this.#hands.reverse) || (this.pivots ? forward : -forward) : forward
  }

  forget(): void {
    this.#trail.length = 0
    this.spin = 0
  }

  /** After a tick under `key` (1 for left), at `speed` along the heading. A circle under `spot` is on the spot. */
  learn(yaw: number, key: number, speed: number, isIdle: boolean, spot: number): void {
    const trail = this.#trail
    const sampleTicks = this.#sampleTicks
    this.#heldFor = key !== 0 && key === trail.at(-1)?.key ? this.#heldFor + 1 : 0
    if (trail.push({ yaw, key }) > 2 * sampleTicks + 1) trail.shift()
    const spinOver = (from: number, to: number) => (wrap(trail[to].yaw - trail[from].yaw) * this.#fps) / (to - from)
    if (trail.length < 2) return
    this.spin = spinOver(Math.max(0, trail.length - 1 - sampleTicks), trail.length - 1)
    if (trail.length <= 2 * sampleTicks) return

    const [before, spin] = [spinOver(0, sampleTicks), this.spin]
    const pushed = trail.slice(-sampleTicks).reduce((sum, each) => sum + each.key, 0) / sampleTicks
    const reversing = speed < -spot * Math.abs(spin)
    this.#hands[reversing ? 'reverse' : 'forward'] += pushed * (spin - 0.8 * before)
    const drive = pushed * this.hand(reversing)
    const fit = this.#fit
    fit.ss += before * before
    fit.sk += before * drive
    fit.kk += drive * drive
    fit.sn += before * spin
    fit.kn += drive * spin

    if (this.#heldFor < sampleTicks) return
    const rate = (Math.abs(before) + Math.abs(spin)) / 2
    this.rate = Math.max(this.rate, rate)
    const arc = this.#arc
    const fade = 1 - 1 / this.#fps
    if (this.#heldFor > this.lag * this.#fps) {
      arc.length = fade * arc.length + Math.abs(speed)
      arc.angle = fade * arc.angle + rate
    }

    const pivots = rate > SLOWEST && Math.abs(speed) < spot * rate
    // One that has pivoted before may just be coasting.
    const isEvidence = pivots || (isIdle && (!this.#hasPivoted || rate < SLOWEST))
    const ticks = isEvidence && pivots === this.#verdict.pivots ? this.#verdict.ticks + 1 : 0
    this.#verdict = { pivots, ticks }
    if (ticks >= PIVOT_TRIAL * this.#fps) this.pivots = this.#hasPivoted = pivots
  }
}
