// A fort with a chase camera and tank controls. What only looks like a bug: reeds, a banner, a shaft that respawns, lava,
// and a portcullis that drops again. `?fault=` switches on a real one.
import * as THREE from 'three'

const fault = new URLSearchParams(location.search).get('fault')
const SPEED = 4.5,
  TURN = 2.8,
  GRAVITY = 20,
  JUMP = 7.1,
  RADIUS = 0.35,
  HEIGHT = 1.6,
  REACH = 2.2,
  TERRACE = 2,
  OPEN_FOR = 7
const TORCH_PLACE = [2.5, 1.2, 4],
  CHECKPOINT = [9.5, 0, 9.5]
const show = (id, text) => (document.getElementById(id).textContent = text)

const renderer = new THREE.WebGLRenderer()
renderer.setSize(innerWidth, innerHeight)
document.body.prepend(renderer.domElement)
const scene = new THREE.Scene()
scene.background = new THREE.Color('lightsteelblue')
const camera = new THREE.PerspectiveCamera(60, innerWidth / innerHeight, 0.1, 100)
scene.add(new THREE.HemisphereLight('white', 'gray', 2.5))

const solids = new Map()
function block(name, color, size, position, solid = true) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshLambertMaterial({ color }))
  mesh.name = name
  mesh.position.set(...position)
  scene.add(mesh)
  if (solid) solids.set(mesh, new THREE.Box3().setFromObject(mesh))
  return mesh
}
// The yard, round a shaft at x 6..9 and z 3..6, and the terrace with its one step.
for (const [w, d, x, z] of [
  [18, 24, -3, 0],
  [3, 24, 10.5, 0],
  [3, 15, 7.5, -4.5],
  [3, 6, 7.5, 9],
])
  block('yard', 'darkkhaki', [w, 6, d], [x, -3, z])
block('terrace', 'slategray', [24, TERRACE, 8], [0, TERRACE / 2, -8])
block('step', 'gray', [3, 1, 2], [-4, 0.5, -3])
for (const side of [-1, 1]) block('rampart', 'tan', [0.6, 11, 25.2], [side * 12.3, -0.5, 0])
block('rampart', 'tan', [24, 11, 0.6], [0, -0.5, 12.3])
block('rampart', 'tan', [24, 11, 0.6], [0, -0.5, -12.3])
const terrain = [...solids.values()]

// The beacon's court, and a walled pen that has no way in.
block('wall', 'rosybrown', [8.2, 3, 0.4], [7.9, 3.5, -4.2])
block('wall', 'rosybrown', [0.4, 3, 2.1], [4, 3.5, -5.45])
block('wall', 'rosybrown', [0.4, 3, 2.5], [4, 3.5, -10.75])
block('wall', 'rosybrown', [5.2, 3, 0.4], [-9.4, 1.5, 7])
block('wall', 'rosybrown', [0.4, 3, 4.8], [-7, 1.5, 9.6])
const portcullis = block('portcullis', 'dimgray', [0.4, 3, 3], [4, 3.5, -8])
const lever = block('lever', 'crimson', [0.4, 1, 0.4], [0, 2.5, -9.5])
const beacon = block('beacon', 'black', [1, 1.4, 1], [9, 2.7, -8])
block('stand', 'peru', [0.5, 0.9, 0.5], [2.5, 0.45, 4])
const torch = block('torch', 'orange', [0.15, 0.6, 0.15], TORCH_PLACE, false)
const lava = block('lava', 'orangered', [2, 0.04, 2], [10, 0.02, -1.5], false)
const pond = block('pond', 'steelblue', [3.5, 0.04, 3.5], [-5, 0.02, 3.5], false)
const ripple = new THREE.Mesh(new THREE.RingGeometry(0.4, 0.5, 16).rotateX(-Math.PI / 2), new THREE.MeshBasicMaterial())
scene.add(Object.assign(ripple, { name: 'ripple', visible: false }))

// Reeds and the banner give way.
const reeds = new THREE.InstancedMesh(
  new THREE.ConeGeometry(0.05, 1.4, 4),
  new THREE.MeshLambertMaterial({ color: 'seagreen' }),
  90,
)
for (let i = 0; i < reeds.count; i++) {
  reeds.setMatrixAt(
    i,
    new THREE.Matrix4().setPosition(
      -9 + Math.sqrt(i) * 0.16 * Math.cos(i * 2.4),
      0.7,
      2 + Math.sqrt(i) * 0.16 * Math.sin(i * 2.4),
    ),
  )
}
const banner = new THREE.Mesh(
  new THREE.PlaneGeometry(2.4, 2.4),
  new THREE.MeshLambertMaterial({ color: 'purple', side: THREE.DoubleSide }),
)
banner.position.set(3, 1.5, 0)
for (const x of [1.7, 4.3]) block('pole', 'sienna', [0.15, 3.6, 0.15], [x, 1.8, 0])
scene.add(Object.assign(reeds, { name: 'reeds' }), Object.assign(banner, { name: 'banner' }))

const knight = Object.assign(new THREE.Group(), { name: 'knight' })
knight.add(
  new THREE.Mesh(
    new THREE.CapsuleGeometry(RADIUS, HEIGHT - 2 * RADIUS).translate(0, HEIGHT / 2, 0),
    new THREE.MeshLambertMaterial({ color: 'royalblue' }),
  ),
)
knight.position.set(0, 0, 8)
scene.add(knight)
const at = knight.position,
  state = { speed: 0, rise: 0, openFor: 0, pulled: false, dead: false, won: false }

function moveTorch(parent, position) {
  parent.add(torch)
  torch.position.set(...position)
  show('hand', parent === knight ? 'torch' : 'empty')
}
const gateBox = solids.get(portcullis)
function setPortcullis(up) {
  portcullis.visible = !up
  if (up) solids.delete(portcullis)
  else solids.set(portcullis, gateBox)
  if (!up) state.pulled = false
  lever.rotation.z = state.pulled ? 0.3 : 0
  show('portcullis', up ? 'up' : 'down')
}
const near = (thing) => thing.position.distanceTo(at.clone().setY(at.y + 0.8)) < REACH
const keys = new Set()
addEventListener('blur', () => keys.clear())
addEventListener('keyup', (event) => keys.delete(event.code))
addEventListener('keydown', (event) => {
  keys.add(event.code)
  if (state.dead || event.repeat) return
  if (event.code === 'KeyE' && torch.parent === scene && near(torch)) moveTorch(knight, [0.25, 1.1, -0.25])
  if (event.code !== 'KeyF') return
  if (near(lever) && !state.pulled) {
    Object.assign(state, { pulled: true, openFor: OPEN_FOR })
    setPortcullis(true)
  } else if (near(beacon) && torch.parent === knight) {
    state.won = true
    beacon.material.color.set('yellow')
    show('beacon', 'lit')
  } else show('line', 'Nothing happens.')
})

const body = () =>
  new THREE.Box3(new THREE.Vector3(-RADIUS, 0.001, -RADIUS), new THREE.Vector3(RADIUS, HEIGHT, RADIUS)).translate(at)
const standsIn = (patch, half) =>
  at.y < 0.05 && Math.abs(at.x - patch.position.x) < half && Math.abs(at.z - patch.position.z) < half
function step(dt) {
  knight.rotation.y += (keys.has('KeyA') - keys.has('KeyD')) * TURN * dt
  state.speed = (keys.has('KeyW') - 0.6 * keys.has('KeyS')) * SPEED
  const stride = new THREE.Vector3(0, 0, -state.speed * dt).applyQuaternion(knight.quaternion)
  const boxes = state.speed < 0 && fault === 'reverse-clip' ? terrain : [...solids.values()]
  for (const axis of ['x', 'z']) {
    const from = at[axis]
    at[axis] += stride[axis]
    if (boxes.some((box) => box.intersectsBox(body()))) at[axis] = from
  }
  const before = at.y
  at.y += (state.rise -= GRAVITY * dt) * dt
  const tops = [...solids.values()]
    .filter((box) => box.max.y <= before + 0.002 && box.intersectsBox(body()))
    .map((box) => box.max.y)
  if (tops.length) {
    at.y = Math.max(...tops)
    state.rise = keys.has('Space') ? JUMP : 0
  }

  // The shaft sends the knight to the checkpoint, and the torch to its stand.
  if (at.y < -4 && at.x > 6 && at.x < 9 && at.z > 3 && at.z < 6) {
    at.set(...CHECKPOINT)
    state.rise = 0
    if (torch.parent === knight) moveTorch(scene, TORCH_PLACE)
  }
  if (standsIn(lava, 1) && !state.won) {
    state.dead = true
    show('life', 'dead')
    show('line', 'You burned. Reload to try again.')
  }
  ripple.visible = standsIn(pond, 1.75)
  ripple.position.set(at.x, 0.06, at.z)
  if (ripple.visible) ripple.scale.setScalar(1 + Math.abs(state.speed) / SPEED)
  // The portcullis never drops on the knight, or behind him.
  state.openFor -= dt
  if (!portcullis.visible && state.openFor < 0 && !(at.x > 3.3 && at.z < -4)) setPortcullis(false)
}

const timer = new THREE.Timer()
renderer.setAnimationLoop((now) => {
  const dt = THREE.MathUtils.clamp(timer.update(now).getDelta(), 0, 0.05)
  for (let i = 0; i < 2; i++) if (!state.dead) step(dt / 2)
  camera.position.set(0, 4.5, 4.5).applyQuaternion(knight.quaternion).add(at)
  for (const axis of ['x', 'z']) camera.position[axis] = THREE.MathUtils.clamp(camera.position[axis], -11.9, 11.9)
  camera.lookAt(at.x, at.y + 1.2, at.z)
  renderer.render(scene, camera)
})
