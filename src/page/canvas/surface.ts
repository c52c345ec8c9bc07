import type { Edges } from './matrix.ts'
import { lazyPicture, pictureOfPixels, unknownPicture, type Picture } from './picture.ts'
import { newPen, type Pen } from './skia.ts'
import { assume, type State } from './state.ts'

interface Stroke {
  state: State
  draw: (pen: Pen) => void
  /** Where it is known to stay within. */
  edges?: Edges
}

/** Past these, what is waiting is drawn, so that a canvas which is never cleared does not grow for ever. */
const MOST_STROKES = 70_000
const MOST_DEPTH = 32
/** Looking for what a partial wipe hides takes time, so it is done only in a list as short as a HUD's. */
const MOST_SEARCHED = 500

/** A canvas that has copied itself this often and was never read is a graph, such as a frame-rate meter. */
const MOST_UNREAD_SCROLLS = 600

function replay(pen: Pen, strokes: Stroke[]) {
  let assumed: State | undefined
  pen.save()
  for (const { state, draw } of strokes) {
    if (state !== assumed) {
      pen.restore()
      pen.save()
      assume(pen, (assumed = state))
    }
    draw(pen)
  }
  pen.restore()
}

const holds = (outer: Edges, inner: Edges) =>
  outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3]

/** A canvas's bitmap, kept as the list of what was drawn since it was last wiped. Nothing is drawn until it is read. */
export class Surface {
  readonly width: number
  readonly height: number
  /** What lies under the strokes. */
  #base: Picture | undefined
  #strokes: Stroke[] = []
  #depth = 0
  #isUnknown = false
  #scrolls = 0
  #wasRead = false
  #picture: Picture | undefined
  /** Holds the base and the first `drawn` strokes, for a game that reads pixels again and again. */
  #live: { pen: Pen; drawn: number } | undefined

  constructor(width: number, height: number) {
    this.width = width
    this.height = height
  }

  get isUnknown(): boolean {
    return this.#isUnknown
  }

  add(stroke: Stroke, uses?: Picture): void {
    this.#strokes.push(stroke)
    this.#picture = undefined
    if (uses) this.#depth = Math.max(this.#depth, uses.depth + 1)
    if (uses?.isUnknown) this.#isUnknown = true
    if (this.#strokes.length > MOST_STROKES || this.#depth > MOST_DEPTH) this.#flatten()
  }

  /** Adds a stroke that copies the canvas onto itself. Drawing a graph's every scroll would cost more than the game. */
  scroll(stroke: Stroke): void {
    if (++this.#scrolls > MOST_UNREAD_SCROLLS && !this.#wasRead) this.#restart(unknownPicture(this.width, this.height))
    else this.add(stroke)
  }

  /** Forgets what is about to be painted over. True if that is everything. */
  cover(edges: Edges): boolean {
    if (holds(edges, [0, 0, this.width, this.height])) {
      this.#restart(undefined)
      return true
    }
    if (this.#strokes.length <= MOST_SEARCHED && !this.#live && this.#scrolls === 0) {
      this.#strokes = this.#strokes.filter((stroke) => !stroke.edges || !holds(edges, stroke.edges))
    }
    return false
  }

  picture(): Picture {
    if (this.#picture) return this.#picture
    const { width, height } = this
    const [base, strokes] = [this.#base, this.#strokes]
    const { length } = strokes
    return (this.#picture = lazyPicture({ width, height, depth: this.#depth, isUnknown: this.#isUnknown }, () => {
      const pen = penOver(base, width, height)
      replay(pen, strokes.slice(0, length))
      return pen.canvas
    }))
  }

  read(x: number, y: number, width: number, height: number): Uint8ClampedArray {
    this.#wasRead = true
    const live = (this.#live ??= { pen: penOver(this.#base, this.width, this.height), drawn: 0 })
    if (live.drawn < this.#strokes.length) replay(live.pen, this.#strokes.slice(live.drawn))
    live.drawn = this.#strokes.length
    return live.pen.getImageData(x, y, width, height).data
  }

  #flatten() {
    const { width, height } = this
    if (this.#isUnknown) return this.#restart(unknownPicture(width, height))
    const isEmpty = width * height === 0
    this.#restart(isEmpty ? undefined : pictureOfPixels({ width, height, data: this.read(0, 0, width, height) }))
  }

  #restart(base: Picture | undefined) {
    this.#base = base
    this.#strokes = []
    this.#depth = this.#scrolls = 0
    this.#isUnknown = base?.isUnknown ?? false
    this.#picture = this.#live = undefined
  }
}

function penOver(base: Picture | undefined, width: number, height: number): Pen {
  const pen = newPen(width, height)
  if (base) pen.drawImage(base.raster(), 0, 0)
  return pen
}
