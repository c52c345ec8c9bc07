import { Vector3 } from 'three'
import { apart, type Grid } from './grid.ts'
import type { Voxels } from './voxels.ts'

/** An edge of the mesh with nothing to walk on beyond it. */
export interface Wall {
  from: Vector3
  to: Vector3
  /** Level, of unit length, and pointing into the mesh. */
  inward: Vector3
}

/** The ways across a wall. Each one's place in this list is its area type in Detour. */
export const WAYS = ['walk', 'drop', 'plunge', 'jump', 'leap'] as const
export type Way = (typeof WAYS)[number]

/** Prices that rule out every link. */
export const ON_FOOT: Record<Way, number> = {
  walk: 1,
  drop: Infinity,
  plunge: Infinity,
  jump: Infinity,
  leap: Infinity,
}

export interface Link {
  way: Way
  from: Vector3
  to: Vector3
  /** It is taken from `to`. Detour keeps a link in the tile of its `from`, so it is given this as a two-way one. */
  backward?: true
}

/** In heights of the body. A plunge may hurt, so a route takes one only if it must. */
const DEEPEST = { drop: 2.5, plunge: 12 }
/** In cells. */
const SPACING = 10
const SHORTEST_WALL = 1.5

/** How far from a wall, in cells, the voxels are needed. */
export const linkRange = ({ erosion, leap }: Grid): number => 3 * erosion + 10 + leap

/** Finds where the body can drop off, or jump from, the walls of a tile. All in the space of the mesh. */
export function findLinks(grid: Grid, walls: Wall[], voxelsAt: (x: number, z: number) => Voxels): Link[] {
  const links: Link[] = []
  for (const { from, to, inward } of walls) {
    const length = apart(from, to)
    if (length < SHORTEST_WALL) continue
    const count = Math.ceil(length / SPACING)
    for (let i = 0; i < count; i++) {
      const start = from.clone().lerp(to, (i + 0.5) / count)
      links.push(...linksFrom(grid, start, inward.clone().negate(), voxelsAt))
    }
  }
  return links
}

function linksFrom(grid: Grid, start: Vector3, out: Vector3, voxelsAt: (x: number, z: number) => Voxels): Link[] {
  const { erosion, headroom, climb, jump, layer } = grid
  let ceiling = Infinity
  let level = start.y
  let hurdle = 0

  /** The top of what is under the head, in layers above the start, `ahead` and `aside` cells from it. */
  function groundAt(ahead: number, aside: number) {
    const x = start.x + out.x * ahead - out.z * aside
    const z = start.z + out.z * ahead + out.x * aside
    const voxels = voxelsAt(x, z)
    const feet = Math.round((level - voxels.floor) / layer)
    const ground = { rise: -Infinity, base: 0, walkable: false }
    voxels.forEachSpan(x, z, (bottom, top, isWalkable) => {
      if (bottom - feet >= headroom + hurdle) return void (ceiling = Math.min(ceiling, bottom - feet))
      ground.rise = top - feet
      ground.base = bottom - feet
      ground.walkable = isWalkable
    })
    return ground
  }

  // A wall is a straight line over ground that need not be.
  const underfoot = groundAt(-0.5, 0).rise
  if (Math.abs(underfoot) < headroom) level += underfoot * layer
  const from = start.clone().addScaledVector(out, -0.5).setY(level)
  const link = (way: Way, ahead: number, rise: number) => ({
    way,
    from,
    to: start
      .clone()
      .addScaledVector(out, ahead)
      .setY(level + rise * layer),
  })

  const links: Link[] = []
  const near = 2 * erosion + 3
  const far = near + erosion + 3
  let landed = false
  let flat = 0
  let last = 0
  /** How far down the ledge's own face goes. */
  let face = 0
  for (let ahead = 1; ahead <= far + grid.leap; ahead++) {
    const { rise, base, walkable } = groundAt(ahead, 0)
    if (rise >= -climb) face = Math.min(face, base)
    hurdle = Math.max(hurdle, rise, groundAt(ahead, -erosion).rise, groundAt(ahead, erosion).rise)
    const jumps = hurdle > climb
    if (jumps && (hurdle > jump || ceiling < headroom + hurdle)) break
    flat = walkable && Math.abs(rise - last) <= climb ? flat + 1 : 0
    last = rise
    if (ahead < near || flat <= erosion) continue

    if (!landed && ahead <= far) {
      if (!jumps && rise >= -climb) break
      const depth = -rise / headroom
      if (depth <= DEEPEST.plunge) {
        links.push(link(jumps ? 'jump' : depth <= DEEPEST.drop ? 'drop' : 'plunge', ahead, rise))
      }
      // Under a platform that floats, there is no wall to find the jump from.
      if (!jumps && -rise <= jump && face - rise >= headroom)
        links.push({ ...link('jump', ahead + erosion, rise), backward: true })
      landed = true
    }
    if (rise < -Math.max(jump, climb)) continue
    if (links.length === 0 ? ahead > far : ahead > apart(start, links[0].to) + erosion)
      links.push(link('leap', ahead, rise))
    break
  }
  return links
}
