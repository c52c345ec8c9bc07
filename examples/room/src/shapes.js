import * as THREE from 'three'

function mesh(geometry, color, at = [0, 0, 0]) {
  const made = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, roughness: 0.75 }))
  made.position.set(...at)
  made.castShadow = made.receiveShadow = true
  return made
}

export const box = (size, color, at) => mesh(new THREE.BoxGeometry(...size), color, at)
export const sphere = (radius, color, at) => mesh(new THREE.SphereGeometry(radius, 14, 10), color, at)
export const ring = (radius, tube, color, at) => mesh(new THREE.TorusGeometry(radius, tube, 6, 16), color, at)
export const cylinder = ([top, bottom, height], color, at) =>
  mesh(new THREE.CylinderGeometry(top, bottom, height, 16), color, at)

export function group(children, at = [0, 0, 0]) {
  const made = new THREE.Group()
  for (const child of children) made.add(child)
  made.position.set(...at)
  return made
}

export const named = (name, object) => Object.assign(object, { name })

export function turned(angles, object) {
  object.rotation.set(...angles)
  return object
}

export function glowing(object, opacity = 1) {
  object.material = new THREE.MeshBasicMaterial({ color: object.material.color, transparent: opacity < 1, opacity })
  object.castShadow = false
  return object
}

/** Takes an object out of the scene, and frees what it held on the GPU. */
export function discard(object) {
  object.removeFromParent()
  object.traverse((part) => {
    part.geometry?.dispose()
    part.material?.dispose()
  })
}
