import RAPIER from '@dimforge/rapier3d-compat'
import * as THREE from 'three'
import { beforeAll, expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'

beforeAll(() => RAPIER.init())

const STEP = 1 / 60

/** A capsule that forces push about, among round, turned and tilted platforms, with a ferry that carries it by friction. */
function start(container) {
  const renderer = new THREE.WebGLRenderer()
  container.append(renderer.domElement)
  const [scene, camera] = [new THREE.Scene(), new THREE.PerspectiveCamera()]
  const physics = new RAPIER.World({ x: 0, y: -20, z: 0 })
  const pairs = []
  function add(name, geometry, collider, kind, at, turn = [0, 0, 0]) {
    const mesh = Object.assign(new THREE.Mesh(geometry), { name })
    const rotation = new THREE.Quaternion().setFromEuler(new THREE.Euler(...turn))
    const body = physics.createRigidBody(kind.setTranslation(...at).setRotation(rotation))
    physics.createCollider(collider, body)
    scene.add(mesh)
    pairs.push([mesh, body])
    return body
  }
  const { ColliderDesc, RigidBodyDesc } = RAPIER
  const box = (name, width, at, turn, kind = RigidBodyDesc.fixed()) =>
    add(name, new THREE.BoxGeometry(width, 0.6, width), ColliderDesc.cuboid(width / 2, 0.3, width / 2), kind, at, turn)
  const disc = (name, radius, at) =>
    add(
      name,
      new THREE.CylinderGeometry(radius, radius, 0.6),
      ColliderDesc.cylinder(0.3, radius),
      RigidBodyDesc.fixed(),
      at,
    )
  box('home', 6, [0, 0, 0])
  disc('disc', 1.3, [2, 0.5, -6.3])
  box('turned', 2.6, [6, 1.2, -9], [0, 0.7, 0])
  box('tilted', 3.5, [6.5, 0.5, -14.5], [0.15, 0, 0.1])
  const ferry = box('ferry', 3, [6.5, 0.5, -19.5], undefined, RigidBodyDesc.kinematicPositionBased())
  disc('summit', 2.5, [-7, 1, -19.5])
  const upright = RigidBodyDesc.dynamic().lockRotations().setCanSleep(false).setLinearDamping(0.2)
  const hero = add('hero', new THREE.CapsuleGeometry(0.35, 0.9), ColliderDesc.capsule(0.45, 0.35), upright, [0, 2, 0])

  const keys = new Set()
  addEventListener('keydown', ({ code }) => keys.add(code))
  addEventListener('keyup', ({ code }) => keys.delete(code))
  const state = { time: 0, lowest: 0 }
  function step() {
    state.time += STEP
    ferry.setNextKinematicTranslation({ x: 2.5 + 4 * Math.cos(state.time * 0.6), y: 0.5, z: -19.5 })
    const ray = new RAPIER.Ray(hero.translation(), { x: 0, y: -1, z: 0 })
    const ground = physics.castRay(ray, 0.87, true, undefined, undefined, undefined, hero)
    const wish = new THREE.Vector3(
      keys.has('KeyD') - keys.has('KeyA'),
      0,
      keys.has('KeyS') - keys.has('KeyW'),
    ).setLength(6)
    const velocity = new THREE.Vector3().copy(hero.linvel())
    if (ground) wish.add(ground.collider.parent().linvel())
    if (ground || wish.lengthSq() > 0) velocity.lerp(wish.setY(velocity.y), ground ? 0.2 : 0.04)
    if (ground && keys.has('Space')) velocity.y = 8.5
    hero.setLinvel(velocity, true)
    physics.step()
    state.lowest = Math.min(state.lowest, hero.translation().y)
  }
  let began
  renderer.setAnimationLoop((now) => {
    began ??= now
    while (state.time + STEP <= (now - began) / 1000 + 1e-6) step()
    for (const [mesh, body] of pairs) {
      mesh.position.copy(body.translation())
      const { x, y, z, w } = body.rotation()
      mesh.quaternion.set(x, y, z, w)
    }
    camera.position.copy(hero.translation()).add(new THREE.Vector3(0, 6, 8))
    camera.rotation.x = -0.6
    renderer.render(scene, camera)
  })
  return state
}

test.for([30, 60, 144])('a body in a physics engine gets there and back without a fall, at %i fps', async (fps) => {
  const { game, player } = await boot({ start, fps, body: 'hero', controls: { look: 'cursor' } })
  await player.walkTo([-7, 1.3, -19.5])
  expect(game.distanceTo([-7, 2.1, -19.5])).toBeLessThan(1.1)
  await player.walkTo([0, 0.3, 0])
  expect(game.distanceTo([0, 1.1, 0])).toBeLessThan(1.1)
  expect(game.handle.lowest, game.log.toText()).toBe(0)
})
