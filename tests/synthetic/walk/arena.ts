import * as THREE from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { boot, defineGame } from 'vitest-playthrough'
import { probe } from './blocks.ts'
import { schemes } from './schemes.ts'

const GRAVITY = 20

export const DEFAULTS = {
  scheme: 'first-person',
  start: [0, 0, 0],
  yaw: 0,
  speed: 4,
  /** Seconds by which speed trails the keys, and the turn its keys. */
  lag: 0,
  turnLag: 0,
  turnRate: 2.5,
  /** The turning circle of a car. */
  circle: 2,
  sensitivity: 0.002,
  radius: 0.3,
  height: 1.7,
  step: 0.35,
  jump: 0,
  /** At a wall the body slides, or stops along one axis at a time. */
  collision: 'slide',
  /** Steps of the rules each second. 0 is one for each frame. */
  rate: 0,
  /** How the level is put into the world, and drawn: a mesh to a block, or 'merged', or 'instanced'. */
  scale: 1,
  turn: 0,
  offset: [0, 0, 0],
  drawing: 'meshes',
  /** Quarter turns from the way that the body faces to the -Z of its model. */
  front: 0,
  cameraYaw: 0,
}

function geometryOf({ width, depth, top, bottom, rise }) {
  const geometry = new THREE.BoxGeometry(width, top - bottom, depth).translate(0, (top + bottom) / 2, 0)
  const { position } = geometry.attributes
  for (const i of [0, 1, 9, 11, 17, 20]) position.setY(i, top + rise)
  return geometry
}

function draw(blocks, drawing) {
  const material = () => new THREE.MeshBasicMaterial()
  const placeOf = ({ x, z, yaw }) => new THREE.Matrix4().makeRotationY(yaw).setPosition(x, 0, z)
  const isScenery = (each) => drawing !== 'meshes' && each.name !== 'goal' && (drawing === 'merged' || !each.rise)
  const drawn = blocks.filter((each) => each.drawn)
  const scenery = drawn.filter(isScenery)
  const meshes = drawn
    .filter((each) => !isScenery(each))
    .map((each) => {
      const mesh = Object.assign(new THREE.Mesh(geometryOf(each), material()), { name: each.name })
      Object.assign(mesh.material, each.material)
      mesh.applyMatrix4(placeOf(each))
      return (each.mesh = mesh)
    })
  if (drawing === 'merged') {
    meshes.push(new THREE.Mesh(mergeGeometries(scenery.map((each) => geometryOf(each).applyMatrix4(placeOf(each))))))
  } else if (drawing === 'instanced') {
    const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), material(), scenery.length)
    scenery.forEach((each, i) => {
      const size = new THREE.Matrix4().makeScale(each.width, each.top - each.bottom, each.depth)
      mesh.setMatrixAt(i, placeOf(each).multiply(size.setPosition(0, (each.top + each.bottom) / 2, 0)))
    })
    meshes.push(mesh)
  }
  return meshes
}

function move(world, dt) {
  const { blocks, settings, feet, velocity } = world
  const from = feet.clone()
  const at = () => probe(blocks, settings, feet.x, feet.y, feet.z)
  const parts = Math.ceil((velocity.length() * dt) / 0.08)
  for (let part = 0; part < parts; part++) {
    const before = feet.clone()
    if (settings.collision === 'slide') {
      feet.addScaledVector(velocity, dt / parts)
      for (let tries = 0, wall; tries < 4 && (wall = at().walls[0])?.distance > 0; tries++) {
        feet.x += wall.dx * (settings.radius / wall.distance - 1)
        feet.z += wall.dz * (settings.radius / wall.distance - 1)
      }
      if (at().walls.length > 0) feet.copy(before)
    } else {
      for (const axis of ['x', 'z']) {
        feet[axis] += (velocity[axis] * dt) / parts
        if (at().walls.length > 0) feet[axis] = before[axis]
      }
    }
    feet.y = Math.max(feet.y, at().ground)
  }
  velocity.subVectors(feet, from).setY(0).divideScalar(dt)

  const { ground } = at()
  const standing = world.rise <= 0 && feet.y - ground < 0.15
  if (standing) [feet.y, world.rise] = [ground, world.keys.has('Space') ? Math.sqrt(2 * GRAVITY * settings.jump) : 0]
  if (standing && world.rise === 0) return
  feet.y = Math.max(ground, feet.y + world.rise * dt - (GRAVITY * dt * dt) / 2)
  world.rise -= GRAVITY * dt
}

/** A game of blocks, in any scheme of controls. `update(world, dt)` adds rules, and `dress(world)` adds things to draw. */
export function arena(
  blocks,
  { controls = {}, definition = {}, update = (_world, _dt) => {}, dress = (_world) => {}, ...given } = {},
) {
  const settings = { ...DEFAULTS, ...given }
  const scheme = schemes[settings.scheme]
  return defineGame({
    body: scheme.isFirstPerson ? undefined : 'hero',
    controls: { ...scheme.controls, ...controls },
    start(container) {
      const renderer = new THREE.WebGLRenderer()
      renderer.setSize(innerWidth, innerHeight)
      container.append(renderer.domElement)
      const { scale, radius, height } = settings
      const camera = new THREE.PerspectiveCamera(60, innerWidth / innerHeight, 0.1 * scale, 500 * scale)
      const shape = new THREE.CylinderGeometry(radius, radius, height).translate(0, height / 2, 0)
      const hero = Object.assign(new THREE.Mesh(shape), { name: 'hero', visible: !scheme.isFirstPerson })
      const level = new THREE.Group().add(hero, ...draw(blocks, settings.drawing))
      level.scale.setScalar(scale)
      level.rotation.y = settings.turn
      level.position.fromArray(settings.offset)
      level.updateMatrixWorld()
      const scene = new THREE.Scene().add(level)
      const [feet, velocity, keys] = [new THREE.Vector3(...settings.start), new THREE.Vector3(), new Set()]
      const world = {
        blocks,
        settings,
        scene,
        level,
        camera,
        feet,
        velocity,
        keys,
        renderer,
        canvas: renderer.domElement,
      }
      Object.assign(world, { yaw: settings.yaw, viewYaw: settings.yaw, pitch: 0, spin: 0, rise: 0 })
      addEventListener('keydown', ({ code }) => keys.add(code))
      addEventListener('keyup', ({ code }) => keys.delete(code))
      scheme.listen?.(world)
      dress(world)

      let [last, owed] = [undefined, 0]
      renderer.setAnimationLoop((now) => {
        owed += (now - (last ?? now)) / 1000
        last = now
        for (let dt; owed > 1e-9 && owed + 1e-9 >= (dt = settings.rate ? 1 / settings.rate : owed); owed -= dt) {
          scheme.push(world, dt)
          move(world, dt)
          update(world, dt)
        }
        hero.position.copy(feet)
        hero.rotation.y = world.yaw + (settings.front * Math.PI) / 2
        const { from, yaw, pitch } = scheme.view(world)
        camera.position.copy(level.localToWorld(from))
        camera.rotation.set(pitch, yaw + settings.turn, 0, 'YXZ')
        if (world.onDraw) world.onDraw()
        else renderer.render(scene, camera)
      })
      return world
    },
    ...definition,
  })
}

/** Boots the game, with `world` for its state in metres. */
export async function enter(blocks, settings = {}) {
  const play = await boot(arena(blocks, settings))
  return { ...play, world: play.game.handle }
}
