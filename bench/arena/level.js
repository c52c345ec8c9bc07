import * as THREE from 'three'

/** A round of all three storeys: up the west ramp, along the gallery, up to the roof, and down the east side. */
export const ROUND = [
  [-16, 0, 16],
  [-16, 0, 10],
  [-16, 3, -2],
  [-16, 3, -16],
  [-10, 3, -16],
  [2, 6, -16],
  [8, 6, -16],
  [8, 6, -9],
  [16, 6, -9],
  [16, 6, -4],
  [16, 0, 14],
  [16, 0, 17],
  [0, 0, 17],
  [0, 0, -10],
  [-8, 0, -10],
  [-8, 0, 16],
].map((place) => new THREE.Vector3(...place))

/** A walled hall with a gallery and a roof over it, joined by ramps. */
export function buildLevel() {
  const level = new THREE.Group()
  const stone = new THREE.MeshStandardMaterial({ color: 'grey' })
  const add = (geometry, x, y, z) => {
    const mesh = new THREE.Mesh(geometry, stone)
    mesh.position.set(x, y, z)
    level.add(mesh)
    return mesh
  }
  const floor = (width, depth, x, y, z) => add(new THREE.BoxGeometry(width, 0.2, depth), x, y - 0.1, z)
  const ramp = (from, to) => {
    const { x, y, z } = from.clone().lerp(to, 0.5)
    floor(4, from.distanceTo(to), x, y, z).lookAt(to.x, to.y - 0.1, to.z)
  }
  floor(40, 40, 0, 0, 0)
  floor(10, 18, -15, 3, -11)
  floor(30, 8, 5, 3, -8)
  floor(18, 16, 11, 6, -12)
  for (const at of [1, 4, 9]) ramp(ROUND[at], ROUND[at + 1])
  for (const side of [-20, 20]) {
    add(new THREE.BoxGeometry(0.4, 10, 40), side, 5, 0)
    add(new THREE.BoxGeometry(40, 10, 0.4), 0, 5, side)
  }
  for (const x of [-12, -4, 4, 12]) {
    for (const z of [-6, 3, 12]) add(new THREE.CylinderGeometry(0.6, 0.6, 2.8, 12), x, 1.4, z)
  }
  level.updateMatrixWorld()
  return level
}
