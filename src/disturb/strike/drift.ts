import { pass } from '../../drivers/browser.ts'
import type { Run } from '../../drivers/run.ts'
import type { Gait } from './gait.ts'

/** A share of the speed that the keys gave. Under this the body is still. */
const STILL = 0.15
/** It is slowing if so many strides in a row were each slower than the last, by this share. */
const SLOWING = { strides: 3, share: 0.99 }

/** It is gathering speed if it has become this many times as fast. */
const SURGE = 2.2

/** What a body does with no key held. */
export type Drifting = 'still' | 'slowing' | 'going'

/** The body's speed in each stride since the keys came up. */
export class Drift {
  readonly #run: Run
  readonly #gait: Gait
  /** As shares of the speed that the keys gave. */
  #speeds: number[] = []
  #ticks = 0
  readonly stop: () => void

  /** Make it while the keys still drive the body. */
  constructor(run: Run, gait: Gait) {
    this.#run = run
    this.#gait = gait
    const driven = gait.velocity!
    // A fall is not the keys' doing, unless they take the body up and down.
    const rise = Math.abs(driven.y) > Math.hypot(driven.x, driven.z) ? 1 : 0
    const speedOf = ({ x = 0, y = 0, z = 0 } = {}) => Math.hypot(x, y * rise, z)
    this.stop = run.events.on('interludeTick', () => {
      if (++this.#ticks % gait.stride === 0) this.#speeds.push(speedOf(gait.velocity) / speedOf(driven))
    })
  }

  /** How far it has gone, in strides at the speed that the keys gave. */
  get distance(): number {
    return this.#speeds.reduce((sum, speed) => sum + speed, 0)
  }

  /** The keys have come up just now. */
  restart(): void {
    this.#speeds = []
    this.#ticks = 0
  }

  /** Watches for `least` strides, and then until the body is still, is slowing, or has gone on for `most` in all. */
  async watch({ least, most }: { least: number; most: number }): Promise<Drifting> {
    for (let strides = 1; ; strides++) {
      for (let tick = 0; tick < this.#gait.stride; tick++) {
        await pass(this.#run, 1)
        this.#run.events.emit('watchTick')
      }
      const moving = this.#speeds.slice(this.#speeds.findLastIndex((speed) => speed < STILL) + 1)
      if (moving.length === 0 && strides >= least) return 'still'
      if (isSlowing(moving)) return 'slowing'
      // A vehicle with its throttle stuck would soon swerve or crash, and so seem to slow.
      if (moving.length > SLOWING.strides && moving.at(-1)! > SURGE * Math.max(1, moving[0])) return 'going'
      // One that stops and starts is not going to settle.
      if (moving.length >= most || strides > least + 2 * most) return 'going'
    }
  }
}

function isSlowing(speeds: number[]): boolean {
  const last = speeds.slice(-1 - SLOWING.strides)
  return last.length > SLOWING.strides && last.slice(1).every((speed, index) => speed < SLOWING.share * last[index])
}
