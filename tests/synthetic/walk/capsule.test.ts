import * as THREE from 'three'
import { Capsule } from 'three/addons/math/Capsule.js'
import { Octree } from 'three/addons/math/Octree.js'
import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'

const hills = (x, z) => 1.2 * Math.sin(x / 3) * Math.cos(z / 4)

/** A short, quick capsule in an octree, with little control in the air: the kind of game that three's own example is. */
function start(container) {
  const renderer = new THREE.WebGLRenderer()
  container.append(renderer.domElement)
  const ground = new THREE.PlaneGeometry(40, 40, 30, 30).rotateX(-Math.PI / 2)
  const { position } = ground.attributes
  for (let i = 0; i < position.count; i++) position.setY(i, hills(position.getX(i), position.getZ(i)))
  const box = (size, at) => new THREE.Mesh(new THREE.BoxGeometry(...size).translate(...at))
  const level = new THREE.Group().add(
    new THREE.Mesh(ground),
    box([14, 8, 1], [0, 0, -5]),
    box([6, 4, 6], [-12, 0, -12]),
    box([4, 7, 6], [-17, 0, -12]),
  )
  const octree = new Octree().fromGraphNode(level)
  const scene = new THREE.Scene().add(level)
  const camera = new THREE.PerspectiveCamera()
  camera.rotation.order = 'YXZ'
  const body = new Capsule(new THREE.Vector3(0, 2.35, 0), new THREE.Vector3(0, 3, 0), 0.35)
  const [velocity, keys] = [new THREE.Vector3(), new Set()]
  container.addEventListener('mousedown', () => document.body.requestPointerLock())
  addEventListener(
    'mousemove',
    ({ movementX }) => (camera.rotation.y -= document.pointerLockElement ? movementX / 500 : 0),
  )
  addEventListener('keydown', ({ code }) => keys.add(code))
  addEventListener('keyup', ({ code }) => keys.delete(code))

  let isOnFloor = false
  function step(dt) {
    const push = new THREE.Vector3(keys.has('KeyD') - keys.has('KeyA'), 0, keys.has('KeyS') - keys.has('KeyW'))
    velocity.addScaledVector(push.applyAxisAngle(camera.up, camera.rotation.y), dt * (isOnFloor ? 25 : 8))
    if (isOnFloor && keys.has('Space')) velocity.y = 15
    if (!isOnFloor) velocity.y -= 30 * dt
    velocity.multiplyScalar(Math.exp((isOnFloor ? -4 : -0.4) * dt))
    body.translate(velocity.clone().multiplyScalar(dt))
    const bump = octree.capsuleIntersect(body)
    isOnFloor = Boolean(bump) && bump.normal.y > 0
    if (bump && !isOnFloor) velocity.projectOnPlane(bump.normal)
    if (bump) body.translate(bump.normal.multiplyScalar(bump.depth))
  }
  let last
  renderer.setAnimationLoop((now) => {
    for (let i = 0; i < 5; i++) step((now - (last ?? now)) / 5000)
    last = now
    camera.position.copy(body.end)
    renderer.render(scene, camera)
  })
}

test.each([30, 60, 144])('crosses hills, rounds a wall and jumps up two ledges, at %d fps', async (fps) => {
  const { game, player } = await boot({ start, fps, controls: { walk: { radius: 0.35, jump: 2.5 } } })
  await player.walkTo([2, hills(2, -12), -12])
  expect(game.distanceTo([2, 0, -12])).toBeLessThanOrEqual(1)
  await player.walkTo([-17, 3.5, -12])
  expect(game.positionOf().y).toBeCloseTo(4.5, 1)
  await player.walkTo([10, hills(10, 10), 10])
  expect(game.distanceTo([10, 0, 10])).toBeLessThanOrEqual(1)
  expect(game.time).toBeLessThan(25)
})
