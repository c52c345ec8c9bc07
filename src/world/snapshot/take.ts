import { Matrix4 } from 'three'
import type { Camera, DirectionalLight, Object3D, Skeleton, SkinnedMesh } from 'three'
import { forEachVisible } from '../drawn.ts'
import { instancesOf, type Range } from '../instances.ts'
import { isDrawable } from '../materials.ts'
import { viewpointOf, type Viewpoint } from '../picture/viewpoint.ts'
import { asRendered } from '../reading.ts'
import { foldInteger, foldNumber } from './checksum.ts'
import type { Copier, Copy } from './copy.ts'
import { DRAWABLE, LIGHT, SCENE } from './fields.ts'

/** Enough of a scene to draw it later as it is now. */
export interface SceneSnapshot {
  viewpoint: Viewpoint
  scene: Copy
  /** The lights and what is drawn. */
  objects: Copy[]
  /** Those objects' own, and the bones and targets that they depend on. */
  placed: Object3D[]
  /** Sixteen numbers for each of `placed`. */
  matrices: Float64Array
  batches: Map<Object3D, Batch>
  /** Equal for two runs that look the same. */
  checksum: number
  /** Roughly what keeping it costs. */
  bytes: number
}

/** The instances that a `BatchedMesh` draws. */
export interface Batch {
  matrices: Float32Array
  members: { instance: number; range: Range; colour: number[] | undefined }[]
}

const BYTES_A_MEMBER = 200

/** It draws nothing, changes nothing, and takes about as long as one render with no GPU. */
export function takeSnapshot(scene: Object3D, camera: Camera, copier: Copier, reading = asRendered): SceneSnapshot {
  const objects: Copy[] = []
  const placed: Object3D[] = []
  const skeletons = new Set<Skeleton>()
  const batches = new Map<Object3D, Batch>()
  const { mask } = camera.layers
  forEachVisible(scene, (object) => {
    const fields = isDrawable(object) ? DRAWABLE : 'isLight' in object ? LIGHT : undefined
    if (!fields || !(object.layers.mask & mask)) return
    objects.push(copier.copy(object, fields))
    placed.push(object)
    const { target, skeleton } = object as DirectionalLight & SkinnedMesh
    if (fields === LIGHT && target) placed.push(target)
    if (skeleton && 'isSkinnedMesh' in object) skeletons.add(skeleton)
    if ('isBatchedMesh' in object) batches.set(object, batchOf(object))
  })
  for (const { bones } of skeletons) placed.push(...bones.filter(Boolean))

  const matrices = new Float64Array(16 * placed.length)
  for (let at = 0; at < placed.length; at++) reading.worldOf(placed[at]).toArray(matrices, 16 * at)
  const seen = viewpointOf(camera, reading)
  const viewpoint = {
    ...seen,
    matrixWorld: new Matrix4().copy(seen.matrixWorld),
    projectionMatrix: new Matrix4().copy(seen.projectionMatrix),
  }
  const parts = { viewpoint, scene: copier.copy(scene, SCENE), objects, placed, matrices, batches }
  return { ...parts, checksum: checksumOf(parts), bytes: bytesOf(parts) }
}

type Parts = Omit<SceneSnapshot, 'checksum' | 'bytes'>

function batchOf(mesh: Object3D): Batch {
  const instances = instancesOf(mesh)!
  const members: Batch['members'] = []
  for (let instance = 0; instance < instances.count; instance++) {
    if (!instances.isDrawn(instance)) continue
    const { start, count } = instances.rangeOf(instance)!
    members.push({ instance, range: { start, count }, colour: instances.colourOf(instance) })
  }
  return { matrices: instances.matrices.slice(0, 16 * instances.count), members }
}

function checksumOf({ viewpoint, scene, objects, matrices, batches }: Parts): number {
  let checksum = foldBits(scene.checksum, matrices)
  checksum = viewpoint.matrixWorld.elements.reduce(foldNumber, checksum)
  checksum = viewpoint.projectionMatrix.elements.reduce(foldNumber, checksum)
  for (const object of objects) checksum = foldInteger(checksum, object.checksum)
  for (const batch of batches.values()) {
    checksum = foldBits(checksum, batch.matrices)
    for (const { instance, range, colour = [] } of batch.members)
      checksum = [instance, range.start, ...colour].reduce(foldNumber, checksum)
  }
  return checksum
}

function foldBits(checksum: number, numbers: Float32Array | Float64Array): number {
  const words = new Int32Array(numbers.buffer)
  for (let at = 0; at < words.length; at++) checksum = foldInteger(checksum, words[at])
  return checksum
}

function bytesOf({ objects, matrices, batches }: Parts): number {
  let bytes = matrices.byteLength
  // What many objects share, such as a geometry, is counted for each of them, which errs on the safe side.
  for (const object of objects) bytes += object.bytes
  for (const { members } of batches.values()) bytes += members.length * BYTES_A_MEMBER
  return bytes
}
