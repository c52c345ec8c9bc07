import { Matrix4 } from 'three'
import type { InstancedMesh, Mesh, Object3D, SkinnedMesh } from 'three'
import { inverseOf } from './affine.ts'
import { valuesOf } from './attributes.ts'
import type { Buffers } from './geometry.ts'
import { materialsOf } from './materials.ts'
import type { Reading } from './reading.ts'

/** What the vertex shader does to a mesh before it is placed. */
export interface Pose {
  /** The weight of each morph target. */
  morphs: number[]
  /** For each bone, from the geometry's space to the mesh's. */
  bones: Matrix4[]
}

/** Nothing, for the great majority of meshes. */
export function poseOf(object: Object3D, instance: number | undefined, reading: Reading): Pose | undefined {
  const mesh = object as SkinnedMesh & Partial<InstancedMesh>
  if (!mesh.isSkinnedMesh && !mesh.morphTargetInfluences) return undefined
  // Until about r130 the material had to opt in.
  const material = materialsOf(object)[0] as { skinning?: boolean; morphTargets?: boolean } | undefined
  const morphs = material?.morphTargets === false ? [] : morphsOf(mesh, instance)
  const bones = mesh.isSkinnedMesh && mesh.skeleton && material?.skinning !== false ? bonesOf(mesh, reading) : []
  return bones.length > 0 || morphs.some(Boolean) ? { morphs, bones } : undefined
}

function morphsOf(mesh: Mesh & Partial<InstancedMesh>, instance: number | undefined): number[] {
  const weights = mesh.morphTargetInfluences ?? []
  const rows = mesh.morphTexture?.image.data
  if (!rows || instance === undefined) return [...weights]
  return weights.map((_, target) => rows[instance * (weights.length + 1) + 1 + target])
}

function bonesOf(mesh: SkinnedMesh, reading: Reading): Matrix4[] {
  const unbind = inverseOf(mesh.bindMode === 'attached' ? reading.worldOf(mesh) : mesh.bindMatrix) ?? new Matrix4()
  return mesh.skeleton.bones.map((bone, i) => {
    const matrix = unbind.clone()
    if (bone) matrix.multiply(reading.worldOf(bone))
    return matrix.multiply(mesh.skeleton.boneInverses[i]).multiply(mesh.bindMatrix)
  })
}

export function applyPose(rest: ArrayLike<number>, buffers: Buffers, { morphs, bones }: Pose): Float64Array {
  const points = Float64Array.from(rest)
  buffers.morphAttributes.position?.forEach((attribute, target) => {
    const weight = morphs[target]
    if (!weight) return
    const values = valuesOf(attribute, 3)
    for (let i = 0; i < points.length; i++)
      points[i] += weight * (buffers.morphTargetsRelative ? values[i] : values[i] - rest[i])
  })

  const { skinIndex, skinWeight } = buffers.attributes
  if (bones.length === 0 || !skinIndex || !skinWeight) return points
  const indices = valuesOf(skinIndex, 4)
  const weights = valuesOf(skinWeight, 4)
  const skinned = new Float64Array(points.length)
  for (let vertex = 0, at = 0; at < points.length; vertex++, at += 3) {
    for (let slot = vertex * 4; slot < vertex * 4 + 4; slot++) {
      const m = weights[slot] ? bones[indices[slot]]?.elements : undefined
      if (!m) continue
      for (let row = 0; row < 3; row++) {
        const moved = m[row] * points[at] + m[4 + row] * points[at + 1] + m[8 + row] * points[at + 2] + m[12 + row]
        skinned[at + row] += weights[slot] * moved
      }
    }
  }
  return skinned
}
