import { Matrix4 } from 'three'
import type { Object3D } from 'three'
import type { Reading } from '../reading.ts'
import { meshesOf } from './batches.ts'
import { isLost } from './geometries.ts'
import { createRestorer, override } from './state.ts'
import type { SceneSnapshot } from './take.ts'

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
  const { placed, matrices, objects } = snapshot
  const worlds = new Map<object, Matrix4>()
  for (const [at, object] of placed.entries()) worlds.set(object, new Matrix4().fromArray(matrices, 16 * at))
  const restore = createRestorer()
  const known = objects.filter(({ geometry }) => !geometry || !isLost(geometry))

  const children: object[] = []
  for (const state of known) {
    const object = restore(state)
    const world = worlds.get(state.source)!
    const standIns: [object, Matrix4][] = state.batch ? meshesOf(state.batch, object, world) : [[object, world]]
    for (const [standIn, matrix] of standIns) {
      worlds.set(standIn, matrix)
      children.push(override(standIn, SHOWN))
    }
  }
  const scene = override(restore(snapshot.scene), { ...SHOWN, children })
  const reading = { worldOf: (object: Object3D) => worlds.get(object) ?? new Matrix4() }
  return { scene, reading, lost: objects.length - known.length }
}
