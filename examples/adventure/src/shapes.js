import * as THREE from 'three'

export function mesh(geometry, color, at = [0, 0, 0]) {
  const made = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, roughness: 0.8, flatShading: true }))
  made.position.set(...at)
  made.castShadow = made.receiveShadow = true
  return made
}

export const box = (size, color, at) => mesh(new THREE.BoxGeometry(...size), color, at)
export const ball = (radius, color, at) => mesh(new THREE.IcosahedronGeometry(radius, 1), color, at)
export const cylinder = ([top, bottom, height], color, at, sides = 12) =>
  mesh(new THREE.CylinderGeometry(top, bottom, height, sides), color, at)

export function group(children, at = [0, 0, 0]) {
  const made = new THREE.Group().add(...children)
  made.position.set(...at)
  return made
}

export function turned(angles, object) {
  object.rotation.set(...angles)
  return object
}

export function glowing(object) {
  object.material = new THREE.MeshBasicMaterial({ color: object.material.color })
  object.castShadow = false
  return object
}

export function lamp(at, intensity = 22) {
  return group([glowing(ball(0.16, 0xffd98a)), new THREE.PointLight(0xffb85c, intensity)], at)
}

/** Makes an object something that the player can point at. `stand` is where the hero goes to deal with it. */
export function thing(id, stand, object) {
  Object.assign(object.userData, { id, stand })
  return object
}

/** Makes an object something that people walk round. */
export function solid(object) {
  object.userData.solid = true
  return object
}

export function door(color, at) {
  const frame = [-0.75, 0.75].map((x) => box([0.16, 2.5, 0.3], 0x3b2a22, [x, 1.25, 0]))
  const lintel = box([1.66, 0.18, 0.3], 0x3b2a22, [0, 2.5, 0])
  return group(
    [box([1.4, 2.4, 0.16], color, [0, 1.2, 0]), ball(0.08, 0xf2c14e, [0.48, 1.15, 0.12]), lintel, ...frame],
    at,
  )
}
