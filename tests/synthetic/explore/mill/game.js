// A mill in first person, with stairs, a lift, a throw and a dialogue.
// What only looks like a bug: a pit that is left by a ladder which the definition does not name, gears that end the game
// with no `lost`, a cobweb, and a stone that comes back to its bench. `?fault=` switches on real ones.
import * as THREE from 'three'
import { PointerLockControls } from 'three/addons/controls/PointerLockControls.js'

const faults = new Set(new URLSearchParams(location.search).get('fault')?.split(','))
const show = (id, text) => (document.getElementById(id).textContent = text)

const renderer = new THREE.WebGLRenderer()
renderer.setSize(innerWidth, innerHeight)
document.body.prepend(renderer.domElement)
const scene = new THREE.Scene()
scene.background = new THREE.Color('lightsteelblue')
const camera = new THREE.PerspectiveCamera(70, innerWidth / innerHeight, 0.1, 100)
scene.add(camera, new THREE.HemisphereLight('white', 'gray', 2.5))

const solids = new Map()
const harden = (mesh) => solids.set(mesh, new THREE.Box3().setFromObject(mesh))
function block(name, color, size, position, solid = true) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshLambertMaterial({ color }))
  mesh.name = name
  mesh.position.set(...position)
  scene.add(mesh)
  if (solid) harden(mesh)
  return mesh
}
const keys = new Set()
addEventListener('blur', () => keys.clear())
addEventListener('keyup', (event) => keys.delete(event.code))
addEventListener('keydown', (event) => keys.add(event.code))

const SPEED = 4,
  GRAVITY = 20,
  EYE = 1.6,
  STEP = 0.35,
  REACH = 3.5,
  START = [0, EYE, 8],
  STONE_HOME = [3, 1.05, 4]
const el = (id) => document.getElementById(id)
for (let x = -8; x <= 8; x += 4)
  for (let z = -8; z <= 8; z += 4) {
    if (x === -8 && z === 4) block('pit', 'dimgray', [4, 1, 4], [x, -3.5, z])
    else block('floor', 'gray', [4, 4, 4], [x, -2, z])
  }
for (const side of [-1, 1]) {
  block('wall', 'tan', [0.3, 9.5, 20.6], [side * 10.15, 0.75, 0])
  block('wall', 'tan', [20, 9.5, 0.3], [0, 0.75, side * 10.15])
}
block('loft', 'peru', [20, 0.2, 6], [0, 2.9, -7])
for (let i = 1; i <= 12; i++) block('stair', 'burlywood', [3, i / 4, 0.5], [8.5, i / 8, 2.25 - i / 2])
for (const y of [0, 3])
  for (const x of [-3, 3]) {
    const partition = block('partition', 'wheat', [0.05, 2.5, 4], [x, y + 1.25, -8])
    if (x < 0 && faults.has('downstairs-collider')) solids.get(partition).translate(new THREE.Vector3(0, -y, 0))
  }
// The lift is a piston, which rises while it is stood on.
const lift = block('lift', 'slategray', [3, 6, 3], [-8.5, -2.95, -2.5])
const LIFT_TOP = faults.has('lift-overrun') ? 5.6 : 3,
  LADDER_TOP = faults.has('short-ladder') ? -1.8 : 0.1
const ladder = new THREE.Group()
for (const z of [3.6, 4.4])
  ladder.add(block('', 'sienna', [0.08, LADDER_TOP + 3, 0.08], [-6.06, (LADDER_TOP - 3) / 2, z], false))
for (let y = -2.7; y < LADDER_TOP; y += 0.3) ladder.add(block('', 'sienna', [0.06, 0.06, 0.8], [-6.06, y, 4], false))
scene.add(Object.assign(ladder, { name: 'ladder' }))
block('cobweb', 'gainsboro', [0.02, 2.5, 2], [3, 1.25, -5], false)
block('chaff', 'khaki', [1.6, 0.7, 1.6], [-3, 0.35, 8], false)
block('bench', 'sienna', [1, 0.9, 0.6], [3, 0.45, 4])
const gears = block('gears', 'darkred', [1.6, 0.3, 1.6], [7.5, 0.15, 7.5], false)
const vat = block('vat', 'darkslategray', [1.6, 1.3, 1.6], [-2, 0.65, -1])
const miller = block('miller', 'white', [0.7, 1.8, 0.7], [-2.5, 0.9, 4])
const sack = block('sack', 'beige', [0.9, 0.9, 0.9], [0, 5.3, -8], false)
const stone = block('stone', 'black', [0.25, 0.25, 0.25], STONE_HOME, false)

const controls = new PointerLockControls(camera, document.body)
el('menu').addEventListener('click', () => controls.lock())
controls.addEventListener('lock', () => (el('menu').hidden = true))
controls.addEventListener('unlock', () => (el('menu').hidden = !el('talk').hidden || !el('over').hidden))
const openScreen = (id) => {
  el(id).hidden = false
  controls.unlock()
}
const closeScreen = (id) => {
  el(id).hidden = true
  el('menu').hidden = false
  controls.lock()
}

let rise = 0,
  flight,
  stoneIdle = 0
const holding = () => stone.parent === camera
const state = (id) => el(id).textContent
function moveStone(parent, position, velocity) {
  parent.add(stone)
  stone.position.set(...position)
  flight = velocity
  stoneIdle = 0
  show('hand', holding() ? 'stone' : 'empty')
}
function restart() {
  camera.position.set(...START)
  camera.rotation.set(0, 0, 0)
  if (holding() && faults.has('retry-loses-stone')) stone.removeFromParent()
  else moveStone(scene, STONE_HOME)
  sack.position.y = 5.3
  sack.visible = true
  for (const [id, text] of Object.entries({ job: 'none', hand: 'empty', sack: 'hanging', line: '' })) show(id, text)
}
restart()
el('again').addEventListener('click', () => {
  restart()
  closeScreen('over')
})
const LORE = { mill: ['Older than me.'], [faults.has('no-news') ? 'gossip' : 'news']: ['Mind the gears.'] }
el('talk').addEventListener(
  'click',
  ({
    target: {
      dataset: { say },
    },
  }) => {
    if (say === 'job' && state('job') === 'none') {
      show('job', 'fetch the sack')
      show('line', 'Knock my sack down, in the loft.')
    }
    if (say === 'job' || say === 'bye') closeScreen('talk')
    else if (say) show('says', LORE[say].join(' '))
  },
)
function use(target) {
  if (target === miller && state('sack') === 'carried' && state('job') !== 'none') {
    show('job', 'done')
    show('sack', 'delivered')
  } else if (target === miller) {
    show('says', 'Well?')
    openScreen('talk')
  } else if (target === sack && state('sack') === 'fallen') {
    sack.visible = false
    show('sack', 'carried')
  }
}
addEventListener('keydown', ({ code, repeat }) => {
  if (!controls.isLocked || repeat) return
  const ahead = controls.getDirection(new THREE.Vector3())
  const target = new THREE.Raycaster(camera.position, ahead, 0, REACH).intersectObjects([...solids.keys(), sack])[0]
    ?.object
  if (code === 'KeyF') use(target)
  else if (code === 'KeyG' && holding()) moveStone(scene, camera.position.toArray(), ahead.multiplyScalar(10))
  else if (code === 'KeyE' && holding()) moveStone(scene, camera.position.toArray(), new THREE.Vector3())
  else if (code === 'KeyE' && stone.parent && stone.position.distanceTo(camera.position) < REACH)
    moveStone(camera, [0.45, -0.35, -0.8])
})

// Wherever the stone goes, it is back on the bench 5 s after it left the hand.
function fly(dt) {
  if (stone.parent !== scene) return
  if ((stoneIdle += dt) > 5) moveStone(scene, STONE_HOME)
  if (!flight) return
  flight.y -= 9.8 * dt
  const next = stone.position.clone().addScaledVector(flight, dt)
  const hit = [...solids].find(([, box]) => box.containsPoint(next))?.[0]
  if (state('sack') === 'hanging' && next.distanceTo(sack.position) < 0.8) {
    sack.position.y = 3.45
    show('sack', 'fallen')
  }
  if (hit === vat && faults.has('hungry-vat')) stone.removeFromParent()
  else if (hit) flight.set(0, 0, 0)
  else stone.position.copy(next)
}
function obstacles(clearance) {
  const body = new THREE.Box3(
    new THREE.Vector3(-0.3, clearance - EYE, -0.3),
    new THREE.Vector3(0.3, 0.1, 0.3),
  ).translate(camera.position)
  return [...solids.values()].filter((box) => box.intersectsBox(body))
}
function walk(dt) {
  const at = camera.position
  const stride = new THREE.Vector3(keys.has('KeyD') - keys.has('KeyA'), 0, keys.has('KeyS') - keys.has('KeyW'))
  stride
    .applyAxisAngle(camera.up, new THREE.Euler().setFromQuaternion(camera.quaternion, 'YXZ').y)
    .setLength(SPEED * dt)
  for (const axis of ['x', 'z']) {
    const from = at[axis]
    at[axis] += stride[axis]
    if (obstacles(STEP).length) at[axis] = from
  }
  const climbing =
    stride.x > 0 && Math.abs(at.x + 6.3) < 0.25 && Math.abs(at.z - 4) < 0.6 && at.y - EYE < LADDER_TOP - 0.2
  rise = climbing ? 2.5 : Math.max(Math.min(rise, 0) - GRAVITY * dt, -12)
  at.y += rise * dt
  const below = obstacles(0.001).filter((box) => box.max.y < at.y - 1)
  if (below.length) {
    at.y = Math.max(...below.map((box) => box.max.y)) + EYE
    rise = 0
  }
  const riding = at.x < -7 && at.x > -10.2 && at.z < -1 && at.z > (at.y - EYE > 2.6 ? -4 : -3.7)
  lift.position.y = THREE.MathUtils.clamp(lift.position.y + (riding ? 2 : -2) * dt, -2.95, LIFT_TOP - 3)
  harden(lift)
  if (Math.hypot(at.x - gears.position.x, at.z - gears.position.z) < 1.1 && el('over').hidden) openScreen('over')
}

const timer = new THREE.Timer()
renderer.setAnimationLoop((now) => {
  const dt = THREE.MathUtils.clamp(timer.update(now).getDelta(), 0, 0.05)
  if (controls.isLocked)
    for (let i = 0; i < 2; i++) {
      walk(dt / 2)
      fly(dt / 2)
    }
  gears.rotation.y += dt
  renderer.render(scene, camera)
})
