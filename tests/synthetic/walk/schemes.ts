import * as THREE from 'three'

const UP = new THREE.Vector3(0, 1, 0)
const WASD = { forward: 'KeyW', back: 'KeyS', left: 'KeyA', right: 'KeyD', run: 'ShiftLeft', jump: 'Space' }
const WHEEL = { forward: 'KeyW', back: 'KeyS', turnLeft: 'KeyA', turnRight: 'KeyD', run: 'ShiftLeft' }

const axis = ({ keys }, more, less) => keys.has(more) - keys.has(less)
const along = (yaw) => new THREE.Vector3(0, 0, -1).applyAxisAngle(UP, yaw)
const ease = (lag, dt) => (lag > 0 ? 1 - Math.exp(-dt / lag) : 1)
const paceOf = ({ keys, settings }) => settings.speed * (keys.has('ShiftLeft') ? 1.8 : 1)

function strafe(world, yaw, dt) {
  const wish = new THREE.Vector3(axis(world, 'KeyD', 'KeyA'), 0, axis(world, 'KeyS', 'KeyW'))
  if (world.settings.mirrored) wish.x *= -1
  wish.applyAxisAngle(UP, yaw).setLength(paceOf(world))
  world.velocity.lerp(wish, ease(world.settings.lag, dt))
  return wish
}

function faceTheWay(world, wish) {
  if (wish.lengthSq() > 0) world.yaw = Math.atan2(-wish.x, -wish.z)
}

function captureMouse(world) {
  world.canvas.addEventListener('click', () => world.canvas.requestPointerLock())
  addEventListener('mousemove', ({ movementX, movementY }) => {
    if (!document.pointerLockElement) return
    world.viewYaw -= movementX * world.settings.sensitivity
    world.pitch = THREE.MathUtils.clamp(world.pitch - movementY * Math.abs(world.settings.sensitivity), -1.4, 1.4)
  })
}

const eye = ({ feet, settings }) => feet.clone().setY(feet.y + 0.94 * settings.height)
const behind = (world, yaw, pitch, distance) => ({
  from: new THREE.Vector3(0, 0, distance).applyEuler(new THREE.Euler(pitch, yaw, 0, 'YXZ')).add(eye(world)),
  yaw,
  pitch,
})
const overhead = (world) => behind(world, world.settings.cameraYaw, -1.1, 16)
const chase = (world) => behind(world, world.yaw, -0.4, 5)

/** `push` sets the velocity from the input, and `view` places the camera. */
export const schemes = {
  'first-person': {
    isFirstPerson: true,
    listen: captureMouse,
    push: (world, dt) => strafe(world, world.viewYaw, dt),
    view: (world) => ({ from: eye(world), yaw: world.viewYaw, pitch: world.pitch }),
  },
  'camera-relative': {
    controls: { look: 'pointer-lock' },
    listen: captureMouse,
    push: (world, dt) => faceTheWay(world, strafe(world, world.viewYaw, dt)),
    view: (world) => behind(world, world.viewYaw, world.pitch - 0.3, 4),
  },
  /** The mouse turns the body, and the camera stays put. */
  'body-relative': {
    controls: { look: 'cursor', move: WASD },
    push: (world, dt) => strafe(world, (world.yaw += 0.3 * dt), dt),
    view: overhead,
  },
  'screen-relative': {
    controls: { look: 'cursor', move: WASD },
    push: (world, dt) => faceTheWay(world, strafe(world, world.settings.cameraYaw, dt)),
    view: overhead,
  },
  /** The keys follow the level's axes, wherever the camera is. */
  'world-relative': {
    push: (world, dt) => faceTheWay(world, strafe(world, 0, dt)),
    view: overhead,
  },
  tank: {
    controls: { move: WHEEL },
    push(world, dt) {
      const { turnRate, turnLag, lag } = world.settings
      world.spin += (axis(world, 'KeyA', 'KeyD') * turnRate - world.spin) * ease(turnLag, dt)
      world.yaw += world.spin * dt
      const throttle = Math.max(-0.5, axis(world, 'KeyW', 'KeyS'))
      world.velocity.lerp(along(world.yaw).multiplyScalar(throttle * paceOf(world)), ease(lag, dt))
    },
    view: chase,
  },
  /** It turns only while it rolls, and grips the road. */
  car: {
    controls: { move: WHEEL },
    push(world, dt) {
      const { circle, turnLag, lag } = world.settings
      let speed = world.velocity.dot(along(world.yaw))
      speed += (Math.max(-0.5, axis(world, 'KeyW', 'KeyS')) * paceOf(world) - speed) * ease(lag, dt)
      world.spin += (axis(world, 'KeyA', 'KeyD') - world.spin) * ease(turnLag, dt)
      world.yaw += (world.spin * speed * dt) / circle
      world.velocity.copy(along(world.yaw)).multiplyScalar(speed)
    },
    view: overhead,
  },
  /** The body goes straight for the click, with no route of its own. */
  click: {
    controls: { move: 'click' },
    listen(world) {
      world.canvas.addEventListener('click', ({ clientX, clientY }) => {
        const ray = new THREE.Raycaster()
        ray.setFromCamera({ x: (clientX / innerWidth) * 2 - 1, y: 1 - (clientY / innerHeight) * 2 }, world.camera)
        const [hit] = ray.intersectObjects(world.level.children.filter(({ name }) => name !== 'hero'))
        if (hit) world.bound = world.level.worldToLocal(hit.point)
      })
    },
    push(world, dt) {
      const way = (world.bound ?? world.feet).clone().sub(world.feet).setY(0)
      faceTheWay(world, world.velocity.copy(way.divideScalar(dt).clampLength(0, world.settings.speed)))
    },
    view: overhead,
  },
}
