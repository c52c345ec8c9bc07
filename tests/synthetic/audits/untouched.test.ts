import * as THREE from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { findFloating, findGaps, picture, sceneHash } from 'vitest-playthrough/audits'
import { batchAt, box, instancesAt, sceneOf, skinned } from '../world/scenes.ts'

/** Everything that can be reached from a value, as plain data. */
function stateOf(value, seen = new Map()) {
  if (typeof value !== 'object' || value === null) return value
  if (ArrayBuffer.isView(value)) return value.join()
  if (seen.has(value)) return seen.get(value)
  seen.set(value, `seen ${seen.size}`)
  return Reflect.ownKeys(value).map((key) => [key, stateOf(value[key], seen)])
}

test('audits change nothing in a scene, and draw no random number', async () => {
  const camera = new THREE.PerspectiveCamera().translateZ(4)
  const map = new THREE.DataTexture(new Uint8Array(4), 1, 1)
  map.repeat.set(2, 2)
  const scene = sceneOf(
    box('room', [9, 9, 9], [0, 1, 0], { side: THREE.BackSide, map }),
    instancesAt(box('keg'), [[1, 0, 0]]).rotateY(1),
    batchAt(box('rock'), [[-1, 0, 0]]),
    skinned(box('ghost')).translateY(2),
    new THREE.SpotLight().add(camera),
  )
  const before = stateOf(scene)
  const random = vi.spyOn(Math, 'random')
  onTestFinished(() => random.mockRestore())

  expect(findGaps(scene, { from: [[0, 3, 0]] })).toEqual([])
  expect(findFloating(scene, { pieces: (object) => object.isMesh })).toHaveLength(4)
  sceneHash(scene)
  await picture(scene, camera, { width: 32 })

  expect(random).not.toHaveBeenCalled()
  expect(stateOf(scene)).toEqual(before)
})
