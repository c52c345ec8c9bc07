import * as THREE from 'three'

const [WALK, TURN, HALF_SIDE, BODY] = [4, 0.002, 20, 0.4]
const PILLARS = [-12, -4, 4, 12].flatMap((x) => [-12, -4, 4, 12].map((z) => new THREE.Vector3(x, 0, z)))
const CORNERS = { north: [-16, -15], east: [16, -15], south: [15, 16], west: [-16, 15] }

function buildYard(scene) {
  const stone = new THREE.MeshStandardMaterial({ color: 'grey' })
  const add = (geometry, x, y, z) => {
    const mesh = new THREE.Mesh(geometry, stone)
    mesh.position.set(x, y, z)
    scene.add(mesh)
    return mesh
  }
  scene.add(new THREE.HemisphereLight())
  add(new THREE.BoxGeometry(2 * HALF_SIDE + 2, 1, 2 * HALF_SIDE + 2), 0, -0.5, 0)
  for (const { x, z } of PILLARS) add(new THREE.CylinderGeometry(1, 1, 3), x, 1.5, z)
  for (const [name, [x, z]] of Object.entries(CORNERS)) add(new THREE.BoxGeometry(0.4, 1, 0.4), x, 0.5, z).name = name
}

function hatch(index) {
  const bird = new THREE.Mesh(new THREE.ConeGeometry(0.2, 0.6, 8), new THREE.MeshStandardMaterial())
  bird.position.set(18 * Math.sin(index * 1.7), 3.5 + (index % 7) / 2, 18 * Math.cos(index * 2.3))
  return { mesh: bird, velocity: new THREE.Vector3(Math.cos(index), 0, Math.sin(index)) }
}

/**
 * A first-person walk under circling birds. With `flocks`, each bird also keeps clear of every other, and a ray looks
 * for the one under the crosshair.
 */
export function createWorld({ birds: count, flocks }) {
  const scene = new THREE.Scene()
  const camera = new THREE.PerspectiveCamera(70, 16 / 9, 0.1, 100)
  camera.position.y = 1.6
  camera.rotation.order = 'YXZ'
  buildYard(scene)
  const birds = Array.from({ length: count }, (_, index) => hatch(index))
  const meshes = birds.map(({ mesh }) => mesh)
  for (const mesh of meshes) scene.add(mesh)
  const [step, away, centre] = [new THREE.Vector3(), new THREE.Vector3(), new THREE.Vector2()]
  const ray = new THREE.Raycaster()
  const world = { scene, camera, keys: new Set(), frames: 0, seen: 0, look, update }

  function look(dx, dy) {
    camera.rotation.y -= dx * TURN
    camera.rotation.x = THREE.MathUtils.clamp(camera.rotation.x - dy * TURN, -1.5, 1.5)
  }

  function walk(seconds) {
    const { keys } = world
    const { position } = camera
    step.set(keys.has('KeyD') - keys.has('KeyA'), 0, keys.has('KeyS') - keys.has('KeyW'))
    position.add(step.applyAxisAngle(camera.up, camera.rotation.y).setLength(WALK * seconds))
    for (const pillar of PILLARS) {
      const depth = 1 + BODY - away.subVectors(position, pillar).setY(0).length()
      if (depth > 0) position.add(away.setLength(depth))
    }
    position.clampScalar(-HALF_SIDE, HALF_SIDE)
  }

  function keepClear(seconds) {
    for (let i = 0; i < count; i++) {
      for (let j = 0; j < i; j++) {
        if (meshes[i].position.distanceToSquared(meshes[j].position) > 4) continue
        away.subVectors(meshes[i].position, meshes[j].position)
        birds[i].velocity.addScaledVector(away, seconds)
        birds[j].velocity.addScaledVector(away, -seconds)
      }
    }
  }

  function fly({ mesh, velocity }, seconds) {
    const { position } = mesh
    velocity.addScaledVector(position, -0.03 * seconds).setY(0)
    position.addScaledVector(velocity.setLength(3), seconds)
    mesh.rotation.y = Math.atan2(velocity.x, velocity.z)
  }

  function update(seconds) {
    world.frames++
    walk(seconds)
    for (const bird of birds) fly(bird, seconds)
    if (!flocks) return
    keepClear(seconds)
    ray.setFromCamera(centre, camera)
    if (ray.intersectObjects(meshes, false).length > 0) world.seen++
  }

  return world
}
