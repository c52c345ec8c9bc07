// Two coins on a lawn. The query picks how the body moves, how the game pauses, and what is wrong with it.
import * as THREE from 'three'

const query = new URLSearchParams(location.search)
const [move, pause, fault] = ['move', 'pause', 'fault'].map((name) => query.get(name))
const $ = (id) => document.getElementById(id)

const renderer = new THREE.WebGLRenderer()
const canvas = document.body.insertBefore(renderer.domElement, document.body.firstChild)
const scene = new THREE.Scene()
const camera = new THREE.PerspectiveCamera(60, 1, 0.1, 200)
function fit() {
  renderer.setPixelRatio(devicePixelRatio)
  renderer.setSize(innerWidth, innerHeight)
  camera.aspect = innerWidth / innerHeight
  camera.updateProjectionMatrix()
}
fit()
addEventListener('resize', fit)
camera.position.set(0, 26, 14)
camera.lookAt(0, 0, -4)

function box(name, size, at) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshBasicMaterial())
  mesh.name = name
  mesh.position.set(...at)
  scene.add(mesh)
  return mesh
}
const lawn = box('lawn', [60, 1, 60], [0, -0.5, 0])
const hero = box('hero', [0.6, 1.6, 0.6], [0, 0.8, 4])
const coins = [box('near', [0.5, 0.5, 0.5], [0, 0.5, -6]), box('far', [0.5, 0.5, 0.5], [9, 0.5, -12])]
const edge = Number(query.get('fence') ?? 28)

let isPaused = query.has('menu')
let countdown = 0
$('menu').hidden = !isPaused
const keys = new Set()
const nameOf = (event) => (fault === 'letters' ? `Key${event.key.toUpperCase()}` : event.code)
addEventListener('keydown', (event) => {
  keys.add(nameOf(event))
  if (event.code === 'KeyP') setPaused(!isPaused)
})
addEventListener('keyup', (event) => keys.delete(nameOf(event)))
if (fault !== 'stuck') addEventListener('blur', () => keys.clear())

function setPaused(value) {
  isPaused = value
  if (pause === 'menu' || !value) $('menu').hidden = !value
  if (pause === 'veil' || pause === 'countdown') $('paused').hidden = !value
  if (pause === 'button') $('corner').hidden = !value
  if (pause === 'key') $('status').textContent = value ? 'Paused' : ''
  if (pause === 'countdown' && !value) countdown = 3
  if (pause === 'loop') renderer.setAnimationLoop(value ? null : frame)
}
if (pause) addEventListener('blur', () => setPaused(true))
if (pause === 'loop') addEventListener('focus', () => setTimeout(() => setPaused(false), 200))
for (const id of ['play', 'corner', 'paused']) $(id).addEventListener('click', () => setPaused(false))
$('quit').addEventListener('click', () => scene.clear())

let isBlind = false
if (fault === 'blind') canvas.addEventListener('webglcontextlost', () => (isBlind = true))

const velocity = new THREE.Vector3()
const axis = (plus, minus) => keys.has(plus) - keys.has(minus)
const wish = () => new THREE.Vector3(axis('KeyD', 'KeyA'), 0, axis('KeyS', 'KeyW')).normalize()
let errand
let hop = 0
canvas.addEventListener('pointerdown', ({ clientX, clientY }) => {
  const ray = new THREE.Raycaster()
  ray.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera)
  errand = ray.intersectObject(lawn)[0]?.point.setY(hero.position.y)
})

const MOVES = {
  walk: () => velocity.copy(wish()).multiplyScalar(4),
  skate: (dt) => velocity.addScaledVector(wish(), 5 * dt).multiplyScalar(Math.exp(-0.8 * dt)),
  drift: (dt) => velocity.addScaledVector(wish(), 3 * dt).clampLength(0, 4),
  // A step that has begun is finished.
  hop(dt) {
    if ((hop -= dt) > 0) return
    velocity.copy(wish()).multiplyScalar(2)
    if (velocity.length() > 0) hop = 0.55
  },
  drive(dt) {
    const ahead = new THREE.Vector3(0, 0, -1).applyQuaternion(hero.quaternion)
    const speed = (velocity.dot(ahead) + 6 * axis('KeyW', 'KeyS') * dt) * Math.exp(-0.7 * dt)
    hero.rotateY(axis('KeyA', 'KeyD') * speed * 0.4 * dt)
    velocity.copy(ahead).multiplyScalar(speed)
  },
  run: () => velocity.set(4 * axis('KeyD', 'KeyA'), 0, -2),
  click: (dt) =>
    velocity
      .copy(errand?.clone().sub(hero.position) ?? new THREE.Vector3())
      .divideScalar(dt)
      .clampLength(0, 5),
}

let last
let timeLeft = Number(query.get('limit') ?? Infinity)
function frame(now) {
  const dt = Math.min((now - (last ?? now)) / 1000, 0.05)
  last = now
  if (!isPaused && dt > 0 && (countdown -= dt) <= 0) {
    MOVES[move ?? 'walk'](dt)
    hero.position.addScaledVector(velocity, dt)
    hero.position.z = Math.max(hero.position.z, -edge)
    if ((timeLeft -= dt) < 0) $('status').textContent = 'Too late'
    for (const coin of coins) {
      if (coin.userData.isTaken || coin.position.distanceTo(hero.position) > 2.2) continue
      coin.userData.isTaken = true
      $('coins').textContent++
      timeLeft = Infinity
    }
  }
  if (!isBlind) renderer.render(scene, camera)
  else scene.updateMatrixWorld()
}
renderer.setAnimationLoop(frame)
