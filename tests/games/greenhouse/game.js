import * as THREE from 'three'
import { Capsule } from 'three/addons/math/Capsule.js'
import { Octree } from 'three/addons/math/Octree.js'

const ACCELERATION = 22
const FRICTION = 5
const REACH = 3
const SECONDS_TO_WATER = 1.5

const canvas = document.getElementById('view')
const renderer = new THREE.WebGLRenderer({ canvas })
renderer.setSize(innerWidth, innerHeight)
const scene = new THREE.Scene()
scene.background = new THREE.Color('lightcyan')
const camera = new THREE.PerspectiveCamera(75, innerWidth / innerHeight, 0.05, 60)
camera.rotation.order = 'YXZ'
const building = new THREE.Group()
const sun = new THREE.DirectionalLight('white', 1.4)
sun.position.set(-2, 6, 3)
scene.add(camera, building, sun, new THREE.HemisphereLight('white', 'darkolivegreen', 1.4))

function place(parent, name, geometry, color, x, y, z) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color }))
  mesh.name = name
  mesh.position.set(x, y, z)
  parent.add(mesh)
  return mesh
}
const box = (x, y, z) => new THREE.BoxGeometry(x, y, z)
place(building, 'floor', box(16, 0.4, 20), 'burlywood', 0, -0.2, 0)
place(building, 'mezzanine', box(16, 0.3, 6), 'peru', 0, 2.85, -7)
place(building, 'railing', box(13, 1, 0.15), 'seagreen', -1.5, 3.5, -4.1)
place(building, 'bench', box(1.2, 0.8, 0.7), 'sienna', -4, 0.4, -8)
for (const side of [-1, 1]) {
  place(building, 'wall', box(0.4, 7, 20), 'honeydew', side * 8.2, 3.5, 0)
  place(building, 'wall', box(16, 7, 0.4), 'honeydew', 0, 3.5, side * 10.2)
}
const slope = new THREE.Shape().moveTo(0, 0).lineTo(10, 0).lineTo(10, 3)
const wedge = new THREE.ExtrudeGeometry(slope, { depth: 3, bevelEnabled: false }).rotateY(Math.PI / 2)
place(building, 'ramp', wedge, 'peru', 5, 0, 6)
const plants = [
  ['fern', -4, 3, -8],
  ['tomato', -6, 0, 6],
].map(([name, x, y, z]) => {
  place(building, 'pot', new THREE.CylinderGeometry(0.5, 0.4, 0.7, 8), 'chocolate', x, y + 0.35, z)
  return { water: 0, mesh: place(scene, name, new THREE.IcosahedronGeometry(0.45), 'khaki', x, y + 1.05, z) }
})
const octree = new Octree().fromGraphNode(building)

// Dressing: drawn, but left out of the octree.
place(scene, 'stripe', new THREE.PlaneGeometry(16, 1.5).rotateX(-Math.PI / 2), 'gold', 0, 0.01, -1)
const lamp = place(scene, 'lamp', new THREE.ConeGeometry(0.5, 0.4, 12), 'orange', -2, 1.8, 0.5)
place(lamp, 'cord', box(0.03, 5, 0.03), 'black', 0, 2.7, 0)
const can = place(scene, 'can', new THREE.CylinderGeometry(0.17, 0.2, 0.36, 12), 'steelblue', -4, 0.98, -8)
place(can, 'spout', box(0.05, 0.05, 0.3), 'steelblue', 0, 0.1, -0.28)

const body = new Capsule(new THREE.Vector3(0, 0.35, 8), new THREE.Vector3(0, 1.55, 8), 0.35)
const velocity = new THREE.Vector3()
const wanted = { yaw: 0, pitch: 0 }
const down = {}
let fallSpeed = 0
const show = (id, text) => (document.getElementById(id).textContent = text)
const playing = () => document.pointerLockElement === canvas

function inSight(mesh, radius) {
  const gaze = new THREE.Ray(camera.position, camera.getWorldDirection(new THREE.Vector3()))
  const spot = gaze.intersectSphere(new THREE.Sphere(mesh.position, radius), new THREE.Vector3())
  const distance = spot ? spot.distanceTo(camera.position) : Infinity
  const blocker = octree.rayIntersect(gaze)
  return distance < REACH && (!blocker || blocker.distance > distance)
}

canvas.addEventListener('click', () => playing() || canvas.requestPointerLock())
document.addEventListener('pointerlockchange', () => {
  show('hint', playing() ? 'E takes the can. Hold V to water.' : 'Click to begin')
})
document.addEventListener('mousemove', (event) => {
  if (!playing()) return
  wanted.yaw -= event.movementX * 0.0031
  // Flight-stick style: pull the mouse back to look up.
  wanted.pitch = THREE.MathUtils.clamp(wanted.pitch + event.movementY * 0.0024, -1.4, 1.4)
})
document.addEventListener('keyup', (event) => (down[event.code] = false))
document.addEventListener('keydown', (event) => {
  down[event.code] = playing()
  if (event.code !== 'KeyE' || !playing() || can.parent === camera || !inSight(can, 0.48)) return
  camera.add(can)
  can.position.set(0.45, -0.45, -0.7)
  show('carrying', 'the can')
})

function move(dt) {
  const push = new THREE.Vector3(!!down.KeyD - !!down.KeyA, 0, !!down.KeyS - !!down.KeyW)
  push.normalize().applyAxisAngle(camera.up, camera.rotation.y)
  velocity.addScaledVector(push, ACCELERATION * dt).multiplyScalar(Math.exp(-FRICTION * dt))
  body.translate(velocity.clone().multiplyScalar(dt))
  const bump = octree.capsuleIntersect(body)
  if (bump && Math.abs(bump.normal.y) < 0.5) velocity.projectOnPlane(bump.normal).setY(0)
  if (bump) body.translate(bump.normal.multiplyScalar(bump.depth))
  fallSpeed += 20 * dt
  body.translate(new THREE.Vector3(0, -fallSpeed * dt, 0))
  const ground = octree.capsuleIntersect(body)
  if (ground && ground.normal.y > 0.5) {
    body.translate(new THREE.Vector3(0, ground.depth / ground.normal.y, 0))
    fallSpeed = 1.5 // enough to keep the feet on the ramp on the way down
  }
}

let before
function frame(now) {
  const dt = Math.min((now - (before ?? now)) / 1000, 0.1)
  before = now
  camera.rotation.y = THREE.MathUtils.damp(camera.rotation.y, wanted.yaw, 10, dt)
  camera.rotation.x = THREE.MathUtils.damp(camera.rotation.x, wanted.pitch, 10, dt)
  for (let i = 0; i < 3; i++) move(dt / 3)
  camera.position.copy(body.end)
  show('level', body.start.y > 3.2 ? 'Mezzanine' : body.start.y > 0.5 ? 'Ramp' : 'Ground floor')
  const pouring = down.KeyV && can.parent === camera
  can.rotation.x = pouring ? -0.7 : 0
  for (const plant of plants) {
    if (pouring && inSight(plant.mesh, 0.6)) plant.water = Math.min(1, plant.water + dt / SECONDS_TO_WATER)
    plant.mesh.material.color.set('khaki').lerp(new THREE.Color('green'), plant.water)
    show(plant.mesh.name, `${Math.floor(plant.water * 100)}%`)
  }
  renderer.render(scene, camera)
  requestAnimationFrame(frame)
}
requestAnimationFrame(frame)
