/**
 * The levels of the test game are lists of blocks, in metres: { x, z, width, depth, top, bottom = 0, yaw = 0, name }.
 * `rise` makes a ramp, whose top climbs by that much along its own x. `drawn: false` and `solid: false` part looks from
 * collisions. These functions are the game's rules, and know nothing of meshes.
 */
const PLAIN = { bottom: 0, yaw: 0, rise: 0, drawn: true, solid: true }
export function block(name, x, z, width, depth, top, more = {}) {
  return { name, x, z, width, depth, top, ...PLAIN, ...more }
}

export const floor = (width, depth = width) => block('floor', 0, 0, width, depth, 0, { bottom: -0.5 })

/** Four walls around a rectangle. */
export const pen = (name, x, z, width, depth, top = 3, more = {}) =>
  [-0.5, 0.5].flatMap((side) => [
    block(name, x + side * width, z, 0.3, depth + 0.3, top, more),
    block(name, x, z + side * depth, width + 0.3, 0.3, top, more),
  ])

/** A wall along x, from side to side of a level, with one doorway. */
export const wallWithDoor = (z, span, doorX, doorWidth, more = {}) =>
  [-1, 1].map((side) => {
    const [near, far] = [doorX + (side * doorWidth) / 2, (side * span) / 2]
    return block('wall', (near + far) / 2, z, Math.abs(far - near), 0.3, 3, more)
  })

const clamp = (value, most) => Math.max(-most, Math.min(most, value))

/** From the block's nearest point to a place, along the ground, and how high the block is there. */
export function touch(each, x, z) {
  const [cos, sin] = each.yaw === 0 ? [1, 0] : [Math.cos(each.yaw), Math.sin(each.yaw)]
  const along = (x - each.x) * cos - (z - each.z) * sin
  const across = (x - each.x) * sin + (z - each.z) * cos
  const inside = clamp(along, each.width / 2)
  const [u, v] = [along - inside, across - clamp(across, each.depth / 2)]
  const top = each.top + each.rise * (inside / each.width + 0.5)
  return { dx: u * cos + v * sin, dz: v * cos - u * sin, distance: Math.sqrt(u * u + v * v), top }
}

/** What a body finds at a place, with its feet at `y`: the ground that would hold it, and the walls that it overlaps. */
export function probe(blocks, body, x, y, z) {
  const found = { ground: -Infinity, walls: [] }
  for (const each of blocks) {
    const far = (each.width + each.depth) / 2 + body.radius
    if (!each.solid || Math.abs(x - each.x) > far || Math.abs(z - each.z) > far) continue
    const contact = touch(each, x, z)
    if (contact.distance >= body.radius - 1e-9) continue
    if (contact.top <= y + body.step) found.ground = Math.max(found.ground, contact.top)
    else if (each.bottom < y + body.height) found.walls.push(contact)
  }
  return found
}
