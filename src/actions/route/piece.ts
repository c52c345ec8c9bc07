import { Box3, Matrix4, type Object3D } from 'three'
import { moveExtent, type Extent } from '../../world/affine.ts'
import { BoxTree } from '../../world/box-tree.ts'
import { ownParts, shapeOf } from '../../world/drawn.ts'
import { instancesOf, type Instances, type Range } from '../../world/instances.ts'
import { asRendered } from '../../world/reading.ts'
import { sameMatrices } from '../../world/same-matrices.ts'
import { restShape, type Shape } from '../../world/shape.ts'

const product = new Matrix4()

/** Where one mesh stood when it was looked at: a box in the world for it, or one for each of its instances. */
export class Piece {
  readonly object: Object3D
  /** Six numbers to a box. NaN for an instance that is not drawn, or is left out. */
  readonly boxes: Float32Array
  /** A new one means new geometry. */
  readonly shape: Shape
  readonly #matrix: number[]
  readonly #instances: Float32Array | undefined
  /** Of a skinned mesh, as it was first seen. A skeleton may hold the scale, so the rest shape says nothing of the size. */
  readonly #firstPose: Extent | undefined
  #tree: BoxTree | undefined

  /** `earlier` is the same mesh as it last stood. */
  constructor(object: Object3D, earlier?: Piece, boxes?: Float32Array) {
    const instances = instancesOf(object)
    this.object = object
    this.shape = restShape(object, undefined, asRendered)
    this.#matrix = object.matrixWorld.elements.slice()
    this.#instances = instances?.matrices.slice(0, instances.count * 16)
    if ('isSkinnedMesh' in object) this.#firstPose = earlier ? earlier.#firstPose : shapeOf(ownParts(object)[0]).extent
    this.boxes =
      boxes ?? (instances ? instanceBoxes(object, instances) : ownBox(object, this.#firstPose ?? this.shape.extent))
  }

  get tree(): BoxTree {
    return (this.#tree ??= new BoxTree(this.boxes, 1))
  }

  /** Around all of its boxes. */
  get extent(): Extent {
    return this.boxes.length === 6 ? this.boxes : this.tree.extent
  }

  /** Whether the mesh stands as it did. A batch hides instances without touching their matrices, so it never says so. */
  isCurrent(): boolean {
    const { object } = this
    const { elements } = object.matrixWorld
    for (let i = 0; i < 15; i++) if (elements[i] !== this.#matrix[i]) return false
    if (restShape(object, undefined, asRendered) !== this.shape || 'isBatchedMesh' in object) return false
    if (!this.#instances) return true
    const { matrices, count } = instancesOf(object)!
    return sameMatrices(matrices.subarray(0, count * 16), this.#instances)
  }

  /** Whether box `i` is further than `tolerance` from where the other piece has it, or only one of them has it. */
  differs(other: Piece, i: number, tolerance: number): boolean {
    for (let at = i * 6; at < i * 6 + 6; at++) {
      const [mine, theirs] = [this.boxes[at] ?? NaN, other.boxes[at] ?? NaN]
      if (Number.isNaN(mine) !== Number.isNaN(theirs) || Math.abs(mine - theirs) > tolerance) return true
    }
    return false
  }
}

export function toBox(extent: Extent, at = 0): Box3 {
  const box = new Box3()
  if (!(extent[at] <= extent[at + 3])) return box
  box.min.fromArray(extent, at)
  box.max.fromArray(extent, at + 3)
  return box
}

function ownBox(object: Object3D, extent: Extent) {
  const box = new Float32Array(6)
  moveExtent(extent, object.matrixWorld.elements, 0, box, 0)
  return box
}

function instanceBoxes(object: Object3D, instances: Instances) {
  const boxes = new Float32Array(instances.count * 6).fill(NaN)
  const extents = new Map<Range | undefined, Extent>()
  for (let i = 0; i < instances.count; i++) {
    if (!instances.isDrawn(i)) continue
    const range = instances.rangeOf(i)
    if (!extents.has(range)) extents.set(range, restShape(object, range, asRendered).extent)
    product.fromArray(instances.matrices, i * 16).premultiply(object.matrixWorld)
    moveExtent(extents.get(range)!, product.elements, 0, boxes, i * 6)
  }
  return boxes
}
