import { MathUtils, Vector3 } from 'three'
import { CRATE_SIZE } from './dungeon.js'

const RADIUS = 0.35
const STEP = 0.45
const EYE = 1.6
const SPEED = 3.5
const GRAVITY = 20
const RADIANS_PER_PIXEL = 0.002
const RIM = Array.from({ length: 8 }, (_, i) => [
  Math.cos((i * Math.PI) / 4) * RADIUS,
  Math.sin((i * Math.PI) / 4) * RADIUS,
])

/** Moves the camera as a person on foot, who ducks under a low ceiling. */
export function createWalker(camera, { start, sectorAt, crates }) {
  const feet = new Vector3(start.x, start.y, start.z)
  let falling = 0
  camera.rotation.order = 'YXZ'

  /** The highest floor and the lowest ceiling that the body would touch there, or nothing inside a wall or a crate. */
  function spaceAt(x, z) {
    const clear = CRATE_SIZE / 2 + RADIUS
    if (crates.some(({ position }) => Math.abs(position.x - x) < clear && Math.abs(position.z - z) < clear))
      return undefined
    const sectors = RIM.map(([dx, dz]) => sectorAt(x + dx, z + dz))
    if (sectors.includes(undefined)) return undefined
    return {
      floor: Math.max(...sectors.map((sector, i) => sector.floorAt(z + RIM[i][1]))),
      ceiling: Math.min(...sectors.map((sector) => sector.ceiling)),
    }
  }

  function slide(dx, dz) {
    if (spaceAt(feet.x + dx, feet.z + dz)?.floor <= feet.y + STEP) feet.add({ x: dx, y: 0, z: dz })
  }

  return {
    feet,
    look(dx, dy) {
      camera.rotation.y -= dx * RADIANS_PER_PIXEL
      camera.rotation.x = MathUtils.clamp(camera.rotation.x - dy * RADIANS_PER_PIXEL, -1.5, 1.5)
    },
    walk(right, forward, seconds) {
      const stride = new Vector3(right, 0, -forward)
        .setLength(SPEED * seconds)
        .applyAxisAngle(camera.up, camera.rotation.y)
      slide(stride.x, 0)
      slide(0, stride.z)
      const { floor, ceiling } = spaceAt(feet.x, feet.z)
      falling = feet.y > floor ? falling + GRAVITY * seconds : 0
      feet.y = Math.max(floor, feet.y - falling * seconds)
      camera.position.set(feet.x, Math.min(feet.y + EYE, ceiling - 0.25), feet.z)
    },
  }
}
