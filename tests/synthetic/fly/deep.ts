import * as THREE from 'three'
import { defineGame } from 'vitest-playthrough'
import { createWorld } from './world.ts'

export const HOVER = { forward: 'KeyW', back: 'KeyS', left: 'KeyA', right: 'KeyD', up: 'Space', down: 'KeyC' }
const UP = new THREE.Vector3(0, 1, 0)
const GIRTH = 0.5

/** A drone or a diver, 1 wide, whose handling can be set any way. It starts facing -z in a closed hall, 40 by 14 by 60. */
export function deep(build, settings = {}, definition = {}) {
  // `thrust` and `lift` are accelerations, or with `snappy`, speeds. `keys` go by the 'world' or by the 'view'.
  const { thrust = 10, lift = thrust, drag = 1.2, gravity = 0, snappy, current = [0, 0, 0], spool = 0 } = settings
  const { mouse, firstPerson, yaw = 0, keys = 'view', hall = true, start = [0, 3, 25], scale = 1 } = settings
  return defineGame({
    fps: settings.fps,
    body: firstPerson ? undefined : 'drone',
    controls: { move: HOVER },
    ...definition,
    start(container) {
      const world = createWorld(container, settings)
      const { camera, axis, canvas } = world
      if (hall) {
        for (const side of [-1, 1]) {
          world.box(side < 0 ? 'floor' : 'roof', [42, 1, 62], [0, 7 + 7.5 * side, 0])
          world.box('side', [1, 14, 62], [20.5 * side, 7, 0])
          world.box('end', [42, 14, 1], [0, 7, 30.5 * side])
        }
      }
      const drone = Object.assign(new THREE.Group(), { name: 'drone' })
      world.root.add(drone)
      drone.position.set(...start)
      if (!firstPerson) drone.add(world.add('hull', new THREE.BoxGeometry(1, 0.6, 1), [0, 0, 0]))
      const view = { yaw, pitch: firstPerson ? 0 : -0.4 }
      if (mouse) canvas.addEventListener('click', () => void canvas.requestPointerLock())
      addEventListener('mousemove', ({ movementX, movementY }) => {
        if (!document.pointerLockElement) return
        view.yaw -= 0.002 * movementX
        view.pitch = THREE.MathUtils.clamp(view.pitch - 0.002 * movementY, -1.5, 1.5)
      })
      const velocity = new THREE.Vector3()
      const force = new THREE.Vector3()
      Object.assign(world, { drone, velocity })
      build(world)

      world.run((dt) => {
        camera.rotation.set(view.pitch, view.yaw, 0)
        const push = new THREE.Vector3(axis('KeyD', 'KeyA'), 0, axis('KeyS', 'KeyW')).setLength(thrust)
        if (firstPerson) push.applyQuaternion(camera.quaternion)
        else if (keys === 'view') push.applyAxisAngle(UP, view.yaw)
        push.y += lift * axis('Space', 'KeyC')
        if (mouse && !document.pointerLockElement) push.set(0, 0, 0)
        force.lerp(push, 1 - Math.exp(-dt / spool))
        if (snappy) velocity.copy(force).y -= gravity
        else
          velocity
            .addScaledVector(force, dt)
            .addScaledVector(UP, -gravity * dt)
            .multiplyScalar(Math.exp(-drag * dt))
        for (const [i, part] of ['x', 'y', 'z'].entries()) {
          const next = drone.position.clone()
          next[part] += (velocity[part] + current[i]) * dt
          const hit = world.hitBy(next, GIRTH)
          if (!hit) drone.position.copy(next)
          else if (world.hits.at(-1) !== hit && Math.abs(velocity[part]) > 0.5) world.hits.push(hit)
          if (hit) velocity[part] = 0
        }
        world.collect(drone.position, GIRTH)
        camera.position.copy(drone.position).multiplyScalar(scale)
        if (!firstPerson) camera.translateZ(4 * scale)
      })
      return world
    },
  })
}

/** Across the whole hall at `z`, with a square opening. */
export function bulkhead(world, z, [x, y], width, name = 'bulkhead') {
  for (const side of [-1, 1]) {
    world.box(name, [40, 14, 1], [x + side * (20 + width / 2), 7, z])
    world.box(name, [width, 14, 1], [x, y + side * (7 + width / 2), z])
  }
}
