// Fill the bucket and put out the fire. ?fault=<name> switches on one bug, and ?variant=<name> one healthy oddity.
import * as THREE from 'three'

const query = new URLSearchParams(location.search)
const bug = (name) => query.get('fault') === name
const variant = (name) => query.get('variant') === name
const $ = (id) => document.getElementById(id)
const show = (id, text) => ($(id).textContent = text)
const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties))

const EYE = 1.6,
  keys = new Set(),
  solids = []
let rings = 0,
  fallSpeed = 0,
  fallTime = 0,
  last,
  request

const renderer = new THREE.WebGLRenderer(),
  canvas = renderer.domElement,
  scene = new THREE.Scene()
renderer.setSize(innerWidth, innerHeight)
if (!bug('detached')) document.body.append(canvas)
if (bug('hidden') || variant('menu')) canvas.style.display = 'none'
if (bug('zero')) renderer.setSize(0, 0)

const aspect = (bug('aspect') ? window.innerWidht : innerWidth) / innerHeight
const camera = new THREE.PerspectiveCamera(70, aspect, 0.1, bug('far') ? 10 : 100),
  at = camera.position
camera.rotation.order = 'YXZ'
at.set(0, EYE, 6)
scene.add(camera)

function box(name, x, z, width, depth, height, y = height / 2, solid = y > 0) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(width, height, depth), new THREE.MeshNormalMaterial())
  mesh.name = name
  mesh.position.set(x, y, z)
  scene.add(mesh)
  if (solid) solids.push(new THREE.Box3().setFromObject(mesh).expandByScalar(0.3))
  return mesh
}
const floor = box('floor', 0, 0, 20, 20, 0.2, -0.1)
const bucket = box('bucket', 2, 3, 0.4, 0.4, 0.4, 1, false)
const tap = box('tap', -3, 0, 0.4, 0.4, 1.4)
const fire = box('fire', 3, -3, 0.8, 0.8, 1)
const scarecrow = box('scarecrow', 0, -9, 0.8, 0.4, 2)
const hedgehog = box('hedgehog', -6, -6, 0.4, 0.4, 0.4, 0.2, false)

const free = (x, z) => !solids.some((solid) => solid.containsPoint(new THREE.Vector3(x, 0.5, z)))
const sees = (mesh, reach = 3) =>
  new THREE.Raycaster(at, camera.getWorldDirection(new THREE.Vector3()), 0, reach).intersectObject(mesh).length > 0

// Files and workers
if (bug('script')) add(document.head, 'script', { src: 'enemys.js' })
if (bug('texture')) floor.material = new THREE.MeshBasicMaterial({ map: new THREE.TextureLoader().load('flor.png') })
if (bug('model')) {
  const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js')
  new GLTFLoader().load(
    'wheelbarrow.glb',
    (gltf) => scene.add(gltf.scene),
    undefined,
    () => {},
  )
}
if (bug('scores'))
  fetch('https://scores.example/best')
    .then((response) => response.json())
    .then((best) => show('hits', best))
const weather = bug('worker') && new Worker(new URL('./weather.js', import.meta.url))
if (variant('save')) {
  const response = await fetch('saves/slot-1.json')
  if (response.ok) at.fromArray((await response.json()).at)
  else console.warn('There is no save, so this is a new game.')
}
if (variant('offline')) {
  add(document.head, 'link', { rel: 'stylesheet', href: 'https://fonts.example/css?family=Barn' })
  add(document.head, 'script', { async: true, src: 'https://analytics.example/count.js' })
  add($('hud'), 'img', { alt: '', src: 'https://badges.example/jam.png' })
  fetch('https://analytics.example/visit', { method: 'POST' }).catch(() => console.warn('The visit was not counted.'))
}

// Shaders
if (bug('undeclared')) {
  fire.material = new THREE.ShaderMaterial({
    uniforms: { flameColor: { value: new THREE.Color('orange') } },
    fragmentShader: `
      uniform vec3 flameColor;
      void main() { gl_FragColor = vec4(flameColour, 1.0); }`,
  })
}
if (bug('semicolon')) {
  fire.material = new THREE.ShaderMaterial({
    fragmentShader: `
      void main() {
        float flicker = fract(gl_FragCoord.y / 8.0)
        flicker *= 0.5;
        gl_FragColor = vec4(1.0, flicker, 0.0, 1.0);
      }`,
  })
}
if (variant('glsl')) (await import('./shaders.js')).dress(scene)

// A pool of sparks that are not in use, and so not drawn.
if (variant('pool')) {
  const spark = () => box('spark', NaN, NaN, 0.1, 0.1, 0.1, NaN, false)
  spark().visible = false
  spark().scale.setScalar(0)
  const shelf = new THREE.Group().add(spark())
  shelf.visible = false
  scene.add(shelf)
}

let draw = () => renderer.render(scene, camera)
if (variant('composer')) {
  const { EffectComposer } = await import('three/addons/postprocessing/EffectComposer.js')
  const { RenderPass } = await import('three/addons/postprocessing/RenderPass.js')
  const { UnrealBloomPass } = await import('three/addons/postprocessing/UnrealBloomPass.js')
  const { OutputPass } = await import('three/addons/postprocessing/OutputPass.js')
  const composer = new EffectComposer(renderer)
  composer.addPass(new RenderPass(scene, camera))
  composer.addPass(new UnrealBloomPass(new THREE.Vector2(innerWidth, innerHeight), 0.3, 0.2, 0.9))
  composer.addPass(new OutputPass())
  draw = () => composer.render()
}

function ring() {
  show('rings', ++rings)
  if (bug('worker')) weather.postMessage({ hour: rings })
  if (bug('offscreen')) renderer.setRenderTarget(new THREE.WebGLRenderTarget(innerWidth, innerHeight))
}

function togglePause() {
  const pausing = $('status').textContent === 'playing'
  show('status', pausing ? 'paused' : 'playing')
  last = undefined
  if (pausing) cancelAnimationFrame(request)
  else request = requestAnimationFrame(frame)
}

function win() {
  show('fire', 'out')
  show('status', 'won')
  if (bug('late')) setTimeout(() => $('credits').showModal(), 1500)
  if (variant('ending')) {
    cancelAnimationFrame(request)
    canvas.remove()
    renderer.dispose()
    document.exitPointerLock()
    add($('hud'), 'button', { id: 'thanks', textContent: 'Credits', onclick: () => show('status', 'credits') })
  }
}

$('play').addEventListener('click', () => {
  if (variant('menu')) canvas.style.display = 'block'
  show('status', 'playing')
  document.body.requestPointerLock()
})
document.addEventListener('mousemove', (event) => {
  if (!document.pointerLockElement) return
  camera.rotation.y -= event.movementX * 0.002
  camera.rotation.x = THREE.MathUtils.clamp(camera.rotation.x - event.movementY * 0.002, -1.5, 1.5)
})
addEventListener('keyup', (event) => keys.delete(event.code))
addEventListener('keydown', ({ code, repeat }) => {
  keys.add(code)
  if (repeat) return
  const held = $('held').textContent
  if (code === 'KeyB') ring()
  if (code === 'KeyP') togglePause()
  if (code === 'KeyF' && sees(scarecrow, Infinity)) $('hits').textContent++
  if (code === 'KeyE' && sees(bucket)) {
    camera.add(bucket)
    bucket.position.set(0.4, -0.4, -0.7)
    show('held', 'bucket')
  }
  if (code === (bug('deaf') ? 'KeyX' : 'KeyC') && held === 'bucket' && sees(tap)) show('held', 'water')
  if (code === 'KeyV' && held === 'water' && sees(fire)) win()
})

function walk(dt) {
  const step = new THREE.Vector3(keys.has('KeyD') - keys.has('KeyA'), 0, keys.has('KeyS') - keys.has('KeyW'))
  if (bug('mirrored')) step.x *= -1
  if (bug('reversed')) step.z *= -1
  step.applyAxisAngle(camera.up, camera.rotation.y).setLength(4 * dt)
  if (free(at.x + step.x, at.z)) at.x += step.x
  if (free(at.x, at.z + step.z)) at.z += step.z
}

// Off the floor's edge the player falls, and is put back after 2 s.
function fall(dt) {
  const onFloor = at.y === EYE && Math.abs(at.x) < 10 && Math.abs(at.z) < 10
  if (onFloor && !(bug('sink') && rings > 0)) return
  at.y -= (fallSpeed += 20 * dt) * dt
  if ((fallTime += dt) < 2 || bug('sink')) return
  at.set(0, EYE, 6)
  fallSpeed = fallTime = 0
  $('falls').textContent++
}

function frame(now) {
  if (!(bug('stall') && rings > 0)) request = requestAnimationFrame(frame)
  if (bug('double') && rings > 0) requestAnimationFrame(frame)
  const dt = Math.min((now - (last ?? now)) / 1000, 0.1)
  last = now
  walk(dt)
  fall(dt)
  if (bug('speed') && rings > 0) hedgehog.position.x += hedgehog.userData.speed * dt
  try {
    if (bug('caught') && rings > 0) hedgehog.userData.brain.scurry(dt)
  } catch (error) {
    console.error(error)
  }
  draw()
}
request = requestAnimationFrame(frame)
