import * as THREE from 'three'

/**
 * What the games of these tests share: things to hit, to collect and to fly through, and a loop. Lengths are given as if
 * `scale` were 1, and the whole world is then scaled.
 */
export function createWorld(container, { scale = 1, updateRate = 0 }) {
  const renderer = new THREE.WebGLRenderer()
  renderer.setSize(innerWidth, innerHeight)
  container.append(renderer.domElement)
  const scene = new THREE.Scene()
  const root = new THREE.Group()
  root.scale.setScalar(scale)
  const camera = new THREE.PerspectiveCamera(65, innerWidth / innerHeight, 0.1 * scale, 9000 * scale)
  camera.rotation.order = 'YXZ'
  scene.add(root)
  const keys = new Set()
  addEventListener('keydown', ({ code }) => keys.add(code))
  addEventListener('keyup', ({ code }) => keys.delete(code))
  const solids = []
  const rings = []
  const pickups = []

  const world = {
    scene,
    root,
    camera,
    keys,
    canvas: renderer.domElement,
    time: 0,
    /** The names of what has been hit, collected and flown through, in order. */
    hits: [],
    got: [],
    onUpdate: (_dt) => {},
    axis: (more, less) => Number(keys.has(more)) - Number(keys.has(less)),
    add(name, geometry, at, material = {}) {
      const mesh = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial(material))
      mesh.name = name
      mesh.position.set(...at)
      root.add(mesh)
      return mesh
    },
    /** `distanceTo` says how far a point is from it. */
    solid: (name, distanceTo) => solids.push({ name, distanceTo }),
    box(name, size, at, material) {
      const mesh = world.add(name, new THREE.BoxGeometry(...size), at, material)
      const box = new THREE.Box3().setFromCenterAndSize(new THREE.Vector3(), new THREE.Vector3(...size))
      world.solid(name, (point) => box.distanceToPoint(point.clone().sub(mesh.position)))
      return mesh
    },
    /** Its axis is level, and `yaw` from z, unless it has a `pitch`. Its rim is solid. */
    ring(name, radius, at, yaw = 0, pitch = 0) {
      const mesh = world.add(name, new THREE.TorusGeometry(radius, radius / 15, 6, 24), at)
      mesh.rotation.set(pitch, yaw, 0, 'YXZ')
      const local = (point) => point.clone().sub(mesh.position).applyQuaternion(mesh.quaternion.clone().invert())
      rings.push({ name, radius, local })
      world.solid(name, (point) => {
        const { x, y, z } = local(point)
        return Math.hypot(Math.hypot(x, y) - radius, z)
      })
      return mesh
    },
    pickup(name, radius, at) {
      const mesh = world.add(name, new THREE.IcosahedronGeometry(radius), at)
      pickups.push({ mesh, radius })
      return mesh
    },
    hitBy: (point, girth) => solids.find(({ distanceTo }) => distanceTo(point) < girth)?.name,
    /** Collects what a body of this girth has come to. A ring counts only in its inner half. */
    collect(point, girth) {
      for (const ring of rings) {
        const { x, y, z } = ring.local(point)
        if (ring.z !== undefined && ring.z > 0 !== z > 0 && Math.hypot(x, y) < ring.radius / 2)
          world.got.push(ring.name)
        ring.z = z
      }
      for (const { mesh, radius } of pickups) {
        if (!mesh.parent || mesh.position.distanceTo(point) > radius + girth) continue
        world.got.push(mesh.name)
        mesh.removeFromParent()
      }
    },
    run(update) {
      renderer.setAnimationLoop((now) => {
        const dt = updateRate ? 1 / updateRate : now / 1000 - world.time
        while (dt > 0 && world.time + dt <= now / 1000 + 1e-9) {
          world.time += dt
          world.onUpdate(dt)
          update(dt)
        }
        renderer.render(scene, camera)
      })
    },
  }
  return world
}
