import type { Box3 } from 'three'
import { inverseOf, moveExtent } from '../../world/affine.ts'
import { instancePart, ownParts, shapeOf, type Part } from '../../world/drawn.ts'
import { instancesOf } from '../../world/instances.ts'
import { asRendered } from '../../world/reading.ts'
import { triangleTree } from '../../world/shape-rays.ts'
import type { Grid, XYZ } from './grid.ts'
import type { Piece } from './piece.ts'

/** A shape with more triangles than this is searched by its tree, and not read through. */
const FEW = 512

/** The triangles over one box of the world, nine numbers to each, in the space of the mesh. */
export class Triangles {
  count = 0
  readonly box: Box3
  /** What the body must not touch, and the cells that the mesh is to keep from it beyond its erosion. */
  hazards: { triangles: Triangles; berth: number } | undefined
  readonly #grid: Grid
  #points = new Float32Array(9 * 256)

  constructor(grid: Grid, box: Box3) {
    this.#grid = grid
    this.box = box
  }

  get points(): Float32Array {
    return this.#points.subarray(0, this.count * 9)
  }

  addQuad(a: XYZ, b: XYZ, c: XYZ, d: XYZ): void {
    const points = [a, b, c, a, c, d].flatMap((point) => this.#grid.toMesh(point).toArray())
    this.#reserve().set(points, this.count * 9)
    this.count += 2
  }

  addWall(from: XYZ, to: XYZ, height: number): void {
    const over = ({ x, y, z }: XYZ) => ({ x, y: y + height, z })
    this.addQuad(from, to, over(to), over(from))
  }

  addBox({ min, max }: Box3): void {
    const corners = [min, min.clone().setX(max.x), max.clone().setY(min.y), min.clone().setZ(max.z)]
    corners.forEach((corner, i) => this.addWall(corner, corners[(i + 1) % 4], max.y - min.y))
    this.addQuad(corners[0], corners[1], corners[2], corners[3])
  }

  /** `except` is instances to leave out. */
  addPiece(piece: Piece, except?: ReadonlySet<number>): void {
    const { min, max } = this.box
    const { extent, object } = piece
    if (!(extent[0] <= max.x && extent[3] >= min.x && extent[2] <= max.z && extent[5] >= min.z)) return
    const box = [min.x, extent[1], min.z, max.x, extent[4], max.z]
    const instances = instancesOf(object)
    if (!instances) return (except ? [] : ownParts(object)).forEach((part) => this.addPart(part, box))
    piece.tree.within(box, (i) => {
      if (i < instances.count && instances.isDrawn(i) && !except?.has(i))
        this.addPart(instancePart(object, instances, i, asRendered), box)
    })
  }

  /** Given `box`, it may leave out what is not in that. */
  addPart(part: Part, box?: number[]): void {
    const shape = shapeOf(part)
    const { points, corners } = shape
    const m = part.matrix.elements
    const { origin, cell } = this.#grid
    const add = (triangle: number) => {
      const out = this.#reserve()
      let to = this.count * 9
      let sum = 0
      for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
        const at = corners[corner] * 3
        const x = points[at]
        const y = points[at + 1]
        const z = points[at + 2]
        sum += out[to++] = (m[0] * x + m[4] * y + m[8] * z + m[12] - origin.x) / cell
        sum += out[to++] = (m[1] * x + m[5] * y + m[9] * z + m[13] - origin.y) / cell
        sum += out[to++] = (m[2] * x + m[6] * y + m[10] * z + m[14] - origin.z) / cell
      }
      if (Number.isFinite(sum)) this.count++
    }

    const inverse = corners.length > 3 * FEW && inverseOf(part.matrix)
    if (inverse && box) {
      const local = new Float64Array(6)
      const padded = box.map((side, i) => side + (i < 3 ? -cell : cell))
      moveExtent(padded, inverse.elements, 0, local, 0)
      triangleTree(shape).within(local, add)
    } else for (let triangle = 0; triangle < corners.length / 3; triangle++) add(triangle)
  }

  /** Makes room for two more. */
  #reserve() {
    if ((this.count + 2) * 9 > this.#points.length) {
      const grown = new Float32Array(this.#points.length * 2)
      grown.set(this.#points)
      this.#points = grown
    }
    return this.#points
  }
}
