import * as THREE from 'three'

const SLOTS = 3
const CELL = 0.5
const $ = (selector) => document.querySelector(selector)

const renderer = new THREE.WebGLRenderer()
renderer.setSize(innerWidth, innerHeight)
document.body.prepend(renderer.domElement)
const scene = new THREE.Scene()
scene.background = new THREE.Color('#14304a')
const halfWidth = (8 * innerWidth) / innerHeight
const camera = new THREE.OrthographicCamera(-halfWidth, halfWidth, 8, -8, 1, 80)
camera.position.set(10, 18, 20)
camera.lookAt(0, 0, 0)
const moon = new THREE.DirectionalLight('white', 2)
moon.position.set(-3, 8, 5)
scene.add(moon, new THREE.AmbientLight('white', 1))

function prop(id, color, geometry, x, y, z) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }))
  mesh.userData.id = id
  mesh.position.set(x, y, z)
  scene.add(mesh)
  return mesh
}
const quay = prop('quay', 'gray', new THREE.BoxGeometry(10, 0.5, 10), -3, -0.25, 0)
const jetty = prop('jetty', 'sienna', new THREE.BoxGeometry(6, 0.5, 3), 5, -0.25, -2)
const crates = prop('crates', 'peru', new THREE.BoxGeometry(1, 1.2, 6), -2, 0.6, -2)
const barrel = prop('barrel', 'brown', new THREE.CylinderGeometry(0.4, 0.4, 0.9), -6.5, 0.45, -3.5)
const bell = prop('bell', 'goldenrod', new THREE.ConeGeometry(0.5, 1.3), 1, 0.65, 4)
const ferryman = prop('ferryman', 'navy', new THREE.CapsuleGeometry(0.35, 1), 7, 0.85, -2)
const lantern = prop('lantern', 'yellow', new THREE.BoxGeometry(0.4, 0.55, 0.4), -6.5, 1.18, -3.5)
const traveller = prop('traveller', 'tomato', new THREE.CapsuleGeometry(0.3, 0.9), -6, 0.75, 2)
const footprint = (margin) => (mesh) => new THREE.Box3().setFromObject(mesh).expandByScalar(margin)
const decks = [quay, jetty].map(footprint(0.01))
const blocked = [crates, barrel, bell, ferryman].map(footprint(0.3))

// Floods the grid from the traveller, and returns the way to the free cell that is nearest the goal.
function routeTo(goal) {
  const open = [{ at: traveller.position.clone().divideScalar(CELL).round().multiplyScalar(CELL).setY(0) }]
  const seen = new Set()
  for (const from of open) {
    for (const [x, z] of [
      [CELL, 0],
      [-CELL, 0],
      [0, CELL],
      [0, -CELL],
    ]) {
      const at = new THREE.Vector3(from.at.x + x, 0, from.at.z + z)
      const free = decks.some((box) => box.containsPoint(at)) && !blocked.some((box) => box.containsPoint(at))
      if (free && !seen.has(`${at.x},${at.z}`)) open.push({ at, from })
      seen.add(`${at.x},${at.z}`)
    }
  }
  const trace = (node) => (node ? [...trace(node.from), node.at.clone().setY(0.75)] : [])
  return trace(open.reduce((best, node) => (node.at.distanceTo(goal) < best.at.distanceTo(goal) ? node : best)))
}

const bag = ['mallet', 'apple', 'map', 'spoon', 'sock', 'comb']
const story = { talking: false, promised: false, paid: false }
let first = 0,
  verb,
  item,
  route = [],
  errand
const say = (text) => ($('#line').textContent = text)
function button(kind, id, label, onclick) {
  const element = Object.assign(document.createElement('button'), { textContent: label, onclick })
  element.dataset[kind] = id
  return element
}
function drawPanel() {
  first = THREE.MathUtils.clamp(first, 0, bag.length - SLOTS)
  const slot = (id) =>
    button('item', id, id, () => {
      item = id
      drawPanel()
    })
  $('#slots').replaceChildren(...bag.slice(first, first + SLOTS).map(slot))
  $('#earlier').disabled = first === 0
  $('#later').disabled = first === bag.length - SLOTS
  for (const each of document.querySelectorAll('[data-verb], [data-item]')) {
    each.setAttribute('aria-pressed', [verb, item].includes(each.dataset.verb ?? each.dataset.item))
  }
}
$('#earlier').onclick = () => {
  first--
  drawPanel()
}
$('#later').onclick = () => {
  first++
  drawPanel()
}
$('#verbs').onclick = (event) => {
  verb = event.target.dataset.verb
  drawPanel()
}

function converse(line, options = {}) {
  say(line)
  story.talking = Object.keys(options).length > 0
  $('#options').replaceChildren()
  const buttons = Object.entries(options).map(([id, [label, then]]) => button('option', id, label, then))
  if (story.talking) setTimeout(() => $('#options').replaceChildren(...buttons), 1400)
}
const leave = ['Never mind.', () => converse('Suit yourself.')]
const agree = [
  'I will find you one.',
  () => {
    story.promised = true
    converse('Then we have a deal.')
  },
]
const crossing = ['Can you take me across?', () => converse('Not without a light.', { leave, agree })]

function perform(action, target, using) {
  const offset = target.position.clone().sub(traveller.position)
  const sight = new THREE.Raycaster(traveller.position, offset.clone().normalize(), 0, offset.length())
  if (offset.length() > 1.8 || sight.intersectObject(crates).length) say('I cannot get at that.')
  else if (action === 'talk' && target === ferryman) converse('Evening.', { crossing, leave })
  else if (action === 'take' && target === lantern) {
    scene.remove(lantern)
    bag.push('lantern')
    say('The lantern is in the bag.')
  } else if (action === 'give' && target === ferryman && using === 'lantern' && story.promised) {
    bag.splice(bag.indexOf('lantern'), 1)
    story.paid = true
    say('That will do. Strike the bell when you are ready.')
  } else if (action === 'use' && target === bell && using === 'mallet' && story.paid) say('All aboard!')
  else say('That does not help.')
  drawPanel()
}

renderer.domElement.addEventListener('click', (event) => {
  const ray = new THREE.Raycaster()
  ray.setFromCamera(
    new THREE.Vector2((event.clientX / innerWidth) * 2 - 1, 1 - (event.clientY / innerHeight) * 2),
    camera,
  )
  const [hit] = ray.intersectObjects(scene.children.filter((child) => child !== traveller))
  if (!hit || story.talking) return
  route = routeTo(hit.object === quay || hit.object === jetty ? hit.point : hit.object.position)
  errand = verb && [verb, hit.object, item]
  verb = item = undefined
  document.body.classList.add('busy')
  drawPanel()
})

const timer = new THREE.Timer()
drawPanel()
renderer.setAnimationLoop((now) => {
  const stride = 3.5 * THREE.MathUtils.clamp(timer.update(now).getDelta(), 0, 0.1)
  if (route.length) traveller.position.add(route[0].clone().sub(traveller.position).clampLength(0, stride))
  if (route[0]?.distanceTo(traveller.position) < 0.001 && route.shift() && !route.length && errand) perform(...errand)
  document.body.classList.toggle('busy', route.length > 0)
  $('#place').textContent = traveller.position.x > 2 ? 'Jetty' : 'Quay'
  renderer.render(scene, camera)
})
