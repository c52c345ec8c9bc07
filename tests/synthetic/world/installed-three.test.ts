import { expect, test, vi } from 'vitest'
import { readPng } from './scenes.ts'

// As in a project that has that version installed: the package's own maths gets it too.
test.for(['three-r90', 'three-r100', 'three-r113', 'three-r137', 'three-r160'])(
  'a textured mesh is pictured, measured and hit with %s installed',
  async (version) => {
    const THREE = await import(version)
    vi.resetModules()
    vi.doMock('three', () => THREE)
    const { picture, findGaps } = await import('../../../src/audits/index.ts')
    const { closestPoint } = await import('../../../src/world/bounds.ts')
    const { drawnParts } = await import('../../../src/world/drawn.ts')

    const map = new THREE.DataTexture(new Uint8Array([255, 0, 0, 255, 0, 255, 0, 255]), 2, 1, THREE.RGBAFormat)
    map.offset.x = 0.25
    const crate = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), new THREE.MeshBasicMaterial({ map, side: 2 }))
    const scene = new THREE.Scene().add(crate)
    const { at } = readPng(await picture(scene, new THREE.PerspectiveCamera(60).translateZ(4), { width: 80 }))

    expect(at(0.48, 0.5)).toEqual([0, 255, 0])
    expect(closestPoint(drawnParts(crate), new THREE.Vector3(0.5, 0, 4)).toArray()).toEqual([0.5, 0, 1])
    expect(findGaps(scene, { from: [[0, 0, 0]] })).toEqual([])
  },
)
