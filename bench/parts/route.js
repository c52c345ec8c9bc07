// What planning costs on big levels.
import * as THREE from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { nodeHost } from '../../src/session/node/host.ts'
import { Session } from '../../src/session/session.ts'

const SIDE = 200
const hills = (x, z) => 1.5 * Math.sin(x / 7) * Math.cos(z / 9)
const level = () => 0
const plane = () => new THREE.Mesh(new THREE.PlaneGeometry(SIDE, SIDE).rotateX(-Math.PI / 2))

/** Pillars of 200 triangles, over the whole level. */
function pillars(triangles) {
  const across = Math.round(Math.sqrt(triangles / 200))
  const at = (i) => ((i + 0.3) / across - 0.5) * SIDE
  const places = Array.from({ length: across ** 2 }, (_, i) =>
    new THREE.Matrix4().makeTranslation(at(i % across), 2, at(Math.floor(i / across))),
  )
  return { shape: new THREE.CylinderGeometry(0.5, 0.6, 4, 20, 4), places }
}

const layouts = {
  terrain(triangles) {
    const squares = Math.round(Math.sqrt(triangles / 2))
    const geometry = new THREE.PlaneGeometry(SIDE, SIDE, squares, squares).rotateX(-Math.PI / 2)
    const { position } = geometry.attributes
    for (let i = 0; i < position.count; i++) position.setY(i, hills(position.getX(i), position.getZ(i)))
    return { meshes: [new THREE.Mesh(geometry)], ground: hills }
  },
  merged(triangles) {
    const { shape, places } = pillars(triangles)
    return { meshes: [plane(), new THREE.Mesh(mergeGeometries(places.map((to) => shape.clone().applyMatrix4(to))))] }
  },
  instanced(triangles) {
    const { shape, places } = pillars(triangles)
    const mesh = new THREE.InstancedMesh(shape, undefined, places.length)
    places.forEach((place, i) => mesh.setMatrixAt(i, place))
    return { meshes: [plane(), mesh] }
  },
  meshes(triangles) {
    const { shape, places } = pillars(triangles)
    return { meshes: [plane(), ...places.map((place) => new THREE.Mesh(shape.clone().applyMatrix4(place)))] }
  },
}

/** A first-person game with no collisions. */
async function open({ meshes, ground = level }) {
  function start(container) {
    const renderer = new THREE.WebGLRenderer()
    const camera = new THREE.PerspectiveCamera()
    const scene = new THREE.Scene().add(...meshes)
    const keys = new Set()
    container.append(renderer.domElement)
    container.addEventListener('click', () => renderer.domElement.requestPointerLock())
    addEventListener('mousemove', ({ movementX }) => camera.rotateY(-0.002 * movementX))
    addEventListener('keydown', ({ code }) => keys.add(code))
    addEventListener('keyup', ({ code }) => keys.delete(code))
    renderer.setAnimationLoop(() => {
      camera
        .translateX((keys.has('KeyD') - keys.has('KeyA')) / 15)
        .translateZ((keys.has('KeyS') - keys.has('KeyW')) / 15)
      camera.position.y = 1.6 + ground(camera.position.x, camera.position.z)
      renderer.render(scene, camera)
    })
  }
  const session = new Session({ start }, { seed: '1', fps: 60 }, nodeHost)
  await session.boot()
  return session
}

/** CPU milliseconds. */
async function time(work) {
  const before = process.cpuUsage()
  await work()
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1000
}

/** What a walk costs beyond as many idle ticks. */
async function costOfWalk({ game, player }, to) {
  const began = game.frame
  const walking = await time(() => player.walkTo(to))
  return walking - (await time(() => game.tick(game.frame - began)))
}

const round = (value) => Number(value.toPrecision(3))

async function planning(layout, triangles) {
  const session = await open(layouts[layout](triangles))
  const first = await costOfWalk(session.play, [24, hills(24, 18) * (layout === 'terrain'), 18])
  const back = await costOfWalk(session.play, [0, 0, 0])
  await session.close()
  return { first, back }
}

console.log(`The first walk of a process, with the library's load: ${round((await planning('merged', 200)).first)} ms`)
const plans = {}
for (const layout of Object.keys(layouts)) {
  const [small, large] = [await planning(layout, 50_000), await planning(layout, 500_000)]
  plans[layout] = {
    'first walk, ms': round(large.first),
    'the way back, ms': round(large.back),
    'cost of 10x triangles': round(large.first / small.first),
  }
}
console.log('A walk of 30 m on a level of 500,000 triangles, beyond the ticks themselves')
console.table(plans)
