// A fairground that lets everything a machine could change into its scene: each arrival leaves a token, placed by when
// it came, in which order, and by the next random number.
import * as THREE from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'

const renderer = new THREE.WebGLRenderer()
renderer.setSize(innerWidth, innerHeight)
document.body.append(renderer.domElement)
const scene = new THREE.Scene()
const camera = new THREE.PerspectiveCamera(70, innerWidth / innerHeight, 0.1, 100)
camera.rotation.order = 'YXZ'
camera.position.set(0, 1.6, 6)

function box(name, [x, y, z], size) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshBasicMaterial())
  mesh.name = name
  mesh.position.set(x, y, z)
  scene.add(mesh)
  return mesh
}

window.arrivals = []
function token(name, value = 0) {
  const mesh = box(name, [performance.now() / 1000, 20 + Math.random(), value], [0.1, 0.1, 0.1])
  mesh.rotation.set(mesh.id / 100, mesh.uuid.charCodeAt(0) / 100, Date.now() % 3)
  arrivals.push(name)
  return mesh
}

const floor = box('floor', [0, -0.1, 0], [20, 0.2, 20])
const stall = box('stall', [Math.random() * 8 - 4, 1, -3], [1, 2, 1])
const wall = new THREE.Box3().setFromObject(box('wall', [0, 1, 2], [5, 2, 0.4])).expandByScalar(0.3)
const sign = document.createElement('canvas').getContext('2d')
stall.material.map = new THREE.CanvasTexture(sign.canvas)

const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' })
worker.onmessage = ({ data }) => token('worker', data)

function loadEverything() {
  void fetch('stalls.json').then(async (response) => {
    const names = await response.json()
    token('json')
    token(names.sort((a, b) => a.localeCompare(b)).join())
  })
  new THREE.TextureLoader().load('gravel.png', (map) => (floor.material.map = map) && token('image'))
  new GLTFLoader().load('bell.glb', (model) => token('model').add(model.scene))
  const request = new XMLHttpRequest()
  request.onload = () => token('xhr', request.responseText.length)
  request.open('GET', 'stalls.json')
  request.send()
  void import('./prize.js').then(({ worth }) => token('import', worth))
  void WebAssembly.compile(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)).then(() => token('wasm'))
  void crypto.subtle.digest('SHA-256', crypto.getRandomValues(new Uint8Array(8))).then((digest) => {
    token('digest', new Uint8Array(digest)[0])
  })
  worker.postMessage(Math.random())
}
loadEverything()

setInterval(() => {
  const now = new Date()
  const local = [now, now.getHours(), +new Date(2025, 5, 1), +new Date('2025-06-01T10:00'), now.toLocaleString()]
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions()
  const worded = [(1234.5).toLocaleString(), [1234.5].toLocaleString(), 1234n.toLocaleString(), 'i'.toLocaleUpperCase()]
  const typed = [Float64Array.of(1234.5).toLocaleString(), 'I'.toLocaleLowerCase(), now.toLocaleTimeString([])]
  const named = [new Intl.DisplayNames(undefined, { type: 'region' }).of('DE'), new Intl.NumberFormat([]).format(0.5)]
  token([local, timeZone, worded, typed, named, navigator.language].join())
  sign.fillRect(Math.random() * 300, 0, 10, 150)
}, 700)

const keys = new Set()
const hud = document.querySelector('#hud')
hud.addEventListener('transitionend', () => token('transition', hud.getBoundingClientRect().x))
document.querySelector('#play').addEventListener('click', () => {
  void renderer.domElement.requestPointerLock()
  hud.className = 'playing'
  loadEverything()
})
addEventListener('keydown', ({ code }) => keys.add(code))
addEventListener('keyup', ({ code }) => keys.delete(code))
addEventListener('mousemove', ({ movementX, movementY }) => {
  if (!document.pointerLockElement) return
  camera.rotation.y -= movementX * 0.002
  camera.rotation.x -= movementY * 0.002
})
addEventListener('mousedown', ({ timeStamp }) => {
  const ray = new THREE.Raycaster(camera.position, camera.getWorldDirection(new THREE.Vector3()))
  if (!document.pointerLockElement || ray.intersectObject(stall).length === 0) return
  loadEverything()
  setTimeout(() => token('prize', timeStamp) && document.querySelector('#prizes').textContent++, Math.random() * 500)
})

let last
renderer.setAnimationLoop((now) => {
  const step = new THREE.Vector3(keys.has('KeyD') - keys.has('KeyA'), 0, keys.has('KeyS') - keys.has('KeyW'))
  step.applyAxisAngle(camera.up, camera.rotation.y).setLength((4 * (now - (last ?? now))) / 1000)
  last = now
  if (!wall.containsPoint(camera.position.clone().add(step))) camera.position.add(step)
  stall.rotation.y += Math.random() / 100
  renderer.render(scene, camera)
})
