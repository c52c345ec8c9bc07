// A museum in an isometric view, with doors. What only looks like a bug: beads, a hologram, a balcony with no rail, a chute
// and a live grid. `?fault=` switches on a real one.
import * as THREE from 'three'

const fault = new URLSearchParams(location.search).get('fault')
const SPEED = 4,
  RADIUS = 0.35,
  REACH = 1.4,
  START = [-6, 0, 5.5]
// West, north, east and south.
const ROOMS = {
  lobby: [-10, 0, 6, 8],
  closet: [6, 0, 10, 8],
  office: [-10, -8, 0, 0],
  vault: [0, -8, 10, 0],
  balcony: [-4, 8, 1, 11],
}
const show = (id, text) => (document.getElementById(id).textContent = text)

const renderer = new THREE.WebGLRenderer()
renderer.setSize(innerWidth, innerHeight)
document.body.prepend(renderer.domElement)
const scene = new THREE.Scene()
scene.background = new THREE.Color('midnightblue')
const aspect = innerWidth / innerHeight
const camera = new THREE.OrthographicCamera(-12.5 * aspect, 12.5 * aspect, 12.5, -12.5, 0.1, 120)
camera.position.set(20, 36, 20)
camera.lookAt(0, 0, 0)
scene.add(new THREE.HemisphereLight('white', 'gray', 2.5))

const solids = new Map()
const bounds = (mesh) => new THREE.Box3().setFromObject(mesh)
function block(name, color, size, position, solid = true) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshLambertMaterial({ color }))
  mesh.name = name
  mesh.position.set(...position)
  scene.add(mesh)
  if (solid) solids.set(mesh, bounds(mesh))
  return mesh
}
for (const [w, n, e, s] of Object.values(ROOMS))
  block('floor', 'wheat', [e - w, 0.4, s - n], [(w + e) / 2, -0.2, (n + s) / 2], false)
for (const [w, n, e, s] of [
  [-10, -8, 10, -8],
  [-10, -8, -10, 8],
  [10, -8, 10, 8],
  [-10, 8, -2.6, 8],
  [-0.4, 8, 10, 8],
  [-10, 0, -6.1, 0],
  [-3.9, 0, 10, 0],
  [0, -8, 0, -5.1],
  [0, -2.9, 0, 0],
  [6, 0, 6, 2.9],
  [6, 5.1, 6, 8],
])
  block('wall', 'gainsboro', [e - w + 0.3, 2, s - n + 0.3], [(w + e) / 2, 1, (n + s) / 2])
const officeDoor = block('office_door', 'sienna', [1.9, 2, 0.3], [-5, 1, 0])
const vaultDoor = block('vault_door', 'steelblue', [0.3, 2, 1.9], [0, 1, -4])
const slidingDoor = block('sliding_door', 'teal', [0.3, 2, 1.9], [6, 1, 4])
vaultDoor.userData.locked = true
const bookcase = block('bookcase', 'saddlebrown', [4, 1.9, 0.6], [2.2, 0.95, 4])
bookcase.rotation.y = Math.PI / 2
solids.set(bookcase, bounds(bookcase))
block('desk', 'peru', [2.4, 0.8, 0.8], [-6.5, 0.4, -6])
block('plinth', 'white', [0.7, 0.9, 0.7], [6, 0.45, -4])
const radio = block('radio', 'maroon', [0.7, 1.1, 0.6], [-9, 0.55, 2])
const bag = block('bag', 'darkgreen', [0.8, 0.7, 0.6], [-8, 0.35, 6.5])
const items = [
  block('card', 'cyan', [0.4, 0.1, 0.3], [-7.4, 0.85, -5.8], false),
  block('mug', 'pink', [0.25, 0.3, 0.25], [-5.5, 0.95, -5.8], false),
  block('gem', 'magenta', [0.35, 0.35, 0.35], [6, 1.08, -4], false),
]
for (const item of items) item.userData.home = item.position.clone()
const chute = block('chute', 'black', [1.2, 0.02, 1.2], [-8.8, 0.01, -2], false)
const grid = block('live_grid', 'yellow', [1.6, 0.02, 1.6], [8.5, 0.01, -6.5], false)

// A bead curtain and a hologram are walked through.
const beads = new THREE.InstancedMesh(
  new THREE.CylinderGeometry(0.03, 0.03, 1.9, 5),
  new THREE.MeshLambertMaterial({ color: 'coral' }),
  16,
)
for (let i = 0; i < beads.count; i++) beads.setMatrixAt(i, new THREE.Matrix4().setPosition(-2.4 + i * 0.12, 1.05, 8))
scene.add(Object.assign(beads, { name: 'bead_curtain' }))
Object.assign(block('hologram', 'aqua', [1, 1.8, 1], [-1.5, 0.9, 3], false).material, {
  transparent: true,
  opacity: 0.35,
  depthWrite: false,
})

const thief = Object.assign(new THREE.Group(), { name: 'thief' })
thief.add(
  new THREE.Mesh(
    new THREE.CapsuleGeometry(RADIUS, 0.9).translate(0, 0.8, 0),
    new THREE.MeshLambertMaterial({ color: 'indigo' }),
  ),
)
thief.position.set(...START)
scene.add(thief)
const at = thief.position
const body = () =>
  new THREE.Box3(new THREE.Vector3(-RADIUS, 0, -RADIUS), new THREE.Vector3(RADIUS, 1.6, RADIUS)).translate(at)
let held = null,
  job = 'on',
  tune = null

// There is one hand, so what it held goes back to where it was found.
function take(item) {
  if (held && fault === 'swap-loses-item') held.removeFromParent()
  else if (held) {
    scene.add(held)
    held.position.copy(held.userData.home)
  }
  thief.add((held = item))
  item.position.set(0, 1.8, 0)
  show('hand', item.name)
}
function setDoor(door, open) {
  if (!open && bounds(door).intersectsBox(body())) return
  door.visible = !open
  if (open) solids.delete(door)
  else if (door === slidingDoor || fault !== 'ghost-door') solids.set(door, bounds(door))
  if (door !== slidingDoor) show(door.name, open ? 'open' : 'shut')
}
function play() {
  const id = setInterval(() => radio.material.color.offsetHSL(0.1, 0, 0), 400)
  return { stop: () => clearInterval(id) }
}
function use(thing) {
  if (thing === radio) {
    tune = tune ? tune.stop() : play()
    show('line', tune ? 'A waltz.' : 'Silence.')
  } else if (thing === bag && held?.name === 'gem') show('job', (job = 'done'))
  else if (thing === bag) show('line', 'The bag is for the gem.')
  else if (thing.userData.locked && held?.name !== 'card') show('line', 'It wants a card.')
  else {
    thing.userData.locked = false
    setDoor(thing, thing.visible)
  }
}
const gap = (thing) => bounds(thing).distanceToPoint(at.clone().setY(thing.position.y))
const nearest = (things) => things.filter((thing) => gap(thing) < REACH).sort((a, b) => gap(a) - gap(b))[0]
const keys = new Set()
addEventListener('blur', () => keys.clear())
addEventListener('keyup', (event) => keys.delete(event.code))
addEventListener('keydown', (event) => {
  keys.add(event.code)
  if (job === 'failed' || event.repeat) return
  const item = nearest(items.filter(({ parent }) => parent === scene)),
    thing = nearest([officeDoor, vaultDoor, radio, bag])
  if (event.code === 'KeyE' && item) take(item)
  if (event.code === 'KeyF' && thing) use(thing)
})

const roomHere = () =>
  Object.keys(ROOMS).find(
    (name) => at.x >= ROOMS[name][0] && at.z >= ROOMS[name][1] && at.x <= ROOMS[name][2] && at.z <= ROOMS[name][3],
  )
const offFloor = () => !roomHere()
const standsOn = (patch) => bounds(patch).containsPoint(at.clone().setY(patch.position.y))
function step(dt) {
  const stride = new THREE.Vector3(
    keys.has('ArrowRight') - keys.has('ArrowLeft'),
    0,
    keys.has('ArrowDown') - keys.has('ArrowUp'),
  )
  stride.applyAxisAngle(camera.up, Math.PI / 4).setLength(SPEED * dt)
  for (const axis of ['x', 'z']) {
    const from = at[axis]
    at[axis] += stride[axis]
    const box = body()
    if (offFloor() || [...solids.values()].some((solid) => solid.intersectsBox(box))) at[axis] = from
  }
  const before = slidingDoor.position.x - at.x
  const sensed = Math.abs(at.z - 4) < 1.5 && Math.abs(before) < 1.6
  setDoor(slidingDoor, sensed)
  if (standsOn(chute)) {
    at.set(...START)
    show('line', 'The laundry chute drops you in the lobby.')
  }
  if (standsOn(grid) && job === 'on') {
    show('job', (job = 'failed'))
    show('line', 'Electrocuted. Reload to try again.')
  }
  show('room', roomHere() ?? '')
}

const timer = new THREE.Timer()
renderer.setAnimationLoop((now) => {
  const dt = THREE.MathUtils.clamp(timer.update(now).getDelta(), 0, 0.05)
  if (job !== 'failed') step(dt)
  renderer.render(scene, camera)
})
