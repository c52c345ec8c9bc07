// Drawing is what costs, and most frames are never looked at. So a context's commands are kept back for a frame. If the
// next frame paints over what they would draw, they are run without their draws. If anything looks first, they are run whole.

/** A framebuffer, or null for the canvas. */
export type Target = object | null

export interface Command {
  run: Function
  receiver: object
  args: unknown[]
  /** Only for one that draws or clears. */
  target?: Target
}

/** What a frame did to a target. */
interface Use {
  isCleared: boolean
  hasOnlyQuads: boolean
  pixels: number
}

interface Batch {
  commands: Command[]
  uses: Map<Target, Use>
}

/** Rectangles that are drawn into a target this small are a simulation more likely than a picture, and build on each other. */
const SMALL_PIXELS = 256 * 256
/** A game that reads back in every frame still has its canvas drawn this often. */
const FRAMES_PER_PICTURE = 30
const MOST_COMMANDS = 200_000

const newBatch = (): Batch => ({ commands: [], uses: new Map() })

export class Commands {
  /** From now on, no draw is left out. */
  keepsAll = false
  #previous = newBatch()
  #current = newBatch()
  #frame = 0
  /** How many frames in a row have drawn. */
  #streak = 0
  #lastRead = -Infinity
  #readsEveryFrame = false
  readonly #onError: (error: unknown) => void

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError
  }

  add(command: Command): void {
    if (this.#current.commands.push(command) > MOST_COMMANDS) this.runAll()
  }

  addDraw(command: Command, kind: 'clear' | 'quad' | 'mesh', pixels: number): void {
    const { uses } = this.#current
    const use = uses.get(command.target!) ?? { isCleared: false, hasOnlyQuads: true, pixels: 0 }
    use.isCleared ||= kind === 'clear'
    use.hasOnlyQuads &&= kind !== 'mesh'
    use.pixels = Math.max(use.pixels, pixels)
    uses.set(command.target!, use)
    this.add(command)
  }

  endFrame(): void {
    this.#frame++
    this.#streak = this.#current.uses.size > 0 ? this.#streak + 1 : 0
    if (this.#streak === 0) return
    this.#run(this.#previous, (target) => this.#isPaintedOver(target))
    this.#previous = this.#current
    this.#current = newBatch()
  }

  /** Brings the canvas and every target up to date. */
  runAll(): void {
    this.#run(this.#previous, (target) => this.#isPaintedOver(target))
    this.#run(this.#current, () => false)
  }

  /** Brings the targets up to date, and spares the canvas if the game is about to draw it again. */
  runOffscreen(): void {
    if (this.#lastRead !== this.#frame) this.#readsEveryFrame = this.#lastRead === this.#frame - 1
    this.#lastRead = this.#frame
    const isLooping = this.#streak > 1
    const sparesCanvas = isLooping && this.#readsEveryFrame && this.#frame % FRAMES_PER_PICTURE !== 0
    this.#run(this.#previous, (target) => this.#isPaintedOver(target) || (target === null && isLooping))
    this.#run(this.#current, (target) => target === null && sparesCanvas)
  }

  #isPaintedOver(target: Target): boolean {
    const next = this.#current.uses.get(target)
    if (!next || target === null) return next !== undefined
    const { hasOnlyQuads, pixels } = this.#previous.uses.get(target)!
    return hasOnlyQuads ? pixels > SMALL_PIXELS : next.isCleared
  }

  #run(batch: Batch, isNeedless: (target: Target) => boolean) {
    if (batch.commands.length === 0) return
    const needless = new Set<Target | undefined>(this.keepsAll ? [] : [...batch.uses.keys()].filter(isNeedless))
    for (const { run, receiver, args, target } of batch.commands.splice(0)) {
      if (needless.has(target)) continue
      try {
        run.apply(receiver, args)
      } catch (error) {
        this.#onError(error)
      }
    }
  }
}
