import * as THREE from 'three'

const KEY = { enter: 13, space: 32, left: 37, up: 38, right: 39, down: 40 }
const TASKS = [
  'Find the coach',
  'Kick the ball out of the ring',
  'Report to the coach',
  'Rest at the bench',
  'All done',
]

const renderer = new THREE.WebGLRenderer({ antialias: true })
renderer.setSize(window.innerWidth, window.innerHeight)
document.body.appendChild(renderer.domElement)
const scene = new THREE.Scene()
scene.background = new THREE.Color(0xbfe3ff)
const sun = new THREE.DirectionalLight(0xffffff, 1.8)
sun.position.set(4, 8, -3)
scene.add(sun, new THREE.AmbientLight(0xffffff, 1.2))
const camera = new THREE.PerspectiveCamera(60, window.innerWidth / window.innerHeight, 0.1, 100)

function shape(geometry, color, x, y, z, name = '') {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshPhongMaterial({ color }))
  mesh.position.set(x, y, z)
  mesh.name = name
  scene.add(mesh)
  return mesh
}
const obstacles = []
function obstacle(name, color, x, z, width, height, depth) {
  const mesh = shape(new THREE.BoxGeometry(width, height, depth), color, x, height / 2, z, name)
  obstacles.push(new THREE.Box3().setFromObject(mesh))
  return mesh
}
function person(name, color, x, z) {
  const figure = new THREE.Group()
  figure.name = name
  figure.position.set(x, 0, z)
  figure.add(shape(new THREE.CapsuleGeometry(0.35, 0.9), color, 0, 0.8, 0))
  figure.add(shape(new THREE.BoxGeometry(0.4, 0.08, 0.35), 0x222222, 0, 1.4, 0.35))
  scene.add(figure)
  return figure
}
shape(new THREE.PlaneGeometry(26, 22).rotateX(-Math.PI / 2), 0x5d9b45, 0, 0, 0, 'grass')
for (const side of [-1, 1]) {
  obstacle('fence', 0xeeeeee, side * 13, 0, 0.3, 1.2, 22)
  obstacle('fence', 0xeeeeee, 0, side * 11, 26, 1.2, 0.3)
}
obstacle('bales', 0xd9b84a, -2, -3, 7, 1.3, 1.2)
obstacle('bales', 0xd9b84a, 1, 2, 1.2, 1.3, 6)
const bench = obstacle('bench', 0x7a4a22, 9, -8, 2, 0.8, 0.6)
const ring = shape(new THREE.RingGeometry(2.4, 2.5, 40).rotateX(-Math.PI / 2), 0xffffff, 7, 0.02, 4, 'ring')
const ball = shape(new THREE.SphereGeometry(0.3), 0xff7722, 7, 0.3, 4, 'ball')
const striker = person('striker', 0x2255dd, -1, -8)
const coach = person('coach', 0xcc2222, -9, 2)
const patrol = [
  [-9, 8],
  [-4, 8],
  [-4, 2],
  [-9, 2],
].map(([x, z]) => new THREE.Vector3(x, 0, z))

const pressed = []
const roll = new THREE.Vector3()
let task = 0
const between = (from, to) => to.position.clone().sub(from.position).setY(0)
const facing = () => striker.getWorldDirection(new THREE.Vector3())

function canReach(object, reach) {
  const offset = between(striker, object)
  if (offset.length() > reach || offset.angleTo(facing()) > 0.7) return false
  const eye = striker.position.clone().setY(0.7)
  const ray = new THREE.Ray(eye, offset.clone().normalize())
  return obstacles.every((box) => !(ray.intersectBox(box, new THREE.Vector3())?.distanceTo(eye) < offset.length()))
}

// Pushes a circle out of whatever it overlaps, and returns the direction of the push.
function separate(position, radius, others = []) {
  const contacts = obstacles.map((box) => [box.clampPoint(position, new THREE.Vector3()), radius])
  let normal
  for (const [point, gap] of [...contacts, ...others.map((other) => [other.position, radius + 0.3])]) {
    const away = position.clone().sub(point).setY(0)
    const overlap = gap - away.length()
    if (overlap > 0) position.addScaledVector((normal = away.normalize()), overlap)
  }
  return normal
}

document.onkeyup = (event) => {
  pressed[event.keyCode] = false
}
document.onkeydown = (event) => {
  pressed[event.keyCode] = true
  if (event.keyCode === KEY.enter && (task === 0 || task === 2) && canReach(coach, 3)) task++
  if (event.keyCode === KEY.space && canReach(ball, 1.8)) roll.copy(facing()).multiplyScalar(8)
  if (Object.values(KEY).includes(event.keyCode)) event.preventDefault()
}

function update(dt) {
  striker.rotation.y += (!!pressed[KEY.left] - !!pressed[KEY.right]) * 2.4 * dt
  striker.translateZ((pressed[KEY.up] ? 3.5 : pressed[KEY.down] ? -1.8 : 0) * dt)
  separate(striker.position, 0.35, [coach, ball])

  coach.lookAt(patrol[0])
  coach.translateZ(0.9 * dt)
  if (coach.position.distanceTo(patrol[0]) < 0.1) patrol.push(patrol.shift())

  ball.position.addScaledVector(roll.multiplyScalar(Math.exp(-1.3 * dt)), dt)
  const normal = separate(ball.position, 0.3)
  if (normal && roll.dot(normal) < 0) roll.reflect(normal).multiplyScalar(0.4)

  if (task === 1 && between(ring, ball).length() > 2.8) task++
  if (task === 3 && between(striker, bench).length() < 2.4) task++
}

const chaseSpot = () => striker.position.clone().addScaledVector(facing(), -5).setY(3.6)
camera.position.copy(chaseSpot())
let last = performance.now()
function animate() {
  requestAnimationFrame(animate)
  const now = performance.now()
  const dt = Math.min((now - last) / 1000, 0.1)
  last = now
  for (let i = 0; i < 4; i++) update(dt / 4)
  camera.position.lerp(chaseSpot(), 1 - Math.exp(-4 * dt))
  camera.lookAt(striker.position.x, 1.4, striker.position.z)
  document.getElementById('task').textContent = TASKS[task]
  renderer.render(scene, camera)
}
animate()
