import { Matrix4 } from 'three'
import type { Mesh, MeshBasicMaterial, Object3D } from 'three'
import type { Reading } from '../reading.ts'
import { createRestorer, override } from './copy.ts'
import type { Batch, SceneSnapshot } from './take.ts'

export interface RestoredScene {
  /** A stand-in, with every object directly under it. */
  scene: Object3D
  reading: Reading
  /** How many objects are left out, because their shape at the time is no longer known. */
  lost: number
}

const SHOWN = { visible: true, children: [], layers: { mask: -1 } }

/** A scene that is drawn as the snapshot's was. */
export function restoreScene(snapshot: SceneSnapshot): RestoredScene {
  const { placed, matrices, objects, batches } = snapshot
  const worlds = new Map(placed.map((object, at) => [object, new Matrix4().fromArray(matrices, 16 * at)]))
  const restore = createRestorer()
  const known = objects.filter((copy) => !copy.isLost())

  const children = known.flatMap((copy) => {
    const standIn = override(restore(copy), SHOWN)
    const world = worlds.get(copy.source)!
    const batch = batches.get(copy.source)
    const standIns: [Object3D, Matrix4][] = batch ? meshesOf(batch, standIn, world) : [[standIn, world]]
    for (const [object, matrix] of standIns) worlds.set(object, matrix)
    return standIns.map(([object]) => object)
  })
  const scene = override(restore(snapshot.scene), { ...SHOWN, children })
  const reading = { worldOf: (object: Object3D) => worlds.get(object) ?? new Matrix4() }
  return { scene, reading, lost: objects.length - known.length }
}

/** A plain mesh for each instance, and where it is. */
function meshesOf({ matrices, members }: Batch, batched: Mesh, world: Matrix4): [Object3D, Matrix4][] {
  return members.map(({ instance, range, colour }) => {
    const mesh = {
      ...SHOWN,
      isMesh: true,
      renderOrder: batched.renderOrder,
      geometry: override(Object.create(batched.geometry), { drawRange: range }),
      material: tinted(batched.material as MeshBasicMaterial, colour),
    }
    return [mesh as unknown as Object3D, new Matrix4().fromArray(matrices, 16 * instance).premultiply(world)]
  })
}

function tinted(material: MeshBasicMaterial, tint: number[] | undefined): MeshBasicMaterial {
  if (!tint || !material.color) return material
  const { r, g, b } = material.color
  return override(Object.create(material), { color: { r: r * tint[0], g: g * tint[1], b: b * tint[2] } })
}
