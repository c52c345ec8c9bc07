// ?fault=<name> switches on one bug. Those that do not break the boot wait until the bell has rung.
import * as THREE from 'three'

const fault = new URLSearchParams(location.search).get('fault')
const bug = (name) => fault === name && rings > 0
const EYE = 1.6,
  keys = new Set(),
  solids = [],
  sounds = {}
let rings = 0,
  fallSpeed = 0,
  last
const renderer = new THREE.WebGLRenderer(),
  scene = new THREE.Scene()
renderer.setSize(innerWidth, innerHeight)
document.body.append(renderer.domElement)
const camera = new THREE.PerspectiveCamera(70, innerWidth / innerHeight, 0.1, 100),
  at = camera.position
camera.rotation.order = 'YXZ'
at.set(0, EYE, 6)

function box(name, x, z, width, depth, height, y = height / 2) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(width, height, depth), new THREE.MeshNormalMaterial())
  mesh.name = name
  scene.add(mesh.translateX(x).translateY(y).translateZ(z))
  if (y > 0) solids.push(new THREE.Box3().setFromObject(mesh).expandByScalar(0.3))
}
box('floor', 0, 0, 20, 20, 0.2, -0.1)
for (const side of [-10, 10]) (box('wall', side, 0, 0.4, 20, 3), box('wall', 0, side, 20, 0.4, 3))
for (const side of [-2.5, 2.5]) (box('pen', 6 + side, -6, 0.4, 5.4, 3), box('pen', 6, -6 + side, 5.4, 0.4, 3))
for (const x of [-4, 4]) box('crate', x, 3, 1, 1, 1)
box('statue', 6, -6, 0.6, 0.6, 2)
box('well', 0, -2, 1.5, 1.5, 1)
box('lantern', -6, -3, 0.4, 0.4, 2)
const free = (x, z) => !solids.some((solid) => solid.containsPoint(new THREE.Vector3(x, 0.5, z)))

document.querySelector('#play').addEventListener('click', () => renderer.domElement.requestPointerLock())
document.querySelector('#restart').addEventListener('click', () => at.set(0, EYE, 6))
document.addEventListener('mousemove', (event) => {
  if (!document.pointerLockElement) return
  camera.rotation.y -= event.movementX * 0.002
  camera.rotation.x = THREE.MathUtils.clamp(camera.rotation.x - event.movementY * 0.002, -1.5, 1.5)
})
addEventListener('keyup', (event) => keys.delete(event.code))
addEventListener('keydown', (event) => {
  if (!document.pointerLockElement) return
  keys.add(event.code)
  if (event.code !== 'KeyB' || event.repeat) return
  document.querySelector('#rings').textContent = ++rings
  if (bug('key')) sounds.bell.strike()
  if (bug('timer')) setTimeout(() => sounds.echo.rewind(), 300)
  if (bug('reject')) Promise.resolve().then(() => sounds.choir.fadeIn())
})

function frame(now) {
  if (!bug('stall')) requestAnimationFrame(frame)
  const dt = Math.min((now - (last ?? now)) / 1000, 0.1)
  last = now
  if (bug('throw')) scene.getObjectByName('bell').rotateZ(dt)
  if (bug('endless')) for (let swing = 0; swing !== 1; swing += 0.1) camera.rotation.z = Math.sin(swing) / 50
  if (bug('spin')) for (const until = Date.now() + 50; performance.now() < until;); // two different clocks
  const step = new THREE.Vector3(keys.has('KeyD') - keys.has('KeyA'), 0, keys.has('KeyS') - keys.has('KeyW'))
  step.applyAxisAngle(camera.up, camera.rotation.y)
  step.multiplyScalar((4 * dt) / (bug('divide') ? step.length() : step.length() || 1))
  if (free(at.x + step.x, at.z)) at.x += step.x
  if (free(at.x, at.z + step.z)) at.z += step.z
  at.y -= (fallSpeed += 20 * dt) * dt
  const skin = bug('thin') ? 0.012 : Infinity // a frame at 60 fps sinks 0.006, and at 30 fps 0.022
  if (at.y < EYE && at.y > EYE - skin) ((at.y = EYE), (fallSpeed = 0))
  if (fault !== 'blank') renderer.render(scene, camera)
}

const minimap = './minimap.js'
if (fault === 'typo') await import(/* @vite-ignore */ minimap)
if (fault === 'asset') new THREE.TextureLoader().load('gravel.png', () => requestAnimationFrame(frame))
else requestAnimationFrame(frame)
