import type { InstancedMesh, Object3D } from 'three'
import { batchOf, batchVersionOf } from '../three/private.ts'
import { hasExtent } from './affine.ts'

/** A stretch of a geometry's index, or of its vertices if it has none. */
export interface Range {
  start: number
  count: number
}

/** An instanced or a batched mesh, read alike. */
export interface Instances {
  /** One more than the highest instance id. */
  count: number
  /** Sixteen numbers to an instance, relative to the mesh. */
  matrices: Float32Array
  /** Whether the game has left it switched on, whatever its matrix. */
  isShown(instance: number): boolean
  isDrawn(instance: number): boolean
  /** A batched instance's share of the geometry. */
  rangeOf(instance: number): Range | undefined
  colourOf(instance: number): number[] | undefined
}

export const hasInstances = (object: Object3D): boolean => 'isInstancedMesh' in object || 'isBatchedMesh' in object

/** Rises whenever the game flags a change to the instances' matrices. */
export const matricesVersionOf = (mesh: Object3D): number =>
  (mesh as Partial<InstancedMesh>).instanceMatrix?.version ?? batchVersionOf(mesh)

export function instancesOf(object: Object3D): Instances | undefined {
  if ('isInstancedMesh' in object) return instanced(object as InstancedMesh)
  if ('isBatchedMesh' in object) return batched(object)
  return undefined
}

function instanced({ count, instanceMatrix, instanceColor }: InstancedMesh): Instances {
  const matrices = instanceMatrix.array as Float32Array
  return {
    count: Math.max(0, Math.floor(Math.min(count, matrices.length / 16))),
    matrices,
    isShown: () => true,
    isDrawn: (instance) => hasExtent(matrices, instance * 16),
    rangeOf: () => undefined,
    colourOf: (instance) =>
      instanceColor ? colourAt(instanceColor.array, instance * instanceColor.itemSize, 3) : undefined,
  }
}

function batched(mesh: Object3D): Instances {
  const { ranges, members, matrices, colours } = batchOf(mesh)
  return {
    count: members.length,
    matrices,
    isShown: (instance) => members[instance].active && members[instance].visible,
    isDrawn: (instance) => members[instance].active && members[instance].visible && hasExtent(matrices, instance * 16),
    rangeOf: (instance) => ranges[members[instance].geometryIndex],
    colourOf: (instance) => colours && colourAt(colours, instance * 4, 4),
  }
}

function colourAt(values: ArrayLike<number>, at: number, length: number): number[] {
  return Array.from({ length }, (_, channel) => values[at + channel])
}
