import type { Vector3 } from 'three'

/** A ray in some object's space. `direction` is scaled with the space, so distances along it stay those of the world. */
export interface LocalRay {
  origin: Vector3
  direction: Vector3
}

/** Tests an item, and returns how far along the ray is still worth searching. */
export type Visit = (item: number, far: number) => number

/** Boxes are padded by this share of their coordinates, for float32 rounding and for rays that graze an edge. */
const SLACK = 2e-6

/** A split is chosen by looking at no more items than this. */
const SAMPLES = 31

/** So few boxes are quicker to scan for an overlap than to split. */
const SCAN = 256

function overlaps(boxes: ArrayLike<number>, at: number, box: ArrayLike<number>): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (!(boxes[at + axis] <= box[axis + 3] && boxes[at + axis + 3] >= box[axis])) return false
  }
  return true
}

/**
 * A bounding volume hierarchy over boxes: triangles, instances or meshes. A node is split when a ray first enters it,
 * so a few rays cost a few passes over the items, and many rays the usual n log n.
 */
export class BoxTree {
  readonly #boxes: Float32Array
  readonly #leafSize: number
  readonly #items: Uint32Array
  /** Six numbers to a node. */
  #bounds: Float64Array
  /** Three to a node: its stretch of the items, and its first child, which is 0 until it is split. */
  #links: Uint32Array
  #nodes = 0

  /** `boxes` holds an extent for each item. Items whose box is not finite are left out. */
  constructor(boxes: Float32Array, leafSize: number) {
    this.#boxes = boxes
    this.#leafSize = leafSize
    this.#items = new Uint32Array(boxes.length / 6)
    const room = Math.min(4 * Math.ceil(this.#items.length / leafSize) + 1, 1024)
    this.#bounds = new Float64Array(6 * room)
    this.#links = new Uint32Array(3 * room)
    let count = 0
    for (let at = 0; at < boxes.length; at += 6) {
      const sum = boxes[at] + boxes[at + 1] + boxes[at + 2] + boxes[at + 3] + boxes[at + 4] + boxes[at + 5]
      if (Number.isFinite(sum)) this.#items[count++] = at / 6
    }
    this.#addNode(0, count)
  }

  get extent(): Float64Array {
    return this.#bounds.slice(0, 6)
  }

  /** Visits the items that the ray may meet within `far`, nearer boxes first, and returns what `far` has shrunk to. */
  along(ray: LocalRay, far: number, visit: Visit): number {
    return this.#entry(0, ray) <= far ? this.#descend(0, ray, far, visit) : far
  }

  /** Visits the items whose boxes overlap `box`. */
  within(box: ArrayLike<number>, visit: (item: number) => void, node = 0): void {
    if (!overlaps(this.#bounds, node * 6, box)) return
    const start = this.#links[node * 3]
    const end = this.#links[node * 3 + 1]
    if (end - start <= Math.max(this.#leafSize, SCAN)) {
      for (let i = start; i < end; i++) if (overlaps(this.#boxes, this.#items[i] * 6, box)) visit(this.#items[i])
      return
    }
    const left = this.#links[node * 3 + 2] || this.#split(node, start, end)
    this.within(box, visit, left)
    this.within(box, visit, left + 1)
  }

  /** Visits the items whose boxes are within `far` of a point, nearer boxes first, and returns what `far` has shrunk to. */
  around(point: Vector3, far: number, visit: Visit): number {
    return this.#gap(0, point) < far ? this.#close(0, point, far, visit) : far
  }

  #close(node: number, point: Vector3, far: number, visit: Visit): number {
    const start = this.#links[node * 3]
    const end = this.#links[node * 3 + 1]
    if (end - start <= this.#leafSize) {
      for (let i = start; i < end; i++) far = visit(this.#items[i], far)
      return far
    }
    const left = this.#links[node * 3 + 2] || this.#split(node, start, end)
    const toLeft = this.#gap(left, point)
    const toRight = this.#gap(left + 1, point)
    const isLeftNearer = toLeft <= toRight
    if (Math.min(toLeft, toRight) < far) far = this.#close(isLeftNearer ? left : left + 1, point, far, visit)
    if (Math.max(toLeft, toRight) < far) far = this.#close(isLeftNearer ? left + 1 : left, point, far, visit)
    return far
  }

  #gap(node: number, { x, y, z }: Vector3): number {
    const bounds = this.#bounds
    const at = node * 6
    const across = Math.max(bounds[at] - x, 0, x - bounds[at + 3])
    const up = Math.max(bounds[at + 1] - y, 0, y - bounds[at + 4])
    const along = Math.max(bounds[at + 2] - z, 0, z - bounds[at + 5])
    return Math.sqrt(across * across + up * up + along * along)
  }

  #descend(node: number, ray: LocalRay, far: number, visit: Visit): number {
    const start = this.#links[node * 3]
    const end = this.#links[node * 3 + 1]
    if (end - start <= this.#leafSize) {
      for (let i = start; i < end; i++) far = visit(this.#items[i], far)
      return far
    }
    const left = this.#links[node * 3 + 2] || this.#split(node, start, end)
    const toLeft = this.#entry(left, ray)
    const toRight = this.#entry(left + 1, ray)
    if (toRight < toLeft) {
      if (toRight <= far) far = this.#descend(left + 1, ray, far, visit)
      if (toLeft <= far) far = this.#descend(left, ray, far, visit)
    } else {
      if (toLeft <= far) far = this.#descend(left, ray, far, visit)
      if (toRight <= far) far = this.#descend(left + 1, ray, far, visit)
    }
    return far
  }

  /** How far along the ray the node begins. NaN for a miss, which is within no `far`, not even an infinite one. */
  #entry(node: number, { origin, direction }: LocalRay): number {
    const bounds = this.#bounds
    let enter = 0
    let leave = Infinity
    for (let axis = 0, at = node * 6; axis < 3; axis++, at++) {
      const from = axis === 0 ? origin.x : axis === 1 ? origin.y : origin.z
      const rate = 1 / (axis === 0 ? direction.x : axis === 1 ? direction.y : direction.z)
      const first = (bounds[rate < 0 ? at + 3 : at] - from) * rate
      const last = (bounds[rate < 0 ? at : at + 3] - from) * rate
      if (first > enter) enter = first
      if (last < leave) leave = last
    }
    return enter <= leave && enter < Infinity ? enter : NaN
  }

  /** Halves the space that the items' centres take up, across its longest side. */
  #split(node: number, start: number, end: number): number {
    const boxes = this.#boxes
    const items = this.#items
    const step = Math.ceil((end - start) / SAMPLES)
    let axis = 0
    let widest = 0
    let divide = 0
    for (let each = 0; each < 3; each++) {
      let least = Infinity
      let most = -Infinity
      for (let i = start; i < end; i += step) {
        const centre = boxes[items[i] * 6 + each] + boxes[items[i] * 6 + each + 3]
        if (centre < least) least = centre
        if (centre > most) most = centre
      }
      if (most - least <= widest) continue
      axis = each
      widest = most - least
      divide = (least + most) / 2
    }

    let middle = start
    for (let i = start; i < end; i++) {
      const item = items[i]
      if (boxes[item * 6 + axis] + boxes[item * 6 + axis + 3] >= divide) continue
      items[i] = items[middle]
      items[middle++] = item
    }
    if (middle === start || middle === end) middle = (start + end) >> 1

    const left = this.#addNode(start, middle)
    this.#addNode(middle, end)
    this.#links[node * 3 + 2] = left
    return left
  }

  #addNode(start: number, end: number): number {
    const node = this.#nodes++
    if (node * 3 === this.#links.length) this.#grow()
    this.#links[node * 3] = start
    this.#links[node * 3 + 1] = end
    const boxes = this.#boxes
    const items = this.#items
    for (let axis = 0; axis < 3; axis++) {
      let least = Infinity
      let most = -Infinity
      for (let i = start; i < end; i++) {
        const at = items[i] * 6 + axis
        if (boxes[at] < least) least = boxes[at]
        if (boxes[at + 3] > most) most = boxes[at + 3]
      }
      const slack = end > start ? SLACK * (Math.abs(least) + Math.abs(most)) + 1e-9 : 0
      this.#bounds[node * 6 + axis] = least - slack
      this.#bounds[node * 6 + axis + 3] = most + slack
    }
    return node
  }

  #grow(): void {
    const bounds = new Float64Array(this.#bounds.length * 2)
    const links = new Uint32Array(this.#links.length * 2)
    bounds.set(this.#bounds)
    links.set(this.#links)
    this.#bounds = bounds
    this.#links = links
  }
}
