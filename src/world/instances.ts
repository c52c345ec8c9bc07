import type { InstancedMesh, Object3D } from 'three'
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

/** No public method lists a batch's live instances, and the private fields were renamed in r166 and r170. */
function batched(mesh: any): Instances {
  const ranges: Range[] = mesh['_geometryInfo'] ?? mesh['_drawRanges']
  const members: { visible: boolean; active: boolean; geometryIndex: number }[] =
    mesh['_instanceInfo'] ??
    mesh['_drawInfo'] ??
    mesh['_visibility']?.map((visible: boolean, i: number) => ({
      visible,
      active: mesh['_active'][i],
      geometryIndex: i,
    }))
  if (!ranges || !members) throw new Error(`cannot read the BatchedMesh "${mesh.name}" of this version of three`)
  const matrices: Float32Array = mesh['_matricesTexture'].image.data
  const colours: Float32Array | undefined = mesh['_colorsTexture']?.image.data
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
