import QuickLRU from 'quick-lru'
import { sha256 } from '../../world/sha256.ts'
import { bakeTile, type Tile } from './tile.ts'
import type { Triangles } from './triangles.ts'
import { floorOf, type TileInputs } from './voxels.ts'

/** A tile, which nothing may change, and its bytes for Detour if there is anywhere to stand. */
export type Baked = [Tile, Uint8Array?]

/** What one look at the world round a tile found. */
interface Look {
  margin: number
  digest: string
}

/** By the first look of each. They are shared by all the runs of a process. */
const kept = new QuickLRU<string, { baked: Baked; looks: Look[] }>({ maxSize: 1024 })

const digestOf = ({ points }: Triangles) => sha256(new Uint8Array(points.buffer, points.byteOffset, points.byteLength))

/**
 * Bakes a tile, unless one has been baked from the same triangles for the same body. It looks at the world just as baking
 * would, so a search's count of its work is the same either way.
 */
export function bakedTile(inputs: TileInputs, x: number, z: number, level: number): Baked {
  const { grid, build } = inputs
  const seen = new Map<number, Look & { triangles: Triangles }>()

  function look(margin: number) {
    if (!seen.has(margin)) {
      const triangles = inputs.trianglesAt(x, z, margin)
      const { hazards } = triangles
      const digest = `${floorOf(triangles, grid, level)} ${digestOf(triangles)}`
      seen.set(margin, {
        margin,
        triangles,
        digest: hazards ? `${digest} ${hazards.berth} ${digestOf(hazards.triangles)}` : digest,
      })
    }
    return seen.get(margin)!
  }

  const key = JSON.stringify([x, z, build, grid.erosion, look(grid.border).digest])
  const known = kept.get(key)
  if (known?.looks.every(({ margin, digest }) => look(margin).digest === digest)) return known.baked

  const baked = bakeTile({ ...inputs, trianglesAt: (_x, _z, margin) => look(margin).triangles }, x, z, level)
  kept.set(key, { baked, looks: [...seen.values()].map(({ margin, digest }) => ({ margin, digest })) })
  return baked
}
