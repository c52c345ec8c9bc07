import { Vector3 } from 'three'
import type { Sample } from './path.ts'

/** Enough to even out the ticks that a fixed time step skips. */
export const KEPT = 8

/** The latest few places of one thing. It is noted on every tick, so it allocates nothing once the thing has moved. */
export class Trail {
  #x: number
  #y: number
  #z: number
  readonly #first: number
  /** A ring of tick, x, y, z. */
  #samples: number[] | undefined
  #count = 1

  constructor(tick: number, x: number, y: number, z: number) {
    this.#first = tick
    this.#x = x
    this.#y = y
    this.#z = z
  }

  note(tick: number, x: number, y: number, z: number): void {
    if (x === this.#x && y === this.#y && z === this.#z) return
    const samples = (this.#samples ??= [this.#first, this.#x, this.#y, this.#z])
    const at = 4 * (this.#count++ % KEPT)
    samples[at] = tick
    samples[at + 1] = this.#x = x
    samples[at + 2] = this.#y = y
    samples[at + 3] = this.#z = z
  }

  get path(): Sample[] {
    const samples = this.#samples
    if (!samples) return []
    return Array.from({ length: Math.min(this.#count, KEPT) }, (_, back) => {
      const at = 4 * ((this.#count - 1 - back) % KEPT)
      return { tick: samples[at], at: new Vector3().fromArray(samples, at + 1) }
    })
  }
}
