import { Vector2 } from 'three'
import { coverAt } from '../../drivers/aim/view.ts'
import { viewportOf } from '../../drivers/elements.ts'
import type { Run } from '../../drivers/run.ts'

/** Pixels a second, and the least time for a move. */
const SPEED = 1500
const SHORTEST = 0.06
/** How far to either side a way round a panel may bend, as shares of its length. */
const BENDS = [0, 0.2, -0.2, 0.4, -0.4, 0.7, -0.7]
const SAMPLE_PIXELS = 10

/** The cursor or the finger, while it holds something. */
export class Hand {
  afterTick: (() => void) | undefined
  readonly #run: Run
  readonly #keepsToCanvas: boolean

  /** `DragControls`, and many a game's own code, let a piece go once the cursor is over a panel. */
  constructor(run: Run, keepsToCanvas: boolean) {
    this.#run = run
    this.#keepsToCanvas = keepsToCanvas
  }

  get at(): Vector2 {
    const { x, y } = this.#run.hands.cursor
    return new Vector2(x, y)
  }

  isOnScreen({ x, y }: Vector2): boolean {
    const { width, height } = viewportOf(this.#run)
    return x >= 0 && y >= 0 && x < width && y < height
  }

  /** One tick, with the hand at this place or as near as the screen allows. */
  async step(place = this.at): Promise<void> {
    const { width, height } = viewportOf(this.#run)
    const to = place
      .clone()
      .round()
      .clamp(new Vector2(), new Vector2(width - 1, height - 1))
    if (!to.equals(this.at)) this.#run.hands.moveTo(to.x, to.y)
    await this.#run.step()
    this.afterTick?.()
  }

  /** Goes to a place that may move, unless `isOver` ends that early. */
  async glide(end: () => Vector2, isOver?: () => boolean): Promise<void> {
    const from = this.at
    const bend = this.#bendFor(from, end())
    const ticks = Math.ceil(this.#run.fps * Math.max(SHORTEST, (from.distanceTo(end()) + 2 * bend.length()) / SPEED))
    for (let tick = 1; tick <= ticks && !isOver?.(); tick++) await this.step(along(from, end(), bend, tick / ticks))
  }

  #bendFor(from: Vector2, to: Vector2): Vector2 {
    const isOpen = (place: Vector2) => !coverAt(this.#run, place)
    if (!this.#keepsToCanvas || !isOpen(from) || !isOpen(to)) return new Vector2()
    const count = Math.ceil(from.distanceTo(to) / SAMPLE_PIXELS)
    const shares = Array.from({ length: count }, (_, index) => index / count)
    const bends = BENDS.map((share) => new Vector2(from.y - to.y, to.x - from.x).multiplyScalar(share))
    return bends.find((bend) => shares.every((share) => isOpen(along(from, to, bend, share)))) ?? new Vector2()
  }
}

const along = (from: Vector2, to: Vector2, bend: Vector2, share: number) =>
  from
    .clone()
    .lerp(to, share)
    .addScaledVector(bend, Math.sin(Math.PI * share))
