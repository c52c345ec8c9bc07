import { Matrix4 } from 'three'
import type { Mesh, MeshBasicMaterial, Object3D } from 'three'
import { instancesOf, type Range } from '../instances.ts'
import { foldBits, foldNumber } from './checksum.ts'
import { override } from './state.ts'

/** The instances that a `BatchedMesh` drew. */
export interface Batch {
  matrices: Float32Array
  members: { instance: number; range: Range; colour: number[] | undefined }[]
  checksum: number
  bytes: number
}

const BYTES_A_MEMBER = 200

export function batchOf(mesh: Object3D): Batch {
  const instances = instancesOf(mesh)!
  const matrices = instances.matrices.slice(0, 16 * instances.count)
  const members: Batch['members'] = []
  let checksum = foldBits(0, matrices)
  for (let instance = 0; instance < instances.count; instance++) {
    if (!instances.isDrawn(instance)) continue
    const { start, count } = instances.rangeOf(instance)!
    const colour = instances.colourOf(instance)
    members.push({ instance, range: { start, count }, colour })
    checksum = foldNumber(foldNumber(checksum, instance), start)
    if (colour) checksum = colour.reduce(foldNumber, checksum)
  }
  return { matrices, members, checksum, bytes: members.length * BYTES_A_MEMBER }
}

/** A stand-in for a plain mesh for each instance, and where it is. */
export function meshesOf({ matrices, members }: Batch, batched: Mesh, world: Matrix4): [object, Matrix4][] {
  return members.map(({ instance, range, colour }) => {
    const mesh = {
      isMesh: true,
      renderOrder: batched.renderOrder,
      geometry: override(Object.create(batched.geometry), { drawRange: range }),
      material: tinted(batched.material as MeshBasicMaterial, colour),
    }
    return [mesh, new Matrix4().fromArray(matrices, 16 * instance).premultiply(world)]
  })
}

function tinted(material: MeshBasicMaterial, tint: number[] | undefined): MeshBasicMaterial {
  if (!tint || !material.color) return material
  const { r, g, b } = material.color
  return override(Object.create(material), { color: { r: r * tint[0], g: g * tint[1], b: b * tint[2] } })
}
