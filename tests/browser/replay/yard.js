import * as THREE from 'three'

export const renderer = new THREE.WebGLRenderer()
document.body.append(renderer.domElement)
export const scene = new THREE.Scene()
const camera = new THREE.PerspectiveCamera()
camera.position.z = 5
const box = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial())
scene.add(box)

localStorage.visits = Number(localStorage.visits ?? 0) + 1
export const state = { roll: Math.random(), date: new Date().toISOString() }

const FAULTS = {
  KeyT() {
    box.userData.lid.open()
  },
  KeyM() {
    box.material.map = new THREE.TextureLoader().load('crate.png')
  },
  KeyS() {
    const own = box.material
    box.material = new THREE.ShaderMaterial({ fragmentShader: 'void main() {\ngl_FragColor = glow;\n}' })
    setTimeout(() => (box.material = own), 100)
  },
  KeyL() {
    for (;;) box.rotation.x++
  },
}
addEventListener('keydown', ({ code, target }) => target === document.body && FAULTS[code]?.())
renderer.setAnimationLoop(() => renderer.render(scene, camera))
