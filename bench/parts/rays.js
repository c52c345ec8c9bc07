// Gap rays over a level against three's Raycaster, and what the index costs an action.
import * as THREE from 'three'
import { findGaps } from '../../src/audits/index.ts'
import { indexScene } from '../../src/world/rays.ts'

const SQUARE = 2

/** A closed hall with a grid of 200-triangle pillars, and 77 places to stand, as in a build of the dungeon. */
function hall(triangles, layout) {
  const pillar = new THREE.CylinderGeometry(0.3, 0.4, 4, 20, 4)
  const count = Math.round(triangles / (pillar.index.count / 3))
  const across = Math.ceil(Math.sqrt(count))
  const places = Array.from({ length: count }, (_, i) =>
    new THREE.Matrix4().makeTranslation((i % across) * SQUARE, 0, Math.floor(i / across) * SQUARE),
  )
  const side = (across + 1) * SQUARE
  const shell = new THREE.Mesh(
    new THREE.BoxGeometry(side, 4, side),
    new THREE.MeshBasicMaterial({ side: THREE.BackSide }),
  )
  shell.position.set(side / 2 - SQUARE, 0, side / 2 - SQUARE)
  const scene = new THREE.Scene().add(shell, ...layouts[layout](pillar, places))
  scene.updateMatrixWorld()
  const squares = Array.from({ length: 77 }, (_, i) => places[Math.floor((i * count) / 77)])
  return { scene, from: squares.map((place) => new THREE.Vector3(1, -0.4, 1).applyMatrix4(place)) }
}

const layouts = {
  meshes: (pillar, places) => places.map((place) => new THREE.Mesh(pillar.clone().applyMatrix4(place))),
  instanced(pillar, places) {
    const mesh = new THREE.InstancedMesh(pillar, undefined, places.length)
    places.forEach((place, i) => mesh.setMatrixAt(i, place))
    return [mesh]
  },
  merged(pillar, places) {
    const soup = pillar.toNonIndexed().attributes.position
    const array = new Float32Array(soup.array.length * places.length)
    places.forEach((place, i) => array.set(soup.clone().applyMatrix4(place).array, i * soup.array.length))
    return [new THREE.Mesh(new THREE.BufferGeometry().setAttribute('position', new THREE.BufferAttribute(array, 3)))]
  },
}

/** CPU milliseconds of the first run, and the median of 31, or of as many as fit in three seconds. */
function time(work) {
  const times = []
  for (let spent = 0; times.length < 31 && spent < 3000; spent += times.at(-1)) {
    const before = process.cpuUsage()
    work()
    const { user, system } = process.cpuUsage(before)
    times.push((user + system) / 1000)
  }
  return { first: times[0], median: times.toSorted((a, b) => a - b)[times.length >> 1] }
}

const directions = findGaps(new THREE.Scene(), { from: [[0, 0, 0]] }).map((gap) => gap.direction)

function ours({ scene, from }) {
  if (findGaps(scene, { from }).length > 0) throw new Error('findGaps found a gap in a closed hall')
}

function raycaster({ scene, from }) {
  const caster = new THREE.Raycaster()
  for (const origin of from) {
    for (const direction of directions) {
      caster.set(origin, direction)
      if (caster.intersectObject(scene).length === 0) throw new Error('Raycaster found a gap in a closed hall')
    }
  }
}

const round = (value) => Number(value.toPrecision(3))
const audits = {}
const actions = {}
for (const layout of Object.keys(layouts)) {
  const [small, large] = [hall(50_000, layout), hall(500_000, layout)]
  const [us, usLarge, them] = [time(() => ours(small)), time(() => ours(large)), time(() => raycaster(small))]
  audits[layout] = {
    'first call, ms': round(us.first),
    'findGaps, ms': round(us.median),
    'Raycaster, ms': round(them.median),
    'times faster (20+)': round(them.median / us.median),
    'cost of 10x triangles (15-)': round(usLarge.median / us.median),
  }
  const look = time(() => {
    const index = indexScene(large.scene)
    for (const direction of directions) index.cast(large.from[40], direction)
  })
  actions[layout] = { 'first, ms': round(look.first), 'later, ms': round(look.median) }
}
console.log(`${77 * directions.length} rays over 50,000 triangles, index included`)
console.table(audits)
console.log(`A snapshot and ${directions.length} rays over 500,000 triangles, as an action takes`)
console.table(actions)
