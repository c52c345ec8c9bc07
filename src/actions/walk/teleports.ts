import type { Vector3 } from 'three'

export interface Teleport {
  from: Vector3
  to: Vector3
}

/** A stride is a teleport if it is so many of the body's heights, and so many times what its speed could give. */
const LEAST = { heights: 1.5, strides: 4 }
/** In seconds. A game with a fixed time step may cover this much in one tick. */
const LONGEST_STEP = 1 / 30

/** Tells a respawn or a teleport from a step. */
export class TeleportWatch {
  /** Those of the latest walk. */
  seen: Teleport[] = []
  #lastLength = 0

  /** `speed` is the most that the body is known to go, in any direction. */
  isTeleport(from: Vector3, to: Vector3, { height, speed, fps }: Record<'height' | 'speed' | 'fps', number>): boolean {
    const length = from.distanceTo(to)
    if (length === 0) return false
    // A body that hops from square to square goes as far each time.
    const isAsBefore = Math.abs(length - this.#lastLength) < length / 20
    this.#lastLength = length
    const stride = speed * Math.max(1 / fps, LONGEST_STEP)
    if (isAsBefore || length < Math.max(LEAST.heights * height, LEAST.strides * stride)) return false
    this.seen.push({ from: from.clone(), to: to.clone() })
    return true
  }
}
