import * as THREE from 'three'
import { expect } from 'vitest'
import { boot } from 'vitest-playthrough'

const UP = new THREE.Vector3(0, 1, 0)
const WASD = { forward: 'KeyW', back: 'KeyS', left: 'KeyA', right: 'KeyD', jump: 'Space' }

/** The rules of the test platformer, in metres and seconds. */
export const RULES = {
  /** 'first-person', 'orbit' (a captured mouse), 'fixed', 'side' (W and S are dead) or 'tank'. */
  camera: 'fixed',
  cameraYaw: 0,
  scale: 1,
  start: [0, 0, 0],
  radius: 0.35,
  height: 1.5,
  speed: 6,
  /** How many times as fast Shift makes it. */
  sprint: 1,
  /** How the keys change the velocity: 'instant', 'none', { rate } to ease, or { thrust, drag } as a force. */
  ground: 'instant',
  air: 'instant',
  /** Two keys at once are faster than one. */
  fastDiagonals: false,
  jump: 1.6,
  gravity: 24,
  /** Letting go of the key cuts the jump short, and a fall is this much faster than the rise. */
  variable: false,
  fallGravity: 1,
  airJumps: 0,
  coyote: 0,
  /** What must be over the ground: any of the body's 'rim', or its 'middle'. */
  support: 'rim',
  /** A jump from a moving platform keeps its speed. */
  inherits: false,
  /** 'push' climbs toward the ladder and slides down, 'keys' by W and S, and 'gaze' the way that the view points. */
  climbing: 'push',
  /** How far the head bobs, or the body is squashed, as it goes. */
  bob: 0,
  /** Steps of the rules each second. 0 is one for each frame. */
  rate: 0,
}

/** A box by the middle of its top. `path(time)` moves it, and `kind` is 'solid', 'one-way', 'hazard', 'ladder' or 'pickup'. */
export function slab(name, [x, y, z], [width, depth = width, thickness = 0.5], more = {}) {
  return { name, at: new THREE.Vector3(x, y, z), width, depth, thickness, kind: 'solid', ...more }
}
export const goal = (x, y, z, more = {}) => slab('goal', [x, y + 0.9, z], [0.3, 0.3, 0.4], { kind: 'pickup', ...more })
export const hazard = (name, at, size, more = {}) => slab(name, at, size, { kind: 'hazard', ...more })

/** There and back at an even speed, with a pause at each end. */
export const shuttling =
  (way, period, pause = 0, phase = 0) =>
  (time) => {
    const within = (time + phase * period) % period
    const half = within % (period / 2)
    const share = Math.max(0, (half - pause) / (period / 2 - pause))
    return new THREE.Vector3(...way).multiplyScalar(within < period / 2 ? share : 1 - share)
  }
export const circling = (radius, period) => (time) =>
  new THREE.Vector3(radius, 0, 0).applyAxisAngle(UP, (2 * Math.PI * time) / period)

function answer(velocity, wish, how, speed, dt) {
  if (how === 'instant') velocity.copy(wish).multiplyScalar(speed)
  else if (how.rate) velocity.lerp(wish.clone().multiplyScalar(speed), 1 - Math.exp(-how.rate * dt))
  else if (how.thrust) {
    if (wish.lengthSq() === 0) velocity.multiplyScalar(Math.exp(-how.drag * dt))
    velocity.addScaledVector(wish, how.thrust * dt).clampLength(0, speed * Math.max(1, wish.length()))
  }
}

function overlaps({ feet, rules }, { now, width, depth, thickness }, radius = rules.radius) {
  const isOver = Math.abs(feet.x - now.x) < width / 2 + radius && Math.abs(feet.z - now.z) < depth / 2 + radius
  return isOver && feet.y < now.y - 1e-6 && feet.y + rules.height > now.y - thickness
}

function wishOf(world, dt) {
  const { keys, rules } = world
  const axis = (more, less) => keys.has(more) - keys.has(less)
  const wish = new THREE.Vector3(axis('KeyD', 'KeyA'), 0, rules.camera === 'side' ? 0 : axis('KeyS', 'KeyW'))
  if (rules.camera === 'tank') [world.yaw, wish.x] = [world.yaw - 3 * wish.x * dt, 0]
  if (!rules.fastDiagonals) wish.normalize()
  return wish.applyAxisAngle(UP, world.yaw)
}

/** The speed at which it climbs, if it is on a ladder. */
function climbOf(world, wish) {
  const { keys, rules, feet } = world
  const ladder = world.slabs.find((each) => {
    const top = { ...each, now: each.now.clone().setY(each.now.y + 0.1) }
    return each.kind === 'ladder' && overlaps(world, top, rules.radius + 0.25)
  })
  if (!ladder) return undefined
  const forward = keys.has('KeyW') - keys.has('KeyS')
  if (rules.climbing === 'keys') return 2.5 * forward
  if (rules.climbing === 'gaze') return 2.5 * forward * Math.sign(world.pitch + 0.3)
  return wish.dot(ladder.now.clone().sub(feet).setY(0).normalize()) > 0.3 || wish.dot(ladder.into) > 0.5 ? 2.5 : -1.5
}

function step(world, dt) {
  const { rules, feet, velocity, keys, slabs } = world
  world.time += dt
  for (const each of slabs) {
    const now = each.at.clone().add(each.path?.(world.time, world) ?? new THREE.Vector3())
    each.velocity = now.clone().sub(each.now).divideScalar(dt)
    if (each === world.ground) feet.add(now.clone().sub(each.now))
    each.now = now
  }
  const holds = ({ kind, now }) => kind === 'solid' || (kind === 'one-way' && feet.y > now.y - 1e-6)
  const solids = slabs.filter(holds)
  const wish = wishOf(world, dt)
  const climb = climbOf(world, wish)
  const isHanging = climb !== undefined && !world.ground && rules.climbing !== 'push' && rules.camera !== 'side'
  const speed = rules.speed * (keys.has('ShiftLeft') ? rules.sprint : 1)
  answer(velocity, wish, world.ground || climb !== undefined ? rules.ground : rules.air, speed, dt)
  if (isHanging && climb < 0) velocity.set(0, 0, 0)
  const girth = rules.support === 'rim' ? rules.radius : 0
  for (const axis of ['x', 'z']) {
    const before = feet[axis]
    feet[axis] += velocity[axis] * dt
    const wall = solids.find((each) => overlaps(world, each, girth))
    if (wall && world.ground && wall.now.y - feet.y < 0.3) feet.y = wall.now.y
    else if (wall) [feet[axis], velocity[axis]] = [before, 0]
  }

  world.airborne = world.ground ? 0 : world.airborne + dt
  if (world.ground) world.jumps = 0
  if (
    world.pressed &&
    rules.jump > 0 &&
    (world.jumps === 0 ? world.airborne <= rules.coyote : world.jumps <= rules.airJumps)
  ) {
    if (rules.inherits && world.ground) velocity.add(world.ground.velocity.clone().setY(0))
    world.rise = Math.sqrt(2 * rules.gravity * rules.jump)
    world.jumps++
  }
  world.pressed = false
  const isCut = rules.variable && world.rise > 0 && !keys.has('Space')
  world.rise = climb ?? world.rise - rules.gravity * (isCut ? 4 : world.rise < 0 ? rules.fallGravity : 1) * dt
  feet.y += world.rise * dt
  const hit = solids.find((each) => overlaps(world, each, girth))
  world.ground =
    hit &&
    feet.y > hit.now.y - Math.max(0.3, -1.5 * world.rise * dt) &&
    world.rise <= Math.max(0, hit.velocity.y) + 1e-9
      ? hit
      : undefined
  if (world.ground) {
    world.hardest = Math.max(world.hardest, -world.rise)
    ;[feet.y, world.rise] = [hit.now.y, Math.min(0, hit.velocity.y)]
  } else if (hit && world.rise > 0)
    [feet.y, world.rise] = [Math.min(feet.y, hit.now.y - hit.thickness - rules.height), 0]

  const isBurnt = slabs.some((each) => each.kind === 'hazard' && overlaps(world, each))
  if (isBurnt || feet.y < -15) {
    world[isBurnt ? 'burns' : 'falls']++
    feet.fromArray(rules.start)
    velocity.set(0, 0, 0)
    ;[world.rise, world.ground] = [0, undefined]
  }
}

function draw(slabs) {
  const material = new THREE.MeshBasicMaterial()
  const shape = new THREE.BoxGeometry().translate(0, -0.5, 0)
  const meshes = new Map()
  const places = slabs.map((each) => {
    const alike = each.instanced ? slabs.filter(({ name }) => name === each.name) : [each]
    if (alike[0] === each)
      meshes.set(
        each,
        each.instanced ? new THREE.InstancedMesh(shape, material, alike.length) : new THREE.Mesh(shape, material),
      )
    const mesh = Object.assign(meshes.get(alike[0]), { name: each.name })
    each.mesh = mesh
    return () => {
      const size = new THREE.Vector3(each.width, each.thickness, each.depth)
      if (each.instanced) {
        mesh.setMatrixAt(alike.indexOf(each), new THREE.Matrix4().scale(size).setPosition(each.now))
        mesh.instanceMatrix.needsUpdate = true
      } else {
        mesh.position.copy(each.now)
        mesh.scale.copy(size)
      }
    }
  })
  return { meshes: [...meshes.values()], place: () => places.forEach((place) => place()) }
}

function viewOf({ rules, feet, yaw, pitch, ground, velocity, time }) {
  const bob = ground && velocity.length() > 1 ? rules.bob * Math.sin(12 * time) : 0
  const eye = feet.clone().setY(feet.y + 0.94 * rules.height + bob)
  if (rules.camera === 'first-person') return { from: eye, yaw, pitch }
  const tilt = { orbit: pitch - 0.3, side: 0 }[rules.camera] ?? -0.6
  return {
    from: new THREE.Vector3(0, 0, 9).applyEuler(new THREE.Euler(tilt, yaw, 0, 'YXZ')).add(eye),
    yaw,
    pitch: tilt,
  }
}

/** Boots a platformer made of slabs, with `world` for its state. `update(world)` adds rules. */
export async function enter(level, { definition = {}, controls = {}, update = (_world) => {}, ...given } = {}) {
  const rules = { ...RULES, ...given }
  const slabs = level.map((each) => ({ ...each, now: each.at.clone().add(each.path?.(0, {}) ?? new THREE.Vector3()) }))
  const hasMouse = ['first-person', 'orbit'].includes(rules.camera)
  const tank = { forward: 'KeyW', back: 'KeyS', turnLeft: 'KeyA', turnRight: 'KeyD', jump: 'Space' }
  const move = { ...(rules.camera === 'tank' ? tank : WASD), ...(rules.sprint > 1 && { run: 'ShiftLeft' }) }
  if (rules.jump === 0) delete move.jump
  function start(container) {
    const renderer = new THREE.WebGLRenderer()
    container.append(renderer.domElement)
    const { scale, radius, height } = rules
    const camera = new THREE.PerspectiveCamera(60, 2, 0.1 * scale, 500 * scale)
    const shape = new THREE.CylinderGeometry(radius, radius, height).translate(0, height / 2, 0)
    const hero = Object.assign(new THREE.Mesh(shape), { name: 'hero', visible: rules.camera !== 'first-person' })
    const { meshes, place } = draw(slabs)
    const root = new THREE.Group().add(hero, ...meshes)
    root.scale.setScalar(scale)
    const scene = new THREE.Scene().add(root)
    const [feet, velocity, keys] = [new THREE.Vector3(...rules.start), new THREE.Vector3(), new Set()]
    const counts = { time: 0, falls: 0, burns: 0, hardest: 0, rise: 0, airborne: 0, jumps: 0, pitch: 0 }
    const world = { rules, slabs, root, feet, velocity, keys, yaw: rules.cameraYaw, ...counts }
    addEventListener('keydown', ({ code, repeat }) => {
      keys.add(code)
      world.pressed ||= code === 'Space' && !repeat
    })
    addEventListener('keyup', ({ code }) => keys.delete(code))
    if (hasMouse) renderer.domElement.addEventListener('click', () => renderer.domElement.requestPointerLock())
    addEventListener('mousemove', ({ movementX, movementY }) => {
      if (!document.pointerLockElement) return
      world.yaw -= movementX / 500
      world.pitch = THREE.MathUtils.clamp(world.pitch - movementY / 500, -1.4, 1.4)
    })
    let [last, owed] = [undefined, 0]
    renderer.setAnimationLoop((now) => {
      owed += (now - (last ?? now)) / 1000
      last = now
      for (let dt; owed > 1e-9 && owed + 1e-9 >= (dt = rules.rate ? 1 / rules.rate : owed); owed -= dt) {
        step(world, dt)
        update(world)
      }
      place()
      hero.position.copy(feet)
      hero.scale.y = 1 + (rules.bob * world.rise) / 4
      if (rules.camera === 'tank') hero.rotation.y = world.yaw
      else if (velocity.length() > 0.5) hero.rotation.y = Math.atan2(-velocity.x, -velocity.z)
      const { from, yaw, pitch } = viewOf(world)
      camera.position.copy(from).multiplyScalar(scale)
      camera.rotation.set(pitch, yaw, 0, 'YXZ')
      renderer.render(scene, camera)
    })
    return world
  }
  function picks(kind) {
    const names = level.filter((each) => each.kind === kind).map(({ name }) => name)
    return names.length > 0 ? ({ name }) => names.includes(name) : undefined
  }
  const told = { hazards: picks('hazard'), ladders: picks('ladder') }
  const look = hasMouse ? 'pointer-lock' : rules.camera === 'tank' ? 'turn' : 'cursor'
  const body = rules.camera === 'first-person' ? undefined : 'hero'
  const play = await boot({ start, body, controls: { look, move, ...controls }, ...told, ...definition })
  return { ...play, world: play.game.handle }
}

/** Walks to a target, and checks by the game's own rules that the body got there unharmed. */
export async function arrive({ game, player, world }, name = 'goal') {
  await player.walkTo(name, { reach: world.rules.scale })
  const { now, width } = world.slabs.find((each) => each.name === name)
  const story = game.log.toText()
  expect({ falls: world.falls, burns: world.burns }, story).toEqual({ falls: 0, burns: 0 })
  expect(Math.hypot(now.x - world.feet.x, now.z - world.feet.z), story).toBeLessThan(1 + width * Math.SQRT1_2)
  expect(Math.abs(now.y - world.feet.y), story).toBeLessThan(1.5)
  await game.tick()
  expect([...world.keys]).toEqual([])
}
