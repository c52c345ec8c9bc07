import type { Object3D } from 'three'
import { moveExtent } from './affine.ts'
import type { Extent } from './affine.ts'
import { BoxTree } from './box-tree.ts'
import type { Instances, Range } from './instances.ts'
import { cachePerReading } from './reading.ts'
import type { Reading } from './reading.ts'
import { sameMatrices } from './same-matrices.ts'
import { restShape } from './shape.ts'

interface Known {
  matrices: Float32Array
  extents: (Extent | undefined)[]
  tree: BoxTree
}

const knownIn = cachePerReading<Known>()

/**
 * A tree over the drawn instances, in the mesh's own space, so it outlasts a move of the whole mesh. The matrices are
 * compared rather than their version: that is nearly as quick, and many games flag them every frame, changed or not.
 */
export function instanceTree(object: Object3D, instances: Instances, reading: Reading): BoxTree {
  const matrices = instances.matrices.subarray(0, instances.count * 16)
  const extents = extentsOf(object, instances, reading)
  const known = knownIn(reading).get(object)
  if (known && sameMatrices(known.matrices, matrices) && extents.every((each, i) => each === known.extents[i])) {
    return known.tree
  }

  const boxes = new Float32Array(instances.count * 6).fill(NaN)
  for (let i = 0; i < instances.count; i++) {
    const extent = extents[extents.length > 1 ? i : 0]
    if (extent && instances.isDrawn(i)) moveExtent(extent, instances.matrices, i * 16, boxes, i * 6)
  }
  const tree = new BoxTree(boxes, 1)
  knownIn(reading).set(object, { matrices: matrices.slice(), extents, tree })
  return tree
}

/** One extent for all of an instanced mesh, and one for each drawn instance of a batch. */
function extentsOf(object: Object3D, instances: Instances, reading: Reading): (Extent | undefined)[] {
  if (!('isBatchedMesh' in object)) return [restShape(object, undefined, reading).extent]
  const byRange = new Map<Range | undefined, Extent>()
  return Array.from({ length: instances.count }, (_, i) => {
    if (!instances.isDrawn(i)) return undefined
    const range = instances.rangeOf(i)
    if (!byRange.has(range)) byRange.set(range, restShape(object, range, reading).extent)
    return byRange.get(range)
  })
}
