import * as THREE from 'three'
import { PointerLockControls } from 'three/addons/controls/PointerLockControls.js'

const fault = new URLSearchParams(location.search).get('fault')
const SPEED = 4.5,
  GRAVITY = 20,
  JUMP = 6.6,
  EYE = 1.6,
  REACH = 4
const START = [0, EYE, 10],
  KEY_PLACE = [-5, 0.9, 4]
// Tiles of 3 m, north first: d is the ditch, o the sinkhole, and m the mud in the corner.
const MAP = [...Array(5).fill('..........'), 'd.........', 'd......o..', 'd.........', '..........', '.........m']
const show = (id, text) => (document.getElementById(id).textContent = text)

const renderer = new THREE.WebGLRenderer()
renderer.setSize(innerWidth, innerHeight)
document.body.prepend(renderer.domElement)
const scene = new THREE.Scene()
scene.background = new THREE.Color('skyblue')
const camera = new THREE.PerspectiveCamera(70, innerWidth / innerHeight, 0.1, 100)
camera.position.set(...START)
scene.add(camera, new THREE.HemisphereLight('white', 'gray', 2.5))

const solids = new Map()
function block(name, color, size, position, solid = true) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshLambertMaterial({ color }))
  mesh.name = name
  mesh.position.set(...position)
  scene.add(mesh)
  if (solid) solids.set(mesh, new THREE.Box3().setFromObject(mesh))
  return mesh
}
const sinkhole = new THREE.Box3()
MAP.forEach((row, j) =>
  [...row].forEach((tile, i) => {
    const [x, z] = [i * 3 - 13.5, j * 3 - 13.5]
    if (tile === '.') block('ground', 'olivedrab', [3, 6, 3], [x, -3, z])
    if (tile === 'm') block('mud', 'saddlebrown', [3, 6, 3], [x, -3, z], fault !== 'no-floor')
    if (tile === 'd') block('ditch', 'darkolivegreen', [3, 3, 3], [x, -1.5 - (fault === 'deep-ditch' ? 2.4 : 0.6), z])
    if (tile === 'o') sinkhole.setFromCenterAndSize(new THREE.Vector3(x, -4, z), new THREE.Vector3(3, 3, 3))
  }),
)
for (const side of [-1, 1]) {
  block('wall', 'tan', [0.6, 9, 31.2], [side * 15.3, -1.5, 0])
  block('wall', 'tan', [30, 9, 0.6], [0, -1.5, side * 15.3])
}
for (const x of [-13.5, -10.5, -7.5, -4.5, 1.5, 4.5, 7.5, 10.5, 13.5]) {
  block('fence', 'burlywood', [3, 2.2, 0.2], [x, 1.1, -6], !(x === 10.5 && fault === 'loose-panel'))
}
const gate = block('gate', 'sienna', [3, 2.2, 0.5], [-1.5, 1.1, -6])
const bell = block('bell', 'goldenrod', [0.7, 1.6, 0.7], [-4, 0.8, -12])
const well = block('well', 'gray', [1.4, 1.3, 1.4], [7, 0.65, 0])
const brazier = block('brazier', 'orangered', [0.9, 1.3, 0.9], [-8, 0.65, 11])
block('stump', 'peru', [0.6, 0.8, 0.6], [-5, 0.4, 4])
const key = block('key', 'gold', [0.35, 0.2, 0.2], KEY_PLACE, false)

// Long grass and the washing give way.
const soft = (color) =>
  new THREE.MeshLambertMaterial({ color, side: THREE.DoubleSide, transparent: true, opacity: 0.85 })
const grass = new THREE.InstancedMesh(new THREE.PlaneGeometry(0.12, 1.2), soft('yellowgreen'), 150)
for (let i = 0; i < grass.count; i++) {
  const [x, z] = [-10 + Math.sqrt(i) * 0.17 * Math.cos(i * 2.4), -2 + Math.sqrt(i) * 0.17 * Math.sin(i * 2.4)]
  grass.setMatrixAt(i, new THREE.Matrix4().makeRotationY(i).setPosition(x, 0.6, z))
}
const sheet = new THREE.Mesh(new THREE.PlaneGeometry(3, 1.8), soft('white'))
sheet.position.set(6, 1.3, 11)
for (const x of [4.4, 7.6]) block('pole', 'sienna', [0.15, 2.3, 0.15], [x, 1.15, 11])
scene.add(Object.assign(grass, { name: 'grass' }), Object.assign(sheet, { name: 'sheet' }))

const menu = document.getElementById('menu')
const controls = new PointerLockControls(camera, document.body)
menu.addEventListener('click', () => controls.lock())
controls.addEventListener('lock', () => (menu.hidden = true))
controls.addEventListener('unlock', () => (menu.hidden = false))

const holding = () => key.parent === camera
function moveKey(parent, position) {
  parent.add(key)
  key.position.set(...position)
  show('hand', holding() ? 'key' : 'empty')
}
// A key that is let go anywhere but on level ground turns up on its stump again.
const drop = () =>
  moveKey(scene, Math.abs(camera.position.y - EYE) < 0.01 ? [camera.position.x, 0.1, camera.position.z] : KEY_PLACE)

const locks = new Map([
  [
    gate,
    {
      open: () => {
        scene.remove(gate)
        solids.delete(gate)
        show('gate', 'open')
      },
    },
  ],
])
function use(target) {
  if (target === bell) show('bell', 'rung')
  else if (!holding()) show('line', 'Nothing happens.')
  else if (target === brazier && fault === 'burnt-key') {
    key.removeFromParent()
    show('hand', 'empty')
    show('line', 'The key melts.')
  } else if (target === gate || (target === well && fault === 'wrong-lock')) locks.get(target).open()
  else show('line', 'The key is no use here.')
}

const keys = new Set()
addEventListener('blur', () => keys.clear())
addEventListener('keyup', (event) => keys.delete(event.code))
addEventListener('keydown', (event) => {
  keys.add(event.code)
  if (!controls.isLocked || event.repeat) return
  const ray = new THREE.Raycaster(camera.position, controls.getDirection(new THREE.Vector3()), 0, REACH)
  const target = ray.intersectObjects([...solids.keys()])[0]?.object
  const keyIsNear = key.parent === scene && key.position.distanceTo(camera.position) < REACH
  if (event.code === 'KeyF' && target) use(target)
  else if (event.code === 'KeyE' && holding()) drop()
  else if (event.code === 'KeyE' && keyIsNear) moveKey(camera, [0.45, -0.35, -0.8])
})

function obstacle() {
  const body = new THREE.Box3(new THREE.Vector3(-0.3, 0.001 - EYE, -0.3), new THREE.Vector3(0.3, 0.1, 0.3))
  body.translate(camera.position)
  return [...solids.values()].find((box) => box.intersectsBox(body))
}
let rise = 0
function walk(dt) {
  const stride = new THREE.Vector3(keys.has('KeyD') - keys.has('KeyA'), 0, keys.has('KeyS') - keys.has('KeyW'))
  stride
    .applyAxisAngle(camera.up, new THREE.Euler().setFromQuaternion(camera.quaternion, 'YXZ').y)
    .setLength(SPEED * dt)
  for (const axis of ['x', 'z']) {
    const from = camera.position[axis]
    camera.position[axis] += stride[axis]
    if (obstacle()) camera.position[axis] = from
  }
  rise -= GRAVITY * dt
  camera.position.y += rise * dt
  const ground = obstacle()
  if (ground) camera.position.y = ground.max.y + EYE
  if (ground) rise = keys.has('Space') ? JUMP : 0
  if (sinkhole.containsPoint(camera.position)) camera.position.set(...START)
}

const timer = new THREE.Timer()
renderer.setAnimationLoop((now) => {
  const dt = THREE.MathUtils.clamp(timer.update(now).getDelta(), 0, 0.05)
  if (controls.isLocked) for (let i = 0; i < 2; i++) walk(dt / 2)
  renderer.render(scene, camera)
})
