import * as THREE from 'three'
import { GRAVITY } from './physics.js'
import { discard } from './shapes.js'
import { scene } from './stage.js'

const LIFETIME = 0.6
const sprays = new Set()

/** Sparks, splinters or drops, thrown out from a point. */
export function spray(at, color, { count = 12, speed = 2, size = 0.04 } = {}) {
  const velocities = Array.from({ length: count }, () => new THREE.Vector3().randomDirection().multiplyScalar(speed))
  const geometry = new THREE.BufferGeometry().setFromPoints(velocities)
  const points = new THREE.Points(geometry, new THREE.PointsMaterial({ color, size, transparent: true }))
  points.position.copy(at)
  points.scale.setScalar(0.01)
  scene.add(points)
  sprays.add({ points, height: at.y, age: 0 })
}

export function updateEffects(dt) {
  for (const each of sprays) {
    const { points, height } = each
    each.age += dt
    // Each point is stored as its velocity, so scaling the cloud by its age moves them all.
    points.scale.setScalar(each.age)
    points.position.y = height - (GRAVITY * each.age ** 2) / 4
    points.material.opacity = 1 - each.age / LIFETIME
    if (each.age < LIFETIME) continue
    sprays.delete(each)
    discard(points)
  }
}
