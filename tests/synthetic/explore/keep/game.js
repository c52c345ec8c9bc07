// A keep seen from above, in pixels, with no gravity and no jump. Its walls are one nameless instanced mesh.
// What only looks like a bug: bushes, a curtain, a lever that shuts the way, a guard who holds the player in talk, a
// portal, and lava, which kills. `?faults=` switches on real ones.
import * as THREE from 'three'

const faults = new URLSearchParams(location.search).get('faults')?.split(',') ?? []
const TILE = 48
const SPEED = 200
const RADIUS = 10
// 1 is a wall that may not collide, 2 one that may be missing, and 3 a doorway that may shut behind the player.
const MAP = [
  '###########',
  '#b..#..#.X#',
  '#...c..#D##',
  '#b..#..G..#',
  '##1##..####',
  '2...S.....#',
  '#~......#3#',
  '#~.b..p.#.#',
  '###########',
]
const show = (id, text) => (document.getElementById(id).textContent = text)

const renderer = new THREE.WebGLRenderer()
renderer.setSize(innerWidth, innerHeight)
document.body.prepend(renderer.domElement)
const scene = new THREE.Scene()
const camera = new THREE.PerspectiveCamera(50, innerWidth / innerHeight, 10, 3000)
scene.add(new THREE.HemisphereLight('white', 'gray', 2))

const solids = new Map()
const squareOf = (column, row) =>
  new THREE.Box2().setFromCenterAndSize(new THREE.Vector2(column * TILE, row * TILE), new THREE.Vector2(TILE, TILE))
function put(name, geometry, color, [column, row], isSolid = false) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }))
  geometry.computeBoundingBox()
  mesh.position.set(column * TILE, -geometry.boundingBox.min.y, row * TILE)
  scene.add(Object.assign(mesh, { name }))
  const { min, max } = new THREE.Box3().setFromObject(mesh)
  if (isSolid) solids.set(mesh, new THREE.Box2(new THREE.Vector2(min.x, min.z), new THREE.Vector2(max.x, max.z)))
  return mesh
}
const box = (...size) => new THREE.BoxGeometry(...size)
const where = (letter) =>
  MAP.flatMap((line, row) => line.split('').flatMap((each, column) => (each === letter ? [[column, row]] : [])))

put('', box(11 * TILE, 4, 9 * TILE), 'slategray', [5, 4]).position.y = -2
const blocks = [...where('#'), ...where('1'), ...(faults.includes('gap') ? [] : where('2'))]
const walls = new THREE.InstancedMesh(
  box(TILE, 44, TILE),
  new THREE.MeshLambertMaterial({ color: 'tan' }),
  blocks.length,
)
blocks.forEach(([column, row], index) => {
  walls.setMatrixAt(index, new THREE.Matrix4().makeTranslation(column * TILE, 22, row * TILE))
  if (MAP[row][column] !== '1' || !faults.includes('ghost')) solids.set(index, squareOf(column, row))
})
scene.add(walls)
for (const place of where('b')) put('bush', new THREE.IcosahedronGeometry(20, 1), 'green', place)
put('curtain', box(3, 44, TILE), 'crimson', where('c')[0])
const lava = where('~').map((place) => put('lava', box(TILE, 1, TILE), 'orange', place))
const portal = put('portal', box(24, 1, 24), 'violet', where('p')[0])
const exit = put('exit', box(24, 1, 24), 'white', where('X')[0])
const door = put('door', box(TILE, 44, 10), 'sienna', where('D')[0], true)
const coin = put('coin', box(10, 10, 10), 'gold', [2, 1])
const lever = put('lever', box(10, 24, 10), 'silver', [5, 1], true)
const guard = put('guard', box(16, 32, 16), 'navy', [6.2, 1], true)
const statue = put('statue', box(20, 40, 20), 'ivory', [4, 7], true)
const fountain = put('fountain', box(30, 20, 30), 'teal', [7, 7], true)
const hero = put('hero', box(18, 32, 18), 'red', where('S')[0])
const start = hero.position.clone()

let bars
let grate
let lines = []
let isDead = false
const hasCoin = () => !coin.parent && document.getElementById('purse').textContent === 'a coin'
function remove(mesh) {
  scene.remove(mesh)
  solids.delete(mesh)
}
function speak(more = lines.slice(1)) {
  lines = more
  document.getElementById('talk').hidden = lines.length === 0
  show('words', lines[0] ?? '')
}
document.getElementById('next').addEventListener('click', () => speak())

const VERBS = {
  KeyE(thing) {
    if (thing === guard) speak(['Halt.', 'The door wants a coin.', 'Move along.'])
    if (thing === statue && faults.includes('mute')) speak(statue.userData.lines.slice())
    if (thing !== lever) return
    if (bars) remove(bars)
    bars = bars ? undefined : put('bars', box(10, 44, TILE), 'black', where('G')[0], true)
  },
  KeyQ(thing) {
    if (!hasCoin() || !(thing === door || (thing === fountain && faults.includes('wish')))) return
    show('purse', 'empty')
    if (thing === door) remove(door)
  },
}
const isNear = (thing, distance) =>
  Math.hypot(thing.position.x - hero.position.x, thing.position.z - hero.position.z) < distance
const keys = new Set()
addEventListener('keyup', ({ code }) => keys.delete(code))
addEventListener('keydown', ({ code }) => {
  keys.add(code)
  if (!isDead && lines.length === 0)
    VERBS[code]?.([door, lever, guard, statue, fountain].find((thing) => isNear(thing, 46)))
})

function walk(seconds) {
  const stride = new THREE.Vector3(
    keys.has('ArrowRight') - keys.has('ArrowLeft'),
    0,
    keys.has('ArrowDown') - keys.has('ArrowUp'),
  )
  stride.setLength(SPEED * seconds)
  const point = new THREE.Vector2()
  for (const axis of ['x', 'z']) {
    hero.position[axis] += stride[axis]
    point.set(hero.position.x, hero.position.z)
    if ([...solids.values()].some((solid) => solid.distanceToPoint(point) < RADIUS)) hero.position[axis] -= stride[axis]
  }
  if (coin.parent && isNear(coin, 30)) {
    remove(coin)
    show('purse', 'a coin')
  }
  if (isNear(portal, 14)) hero.position.copy(start)
  if (isNear(exit, 30)) show('status', 'You are out')
  const isInCell = hero.position.x > 8.5 * TILE && hero.position.z > 6.6 * TILE
  if (isInCell && faults.includes('cell')) grate ??= put('grate', box(TILE, 44, 10), 'black', where('3')[0], true)
  isDead = lava.some((pool) => isNear(pool, 20))
  if (isDead) show('status', 'You burn')
}

let last = 0
renderer.setAnimationLoop((now) => {
  if (!isDead && lines.length === 0) walk(Math.min(now - last, 50) / 1000)
  last = now
  show('clock', (now / 1000).toFixed(0))
  camera.position.set(hero.position.x, 420, hero.position.z + 160)
  camera.lookAt(hero.position)
  renderer.render(scene, camera)
})
