// A first-person game in which guards go round a level with storeys, a little faster than the player, and look out for them.
import * as THREE from 'three'
import { buildLevel, ROUND } from './level.js'

const [WALK, PATROL, TURN, EYE, STEP, BODY, GRAVITY] = [4, 4.2, 0.002, 1.6, 0.5, 0.4, 20]
const DOWN = new THREE.Vector3(0, -1, 0)

const scene = new THREE.Scene()
const level = buildLevel()
scene.add(level, new THREE.HemisphereLight())
const camera = new THREE.PerspectiveCamera(70, innerWidth / innerHeight, 0.1, 100)
camera.position.set(8, EYE, 8)
camera.rotation.order = 'YXZ'

const guards = [0, 4, 8, 12].map((at, index) => {
  const mesh = new THREE.Mesh(new THREE.CapsuleGeometry(0.35, 1.1, 16, 48), new THREE.MeshStandardMaterial())
  mesh.geometry.translate(0, 0.9, 0)
  mesh.name = `guard ${index + 1}`
  mesh.position.copy(ROUND[at])
  scene.add(mesh)
  return { mesh, next: at + 1, seesPlayer: false }
})

const renderer = new THREE.WebGLRenderer()
renderer.setSize(innerWidth, innerHeight)
const canvas = document.body.appendChild(renderer.domElement)
const keys = new Set()
canvas.addEventListener('click', () => canvas.requestPointerLock())
addEventListener('keydown', ({ code }) => keys.add(code))
addEventListener('keyup', ({ code }) => keys.delete(code))
addEventListener('mousemove', ({ movementX, movementY }) => {
  if (document.pointerLockElement !== canvas) return
  camera.rotation.y -= movementX * TURN
  camera.rotation.x = THREE.MathUtils.clamp(camera.rotation.x - movementY * TURN, -1.5, 1.5)
})

const ray = new THREE.Raycaster()
const [way, knee] = [new THREE.Vector3(), new THREE.Vector3()]
let fall = 0

function cast(from, direction, far) {
  ray.set(from, direction)
  ray.far = far
  return ray.intersectObjects(level.children, false)[0]
}

function walk(seconds) {
  const { position } = camera
  knee.copy(position).setY(position.y - EYE + STEP)
  way.set(keys.has('KeyD') - keys.has('KeyA'), 0, keys.has('KeyS') - keys.has('KeyW'))
  way.applyAxisAngle(camera.up, camera.rotation.y).normalize()
  const wall = cast(knee, way, BODY)
  if (wall) way.projectOnPlane(wall.face.normal.clone().transformDirection(wall.object.matrixWorld)).setY(0)
  position.addScaledVector(way, WALK * seconds)
  fall += GRAVITY * seconds
  const ground = cast(knee.setX(position.x).setZ(position.z), DOWN, STEP + 0.1 + fall * seconds)
  if (ground) fall = 0
  position.y = ground ? ground.point.y + EYE : position.y - fall * seconds
}

function patrol(guard, seconds) {
  const { position } = guard.mesh
  way.subVectors(ROUND[guard.next], position)
  if (way.length() < PATROL * seconds) guard.next = (guard.next + 1) % ROUND.length
  position.add(way.clampLength(0, PATROL * seconds))
  way.subVectors(position, camera.position).y += EYE
  const far = way.length()
  guard.seesPlayer = !cast(camera.position, way.normalize(), far)
}

renderer.setAnimationLoop(() => {
  walk(1 / 60)
  for (const guard of guards) patrol(guard, 1 / 60)
  renderer.render(scene, camera)
})
