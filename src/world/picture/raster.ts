/** Where each value sits in a vertex: clip space, distance in front of the camera, the world, RGBA and the texture. */
export const slot = { x: 0, y: 1, w: 2, depth: 3, world: 4, colour: 7, uv: 11 } as const
export const VERTEX_SIZE = 13

export type Vertex = Float64Array

/** How a surface marks the pixels that it covers. */
export interface Paint {
  depthTest: boolean
  depthWrite: boolean
  additive: boolean
  /** Writes RGBA to `colour`. An alpha of zero leaves the pixel and its depth alone. */
  shade(fragment: Vertex, colour: Float64Array): void
}

export const newVertex = (): Vertex => new Float64Array(VERTEX_SIZE)

/** Colour and depth buffers, and the drawing of triangles and lines into them. */
export class Raster {
  readonly width: number
  readonly height: number
  /** RGB as the screen shows it, from 0 to 1. */
  readonly colours: Float32Array
  /** The ends of each edge that the near plane has cut across a triangle. Collected only if set. */
  cuts?: [Vertex, Vertex][]
  readonly #depths: Float32Array
  readonly #near: number
  readonly #fragment = newVertex()
  readonly #colour = new Float64Array(4)

  constructor(width: number, height: number, near: number, far: number, background: ArrayLike<number>) {
    this.width = width
    this.height = height
    this.#near = near
    this.#depths = new Float32Array(width * height).fill(far)
    this.colours = new Float32Array(width * height * 3)
    for (let i = 0; i < this.colours.length; i++) this.colours[i] = background[i % background.length]
  }

  triangle(a: Vertex, b: Vertex, c: Vertex, paint: Paint): void {
    const inFront = (vertex: Vertex) => vertex[slot.depth] >= this.#near
    if (inFront(a) && inFront(b) && inFront(c)) return this.#fill(a, b, c, paint)
    const kept: Vertex[] = []
    const cut: Vertex[] = []
    for (const [from, to] of [
      [a, b],
      [b, c],
      [c, a],
    ]) {
      if (inFront(from)) kept.push(from)
      if (inFront(from) === inFront(to)) continue
      cut.push(this.#onNearPlane(from, to))
      kept.push(cut.at(-1)!)
    }
    for (let i = 2; i < kept.length; i++) this.#fill(kept[0], kept[i - 1], kept[i], paint)
    if (cut.length === 2) this.cuts?.push([cut[0], cut[1]])
  }

  /** A band `thickness` pixels wide. With both ends the same, it is a dot. */
  line(from: Vertex, to: Vertex, thickness: number, paint: Paint): void {
    if (from[slot.depth] < this.#near && to[slot.depth] < this.#near) return
    if (from[slot.depth] < this.#near) from = this.#onNearPlane(from, to)
    else if (to[slot.depth] < this.#near) to = this.#onNearPlane(from, to)
    const angle = Math.atan2(this.#row(from) - this.#row(to), this.#column(to) - this.#column(from))
    const x = Math.cos(angle) * thickness
    const y = Math.sin(angle) * thickness
    const moved = (vertex: Vertex, along: number, across: number) => {
      const corner = vertex.slice()
      corner[slot.x] += ((along * x - across * y) / this.width) * vertex[slot.w]
      corner[slot.y] += ((along * y + across * x) / this.height) * vertex[slot.w]
      return corner
    }
    this.#fill(moved(from, -1, -1), moved(to, 1, -1), moved(to, 1, 1), paint)
    this.#fill(moved(from, -1, -1), moved(to, 1, 1), moved(from, -1, 1), paint)
  }

  #onNearPlane(from: Vertex, to: Vertex): Vertex {
    const share = (this.#near - from[slot.depth]) / (to[slot.depth] - from[slot.depth])
    const vertex = from.map((value, i) => value + (to[i] - value) * share)
    vertex[slot.depth] = this.#near
    return vertex
  }

  // Nudged off the pixel centres, which round coordinates would hit exactly, so that neighbours share no pixel.
  #column(vertex: Vertex): number {
    return ((1 + vertex[slot.x] / vertex[slot.w]) * this.width) / 2 - 0.500013
  }

  #row(vertex: Vertex): number {
    return ((1 - vertex[slot.y] / vertex[slot.w]) * this.height) / 2 - 0.500037
  }

  #fill(a: Vertex, b: Vertex, c: Vertex, paint: Paint): void {
    const ax = this.#column(a)
    const bx = this.#column(b)
    const cx = this.#column(c)
    const ay = this.#row(a)
    const by = this.#row(b)
    const cy = this.#row(c)
    const area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
    if (!area) return
    const left = Math.max(0, Math.ceil(Math.min(ax, bx, cx)))
    const right = Math.min(this.width - 1, Math.max(ax, bx, cx))
    const bottom = Math.min(this.height - 1, Math.max(ay, by, cy))

    for (let y = Math.max(0, Math.ceil(Math.min(ay, by, cy))); y <= bottom; y++) {
      let entered = false
      for (let x = left; x <= right; x++) {
        const ofA = ((bx - x) * (cy - y) - (by - y) * (cx - x)) / area
        const ofB = ((cx - x) * (ay - y) - (cy - y) * (ax - x)) / area
        const ofC = ((ax - x) * (by - y) - (ay - y) * (bx - x)) / area
        if (ofA >= 0 && ofB >= 0 && ofC >= 0) {
          entered = true
          this.#plot(y * this.width + x, a, b, c, ofA / a[slot.w], ofB / b[slot.w], ofC / c[slot.w], paint)
        } else if (entered) break
      }
    }
  }

  #plot(pixel: number, a: Vertex, b: Vertex, c: Vertex, ofA: number, ofB: number, ofC: number, paint: Paint): void {
    const whole = 1 / (ofA + ofB + ofC)
    const depth = Math.fround((a[slot.depth] * ofA + b[slot.depth] * ofB + c[slot.depth] * ofC) * whole)
    if (paint.depthTest && !(depth <= this.#depths[pixel])) return
    const fragment = this.#fragment
    const colour = this.#colour
    for (let i = slot.depth; i < VERTEX_SIZE; i++) fragment[i] = (a[i] * ofA + b[i] * ofB + c[i] * ofC) * whole
    paint.shade(fragment, colour)
    const alpha = colour[3]
    if (!(alpha > 0)) return
    if (paint.depthWrite && paint.depthTest) this.#depths[pixel] = depth
    const kept = paint.additive ? 1 : 1 - alpha
    for (let i = 0; i < 3; i++) this.colours[pixel * 3 + i] = this.colours[pixel * 3 + i] * kept + colour[i] * alpha
  }
}
