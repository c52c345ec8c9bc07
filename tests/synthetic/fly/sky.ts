import * as THREE from 'three'
import { defineGame } from 'vitest-playthrough'
import { createWorld } from './world.ts'

const { clamp, damp } = THREE.MathUtils

export const STICK = { turnLeft: 'KeyA', turnRight: 'KeyD', pitchUp: 'KeyS', pitchDown: 'KeyW' }
export const THROTTLE = { ...STICK, forward: 'KeyR', back: 'KeyF' }

/** An aircraft, 8 wide, whose handling can be set any way. It starts over flat ground, flying toward -z. */
export function sky(build, settings = {}, definition = {}) {
  const {
    speed: cruise = 40,
    turnRate = 0.8,
    pitchRate = 0.7,
    lag = 0.25,
    steepest = 0.8,
    start = [0, 60, 0],
  } = settings
  // `bank`: 'eases' back by itself, or 'stays' until it is taken off. `levels`: how fast the nose levels itself.
  // `drift`: seconds by which the course trails the nose. `runway`: it starts at rest, and the throttle has to be held.
  const {
    bank = 'eases',
    levels = 0,
    drift = 0,
    sink = 0,
    bob = 0,
    ownAxes,
    cockpit,
    runway,
    ground = true,
    scale = 1,
  } = settings
  return defineGame({
    fps: settings.fps,
    body: cockpit ? undefined : 'plane',
    controls: { move: runway ? THROTTLE : STICK },
    ...definition,
    start(container) {
      const world = createWorld(container, settings)
      const { camera, axis } = world
      if (ground) world.box('ground', [20000, 2, 20000], [0, -1, 0])
      const plane = Object.assign(new THREE.Group(), { name: 'plane' })
      plane.rotation.order = 'YXZ'
      world.root.add(plane)
      if (cockpit) camera.add(world.add('panel', new THREE.BoxGeometry(2, 0.5, 0.1), [0, -0.6, -1]))
      else plane.add(world.add('wings', new THREE.BoxGeometry(8, 1, 6), [0, 0, 0]))
      world.scene.add(camera)
      const velocity = new THREE.Vector3()
      let speed, swing

      function restart() {
        plane.position.set(...start)
        plane.rotation.set(0, 0, 0)
        speed = runway ? 0 : cruise
        swing = 0
        velocity.set(0, 0, -speed)
      }
      restart()
      Object.assign(world, { plane, restart, isFrozen: false })
      build(world)

      world.run((dt) => {
        if (world.isFrozen) return
        const { rotation, position } = plane
        const turn = axis('KeyA', 'KeyD')
        const pitch = runway && speed < 0.6 * cruise ? 0 : axis('KeyS', 'KeyW')
        swing = bank === 'stays' ? clamp(swing + (turn * dt) / lag, -1, 1) : damp(swing, turn, 1 / lag, dt)
        if (ownAxes) plane.rotateY(swing * turnRate * dt).rotateX(pitch * pitchRate * dt)
        else {
          rotation.y += swing * turnRate * dt
          rotation.z = 0.8 * swing
          rotation.x = clamp(rotation.x + (pitch * pitchRate - levels * rotation.x) * dt, -steepest, steepest)
        }
        const wanted = runway ? cruise * axis('KeyR') : cruise * (1 + 0.5 * axis('KeyR', 'KeyF'))
        speed = damp(speed, wanted, runway ? 0.6 : 1.5, dt)
        const nose = new THREE.Vector3(0, 0, -1).applyQuaternion(plane.quaternion)
        velocity.lerp(nose.clone().multiplyScalar(speed), 1 - Math.exp(-dt / drift))
        position.addScaledVector(velocity, dt).y += (bob * 8 * Math.cos(8 * world.time) - sink) * dt
        if (runway) position.y = Math.max(position.y, start[1])
        world.collect(position, 3)
        const hit = world.hitBy(position, runway ? 0.4 : 3)
        if (hit && world.hits.push(hit)) restart()
        const eye = cockpit
          ? position.clone()
          : position
              .clone()
              .addScaledVector(nose, -15)
              .setY(position.y + 5)
        camera.position.copy(eye.multiplyScalar(scale))
        if (cockpit) camera.quaternion.copy(plane.quaternion)
        else camera.lookAt(position.clone().multiplyScalar(scale))
      })
      return world
    },
  })
}
