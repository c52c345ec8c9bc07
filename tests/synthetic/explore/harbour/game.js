// A point-and-click, which finds the hero's routes itself. What only looks like a bug: grass, a net, a boat to an islet,
// a gull that eats the fish, and a toadstool. `?fault=` switches on a real one.
import * as THREE from 'three'

const fault = new URLSearchParams(location.search).get('fault')
const SPEED = 4,
  RADIUS = 0.3,
  REACH = 1.3
const $ = (id) => document.getElementById(id)
const show = (id, text) => ($(id).textContent = text),
  say = (text) => show('line', text)
const point = (x, z) => new THREE.Vector3(x, 0, z)

const renderer = new THREE.WebGLRenderer()
renderer.setSize(innerWidth, innerHeight)
document.body.prepend(renderer.domElement)
const scene = new THREE.Scene()
const camera = new THREE.PerspectiveCamera(42, innerWidth / innerHeight, 0.1, 100)
camera.position.set(3, 21, 13)
camera.lookAt(3, 0, 0)
scene.add(new THREE.HemisphereLight('white', 'gray', 2.5))

const solids = new Map(),
  clickable = []
const bounds = (mesh) => new THREE.Box3().setFromObject(mesh)
function block(name, color, size, x, z, { y = size[1] / 2, solid = true } = {}) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshLambertMaterial({ color }))
  mesh.name = name
  mesh.position.set(x, y, z)
  scene.add(mesh)
  clickable.push(mesh)
  if (solid) solids.set(mesh, bounds(mesh).expandByVector(new THREE.Vector3(RADIUS, 1, RADIUS)))
  return mesh
}
block('sea', 'steelblue', [60, 0.1, 44], 3, -4, { y: -1.2, solid: false })
const lands = [
  block('quay', 'darkkhaki', [17, 2, 11], 0, 0, { y: -1, solid: false }),
  block('islet', 'khaki', [3, 2, 5], 14, 2, { y: -1, solid: false }),
].map(bounds)
for (const [w, d, x, z] of [
  [0.4, 4.7, 3, -3.15],
  [1.8, 0.4, 4.1, -1],
  [1.5, 0.4, 7.75, -1],
])
  block('wall', 'gray', [w, 1.8, d], x, z)
const gate = block('gate', 'sienna', [2, 1.8, 0.4], 6, -1)
const lamp = block('lamp', 'dimgray', [0.8, 2.6, 0.8], 6, -4)
block('barrel', 'peru', [0.8, 1, 0.8], -2, -4)
block('cat', 'orange', [0.6, 0.6, 0.6], 1, -2)
block('gull', 'white', [0.6, 0.6, 0.6], -4, -3)
block('keeper', 'navy', [0.7, 1.8, 0.7], 4, 3)
block('toadstool', 'red', [0.6, 0.6, 0.6], -8, -4)
const boat = block('boat', 'firebrick', [1, 1, 2.2], 9.1, 2, { y: -0.7, solid: false })
const early = new Map(solids)
block('wall', 'gray', [0.6, 1.8, 5], -5, 2)

// Marram grass and the hanging net give way, and clicks go through them.
const grass = new THREE.InstancedMesh(
  new THREE.ConeGeometry(0.05, 1, 4),
  new THREE.MeshLambertMaterial({ color: 'olive' }),
  70,
)
for (let i = 0; i < grass.count; i++)
  grass.setMatrixAt(
    i,
    new THREE.Matrix4().setPosition(
      -2.5 + Math.sqrt(i) * 0.13 * Math.cos(i * 2.4),
      0.5,
      3.8 + Math.sqrt(i) * 0.13 * Math.sin(i * 2.4),
    ),
  )
const net = new THREE.Mesh(
  new THREE.PlaneGeometry(2, 1.8),
  new THREE.MeshLambertMaterial({ color: 'tan', side: THREE.DoubleSide, transparent: true, opacity: 0.5 }),
)
net.position.set(-6.5, 1, -2)
const hero = Object.assign(new THREE.Group(), { name: 'hero' })
hero.add(
  new THREE.Mesh(
    new THREE.CapsuleGeometry(RADIUS, 1.1).translate(0, 0.85, 0),
    new THREE.MeshLambertMaterial({ color: 'gold' }),
  ),
)
scene.add(hero, Object.assign(grass, { name: 'grass' }), Object.assign(net, { name: 'net' }))
const at = hero.position.set(0, 0, 4)

// Routes: a flood over cells of 1 m, then straightened.
const onLand = (p) => lands.some((land) => land.containsPoint(p.clone().setY(-1)))
const open = (p, boxes = solids) => ![...boxes].some(([mesh, box]) => mesh.parent && box.containsPoint(p))
const free = (p, boxes) => onLand(p) && open(p, boxes)
function clear(a, b, test = free) {
  const n = Math.ceil(a.distanceTo(b) * 20) + 1
  return Array.from({ length: n }, (_, i) => a.clone().lerp(b, (i + 1) / n)).every((p) => test(p))
}
const least = (list, cost) => list.reduce((a, b) => (cost(b) < cost(a) ? b : a))
function routeTo(cost) {
  const around = [-1, 0, 1]
    .flatMap((i) => [-1, 0, 1].map((j) => point(Math.round(at.x) + i, Math.round(at.z) + j)))
    .filter((p) => free(p))
  const cells = [{ p: least(around, (p) => p.distanceTo(at) + (clear(at, p) ? 0 : 9)) }],
    seen = new Set()
  for (const cell of cells)
    for (const [i, j] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ]) {
      const p = point(cell.p.x + i, cell.p.z + j),
        id = `${p.x},${p.z}`
      if (!seen.has(id) && free(p) && clear(cell.p, p)) {
        seen.add(id)
        cells.push({ p, from: cell })
      }
    }
  const route = []
  for (let cell = least(cells, ({ p }) => cost(p)); cell; cell = cell.from) route.unshift(cell.p)
  return route
}
function straighten(route) {
  const boxes = fault === 'stale-blockers' ? early : solids,
    corners = []
  for (let from = at; route.length; corners.push(from)) {
    from = route
      .splice(
        0,
        Math.max(
          0,
          route.findLastIndex((p) => clear(from, p, (q) => free(q, boxes))),
        ) + 1,
      )
      .at(-1)
  }
  return corners
}

const items = new Set(),
  flags = { fishTaken: false, oilGiven: false, talked: false, dead: false, won: false }
const buttons = (id, key, list) =>
  $(id).replaceChildren(
    ...list.map(([value, textContent]) => {
      const button = Object.assign(document.createElement('button'), { textContent })
      button.dataset[key] = value
      return button
    }),
  )
const carry = (name, has) => (
  has ? items.add(name) : items.delete(name),
  buttons(
    'items',
    'item',
    [...items].map((item) => [item, item]),
  )
)
const ANSWERS = {
  oil: () =>
    flags.oilGiven
      ? say('I gave you some.')
      : ((flags.oilGiven = true), carry('oil', true), say('Mind you do not spill it.')),
  tide: () => say('High water is at noon.'),
  bye: () => ((flags.talked = true), say('Good evening.')),
}
const ACTIONS = {
  'take barrel': () => (flags.fishTaken ? say('One fish is enough.') : ((flags.fishTaken = true), carry('fish', true))),
  'give fish cat': () => (carry('fish', false), carry('key', true), say('The cat gets up off a key.')),
  'give fish gull': () => (carry('fish', false), (flags.fishTaken = false), say('Gulp. There are more in the barrel.')),
  'talk keeper': () =>
    flags.talked && fault === 'goodbye-for-ever'
      ? say('We have talked already.')
      : buttons('options', 'option', [
          ['oil', 'Have you any oil?'],
          ['tide', 'When is high water?'],
          ['bye', 'Never mind.'],
        ]),
  'use key gate': () => (gate.removeFromParent(), carry('key', false), show('gate', 'open')),
  'use oil lamp': () => (
    carry('oil', false),
    (flags.won = true),
    lamp.material.color.set('yellow'),
    show('lamp', 'lit')
  ),
  'take toadstool': () => say('It is deadly. Better leave it.'),
  'use toadstool': () =>
    flags.won || ((flags.dead = true), show('life', 'dead'), say('You eat it, and die. Reload to try again.')),
  'use boat': () => {
    const out = at.x < 10
    at.set(out ? 13 : 8, 0, 2)
    boat.position.x = out ? 11.9 : 9.1
  },
}

let verb = null,
  item = null,
  path = [],
  errand = null
const gap = (thing, p) => bounds(thing).distanceToPoint(p.clone().setY(thing.position.y))
addEventListener('click', ({ target, clientX, clientY }) => {
  if (flags.dead) return
  const data = target.dataset ?? {}
  if (data.verb) [verb, item] = [data.verb, null]
  if (data.item) [verb, item] = [verb ?? 'use', data.item]
  if (data.option) {
    buttons('options', 'option', [])
    ANSWERS[data.option]()
  }
  if (target !== renderer.domElement) return
  const ray = new THREE.Raycaster()
  ray.setFromCamera(new THREE.Vector2((clientX / innerWidth) * 2 - 1, 1 - (clientY / innerHeight) * 2), camera)
  const [hit] = ray.intersectObjects(clickable.filter(({ parent }) => parent))
  if (!hit) return
  buttons('options', 'option', [])
  const goal = point(hit.point.x, hit.point.z)
  errand = verb && { thing: hit.object, action: [verb, item, hit.object.name].filter(Boolean).join(' ') }
  const route = routeTo((p) => (errand && gap(hit.object, p) < REACH ? p.distanceTo(at) / 100 : 1 + p.distanceTo(goal)))
  if (!errand && clear(route.at(-1), goal)) route.push(goal)
  path = straighten(route)
  verb = item = null
})

const timer = new THREE.Timer()
renderer.setAnimationLoop((now) => {
  const dt = THREE.MathUtils.clamp(timer.update(now).getDelta(), 0, 0.05)
  if (path.length) {
    const way = path[0].clone().sub(at).setY(0)
    if (way.length() <= SPEED * dt) path.shift()
    at.add(way.clampLength(0, SPEED * dt))
  } else if (errand) {
    const { thing, action } = errand
    errand = null
    if (gap(thing, at) > REACH) say('I cannot get there.')
    else (ACTIONS[action] ?? (() => say('That does nothing.')))()
  }
  document.body.classList.toggle('busy', Boolean(errand))
  renderer.render(scene, camera)
})
