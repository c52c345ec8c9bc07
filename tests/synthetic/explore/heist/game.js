// A heist seen from above, with a crate that is pushed by walking into it, plates, a timed door and a guard.
// What only looks like a bug: a curtain, a palm, a guard who sends the thief back, and an office that shuts until its
// inner plate is stepped on. `?fault=` switches on real ones.
import * as THREE from 'three'

const faults = new Set(new URLSearchParams(location.search).get('fault')?.split(','))
const show = (id, text) => (document.getElementById(id).textContent = text)

const renderer = new THREE.WebGLRenderer()
renderer.setSize(innerWidth, innerHeight)
document.body.prepend(renderer.domElement)
const scene = new THREE.Scene()
scene.background = new THREE.Color('black')
const camera = new THREE.PerspectiveCamera(50, innerWidth / innerHeight, 0.1, 100)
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

const SPEED = 4.5,
  REACH = 2.6,
  START = [0, 0.8, 10],
  CRATE_HOME = new THREE.Vector3(3, 0.6, 7)
// Tiles of 2 m, north first: O is the office door, V the vault, G the gate, C the curtain and x the old fire exit.
const MAP = [
  '#############',
  '#...#...#...#',
  '#...#...#...#',
  '##O##...##V##',
  '#...........x',
  '#...........#',
  '######G######',
  '#..#........#',
  '#..C........#',
  '#..#........#',
  '#..#........#',
  '#############',
]
const doors = {}
block('floor', 'slategray', [26, 0.4, 24], [0, -0.2, 1], false)
MAP.forEach((row, j) =>
  row.split('').forEach((tile, i) => {
    const at = [i * 2 - 12, 1, j * 2 - 10],
      id = { O: 'office', V: 'vault', G: 'gate' }[tile]
    if (tile === '#' || (tile === 'x' && !faults.has('fire-exit'))) block('wall', 'tan', [2, 2, 2], at)
    if (tile === 'C') block('curtain', 'darkred', [0.12, 2, 2], at, false)
    if (id) doors[id] = block(`${id}_door`, 'steelblue', [2, 2, 0.4], at)
  }),
)
const plate = (name, x, z, size = 1.2) => block(name, 'yellow', [size, 0.04, size], [x, 0.02, z], false)
const bigPlate = plate('big_plate', 7, 7, 1.8),
  outerPlate = plate('outer_plate', -5, -1),
  innerPlate = plate('inner_plate', -10, -6)
block('rug', 'purple', [3, 0.02, 2], [-1, 0.01, 6], false)
block('palm', 'green', [0.9, 1.6, 0.9], [10, 0.8, 0], false)
block('laser', 'red', [6, 0.05, 0.05], [0, 0.8, -4], false)
const crate = block('crate', 'peru', [1.2, 1.2, 1.2], CRATE_HOME.toArray())
const fusebox = block('fusebox', 'silver', [0.8, 1.4, 0.5], [-9, 0.7, 10.7])
const showcase = block('showcase', 'lightcyan', [1, 1.2, 1], [8, 0.6, -8])
const guard = block('guard', 'navy', [0.7, 1.7, 0.7], [0, 0.85, -6], false)
const thief = block('thief', 'white', [0.6, 1.6, 0.6], START, false)
const tools = {
  card: block('card', 'lime', [0.5, 0.1, 0.35], [-7, 0.3, -7.5], false),
  crowbar: block('crowbar', 'crimson', [0.9, 0.12, 0.12], [-3, 0.3, 9], false),
}

const owned = new Set()
let hand,
  officeTime = 0,
  crateIdle = 0
const gap = (a, b) => Math.hypot(a.position.x - b.position.x, a.position.z - b.position.z)
const boxOf = (mesh) =>
  new THREE.Box3().setFromCenterAndSize(
    mesh.position,
    new THREE.Vector3(1, 1, 1).multiplyScalar(mesh.geometry.parameters.width),
  )
const obstacle = (mesh) => [...solids].find(([other, box]) => other !== mesh && box.intersectsBox(boxOf(mesh)))?.[0]
function showTools() {
  if (!owned.has(hand)) hand = undefined
  show('tools', [...owned].join(', '))
  show('hand', hand ?? 'nothing')
}
// A door never shuts on the thief or the crate.
function setDoor(id, open) {
  const door = doors[id]
  if (open !== door.visible || (!open && (gap(door, thief) < 1.5 || gap(door, crate) < 1.9))) return
  door.visible = !open
  if (open) solids.delete(door)
  else if (!(id === 'office' && faults.has('ghost-after-timer'))) harden(door)
  show(id, open ? 'open' : 'shut')
}
function use(target) {
  if (target === doors.vault && hand === 'card') setDoor('vault', true)
  else if (target === showcase && hand === 'crowbar') show('gem', 'stolen')
  else if (target === fusebox && faults.has('blown-fuse')) scene.getObjectByName('lamp').intensity = 0
  else show('line', target === fusebox ? 'The lights flicker.' : 'That needs another tool.')
}
addEventListener('keydown', ({ code, repeat }) => {
  const tool = { Digit1: 'card', Digit2: 'crowbar' }[code]
  if (owned.has(tool)) {
    hand = tool
    showTools()
  }
  const target = [showcase, fusebox, doors.vault].find((mesh) => mesh.visible && gap(mesh, thief) < REACH)
  if (code === 'KeyE' && !repeat && target) use(target)
})

function slide(mesh, axis, by) {
  mesh.position[axis] += by
  if (mesh === thief && obstacle(thief) === crate) {
    slide(crate, axis, by)
    harden(crate)
    crateIdle = 0
  }
  if (obstacle(mesh)) mesh.position[axis] -= by
}
// The guard walks the thief back to the door, and returns the card to the office.
function caught() {
  thief.position.set(...START)
  if (obstacle(thief)) {
    crate.position.copy(CRATE_HOME)
    harden(crate)
  }
  if (owned.delete('card') && !faults.has('pocketed-card')) scene.add(tools.card)
  showTools()
  show('line', 'Caught!')
}
function step(dt, time) {
  const stride = new THREE.Vector3(
    keys.has('KeyD') - keys.has('KeyA'),
    0,
    keys.has('KeyS') - keys.has('KeyW'),
  ).setLength(SPEED * dt)
  for (const axis of ['x', 'z']) if (stride[axis]) slide(thief, axis, stride[axis])
  for (const [name, mesh] of Object.entries(tools)) {
    if (mesh.parent && gap(mesh, thief) < 1) {
      scene.remove(mesh)
      owned.add(name)
      showTools()
    }
  }
  // A crate that is left off its plate for 3 s goes home, once the thief is out of the way.
  const weighed = gap(crate, bigPlate) < 1.1
  crateIdle += dt
  if (!weighed && crateIdle > 3 && thief.position.distanceTo(CRATE_HOME) > 1.4 && !faults.has('wedged-crate')) {
    crate.position.copy(CRATE_HOME)
    harden(crate)
  }
  setDoor('gate', weighed)
  officeTime -= dt
  if (gap(thief, outerPlate) < 0.9 || (gap(thief, innerPlate) < 0.9 && !faults.has('dead-plate'))) officeTime = 5
  setDoor('office', officeTime > 0)
  guard.position.set(2 * Math.cos(time * 0.6), 0.85, -6 + 2 * Math.sin(time * 0.6))
  if (gap(guard, thief) < 1.5) caught()
}

const timer = new THREE.Timer()
camera.position.set(0, 28, 7)
camera.lookAt(0, 0, 1)
renderer.setAnimationLoop((now) => {
  const dt = THREE.MathUtils.clamp(timer.update(now).getDelta(), 0, 0.05)
  for (let i = 0; i < 2; i++) step(dt / 2, timer.getElapsed())
  renderer.render(scene, camera)
})
