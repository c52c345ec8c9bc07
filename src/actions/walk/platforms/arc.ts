/** A held jump, a tapped one, one with a second press at its top, or a step off an edge. */
export type ArcKind = 'jump' | 'hop' | 'double jump' | 'drop'

/** How the body's height changes after it takes off. Times are seconds from the press of the key. */
export class Arc {
  readonly kind: ArcKind
  readonly apex: number
  readonly apexAt: number
  /** Until the body leaves the ground. */
  readonly delay: number
  readonly gravity: number
  readonly #heights: number[]
  readonly #presses: boolean[]
  readonly #fps: number
  /** From this height down, it falls freely. */
  readonly #end: { time: number; height: number; speed: number }

  /** `heights` has one for the start and one after each tick. `presses` says whether the key was down in each tick. */
  constructor(kind: ArcKind, heights: number[], presses: boolean[], fps: number, gravity?: number) {
    this.kind = kind
    this.apex = Math.max(...heights)
    const top = heights.indexOf(this.apex)
    const landed = heights.findIndex((height, i) => i > top && height < this.apex / 8)
    // It may have come down on something higher.
    this.#heights = heights.slice(0, landed > 0 ? landed : top + 1)
    this.#presses = presses
    this.#fps = fps
    const isNearTop = (height: number) => height >= 0.98 * this.apex
    this.apexAt = (this.#heights.findIndex(isNearTop) + this.#heights.findLastIndex(isNearTop)) / 2 / fps
    this.delay = Math.max(0, heights.findIndex((height) => height > this.apex / 200) - 1) / fps
    const [time, height] = [(this.#heights.length - 1) / fps, this.#heights.at(-1)!]
    const [depth, fall] =
      landed > top + 2 ? [this.apex - height, time - this.apexAt] : [this.apex, this.apexAt - this.delay]
    this.gravity = gravity ?? (2 * depth) / Math.max(fall, 1 / fps) ** 2
    this.#end = { time, height, speed: this.gravity * Math.max(0, time - this.apexAt) }
  }

  static drop(gravity: number): Arc {
    return new Arc('drop', [0], [], 1, gravity)
  }

  isPressed(time: number): boolean {
    return this.#presses[Math.round(time * this.#fps)] ?? false
  }

  heightAt(time: number): number {
    const late = time - this.#end.time
    if (late >= 0) return this.#end.height - this.#end.speed * late - (this.gravity * late ** 2) / 2
    const index = Math.max(0, time * this.#fps)
    const [before, after] = [this.#heights[Math.floor(index)], this.#heights[Math.ceil(index)]]
    return before + (index % 1) * (after - before)
  }

  /** When it first gets as high as that, or to its top. */
  timeUpTo(height: number): number {
    const index = this.#heights.findIndex((each) => each >= height)
    return index < 0 ? this.apexAt : index / this.#fps
  }

  /** When it comes down to that height. For one that it never gets to, that is at its top. */
  timeDownTo(height: number): number {
    const { time, speed } = this.#end
    const below = this.#end.height - height
    if (below >= 0) return time + (Math.sqrt(speed ** 2 + 2 * this.gravity * below) - speed) / this.gravity
    const index = this.#heights.findLastIndex((each) => each >= height)
    if (index < 0) return this.apexAt
    const [before, after] = [this.#heights[index], this.#heights[index + 1]]
    return (index + (before - height) / (before - after)) / this.#fps
  }
}
