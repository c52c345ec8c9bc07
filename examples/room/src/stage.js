import * as THREE from 'three'

export const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector('#view'), antialias: true })
renderer.shadowMap.enabled = true

export const camera = new THREE.PerspectiveCamera(70, 1, 0.05, 60)
camera.rotation.order = 'YXZ'

/** Everything that the crosshair can rest on. */
export const scenery = new THREE.Group()

const sun = new THREE.DirectionalLight(0xfff6e8, 1.3)
sun.position.set(4, 12, 5)
sun.castShadow = true
sun.shadow.mapSize.set(2048, 2048)
sun.shadow.normalBias = 0.03
Object.assign(sun.shadow.camera, { left: -10, right: 10, top: 11, bottom: -8 })

export const scene = new THREE.Scene()
scene.background = new THREE.Color(0xa8d8f0)
scene.add(camera, scenery, sun, new THREE.HemisphereLight(0xffffff, 0xeadfcf, 2.1))

function fit() {
  camera.aspect = innerWidth / innerHeight
  camera.updateProjectionMatrix()
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2))
  renderer.setSize(innerWidth, innerHeight)
}
addEventListener('resize', fit)
fit()
