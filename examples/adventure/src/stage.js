import * as THREE from 'three'

export const canvas = document.querySelector('#view')
export const renderer = new THREE.WebGLRenderer({ canvas, antialias: true })
renderer.shadowMap.enabled = true

export const camera = new THREE.PerspectiveCamera(38, 1, 0.5, 200)

/** Tilts the camera from the room (0) up to the sky over it (1). */
export function tilt(up) {
  camera.position.set(0, 8 - 3 * up, 15)
  camera.lookAt(0, 0.4 + 6 * up, 0)
}
tilt(0)

const moon = new THREE.DirectionalLight(0xbcc8ff, 1.7)
moon.position.set(-6, 12, 8)
moon.castShadow = true
moon.shadow.mapSize.set(2048, 2048)
moon.shadow.normalBias = 0.04
Object.assign(moon.shadow.camera, { left: -11, right: 11, top: 9, bottom: -9 })

/** Spread by the golden angle, which looks random and is the same every night. */
function stars(count) {
  const points = Array.from({ length: count }, (_, i) =>
    new THREE.Vector3().setFromSphericalCoords(90, Math.acos(1 - (2 * i + 1) / count), i * 2.39996 + Math.sin(i * i)),
  )
  const material = new THREE.PointsMaterial({ color: 0xfff4d6, size: 2, sizeAttenuation: false })
  return new THREE.Points(new THREE.BufferGeometry().setFromPoints(points), material)
}

export const scene = new THREE.Scene()
scene.background = new THREE.Color(0x0b1030)
scene.add(moon, new THREE.HemisphereLight(0x9aa8ff, 0x4a3550, 1.2), stars(2500))

function fit() {
  camera.aspect = innerWidth / innerHeight
  camera.zoom = Math.min(1, camera.aspect / 1.6)
  camera.updateProjectionMatrix()
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2))
  renderer.setSize(innerWidth, innerHeight)
}
addEventListener('resize', fit)
fit()
