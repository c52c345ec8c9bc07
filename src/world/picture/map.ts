import { Box3, Matrix4, Vector3 } from 'three'
import type { Object3D } from 'three'
import { boundsOfPart } from '../bounds.ts'
import { drawnParts } from '../drawn.ts'
import type { Skip } from '../drawn.ts'
import { indexScene } from '../rays.ts'
import type { SceneIndex } from '../rays.ts'
import { asItStands } from '../reading.ts'
import type { Viewpoint } from './viewpoint.ts'

interface Place {
  x: number
  y: number
  z: number
}

export interface MapOptions {
  /** Where the player is. What is over its head is cut away. Default: the middle of the level. */
  at?: Place
  /** Places that must be in the frame, such as a route. In a level much larger than they span, the frame closes in. */
  include?: readonly Place[]
  /** The picture's width over its height. Default 16/9. */
  aspect?: number
  /** What is neither a ceiling nor part of the frame, though it is drawn: above all, the body that stands `at`. */
  skip?: Skip
}

/** Looks straight down, with x to the right and z towards the bottom. */
export interface MapView extends Viewpoint {
  /** Where a place is in the picture, from (0, 0) at the top left to (1, 1). */
  locate(place: Place): { x: number; y: number }
}

export function mapCamera(scene: Object3D, { at, include = [], aspect = 16 / 9, skip }: MapOptions = {}): MapView {
  const reading = asItStands()
  const boxes = drawnParts(scene, skip, reading)
    .map(boundsOfPart)
    .filter((box) => !box.isEmpty())
  const places = [...include, ...(at ? [at] : [])].filter(({ x, y, z }) => Number.isFinite(x + y + z))
  const visited = new Box3().setFromPoints(places.map(({ x, y, z }) => new Vector3(x, y, z)))
  const level = withoutBackdrops(boxes).union(visited)
  if (level.isEmpty()) level.expandByPoint(new Vector3())

  const frame = level.clone()
  if (include.length > 1 && !visited.isEmpty())
    frame.intersect(visited.clone().expandByScalar(Math.max(spanOf(visited), spanOf(level) / 20)))
  const { x, z } = frame.getCenter(new Vector3())
  const size = frame.getSize(new Vector3())
  const depth = Math.max(size.z, size.x / aspect) * 1.06 || 1
  const width = depth * aspect

  const from = at && places.includes(at) ? new Vector3(at.x, at.y, at.z) : level.getCenter(new Vector3())
  const clearance = depth * 1e-4
  from.y += clearance
  const cut = Math.max(cutHeight(indexScene(scene, { skip, reading }), from), visited.max.y + clearance)
  const top = Math.min(cut, level.max.y + 2 * clearance)

  return {
    isMap: true,
    matrixWorld: new Matrix4().set(1, 0, 0, x, 0, 0, 1, top, 0, -1, 0, z, 0, 0, 0, 1),
    projectionMatrix: new Matrix4().makeScale(2 / width, 2 / depth, 1),
    near: 0,
    far: top - boxes.reduce((lowest, box) => Math.min(lowest, box.min.y), level.min.y) + clearance,
    layers: -1,
    locate: (place) => ({ x: (place.x - x) / width + 0.5, y: (place.z - z) / depth + 0.5 }),
  }
}

/** Indoors, low enough to pass through doorways: just over eyes or a chest, or a third of the way up from feet. */
function cutHeight(index: SceneIndex, from: Vector3): number {
  const over = index.cast(from, new Vector3(0, 1, 0), { bothSides: true })?.distance ?? Infinity
  const under = index.cast(from, new Vector3(0, -1, 0))?.distance ?? 0
  return from.y + Math.min(over / 3, under > over / 10 ? under / 8 : Infinity)
}

function spanOf({ min, max }: Box3): number {
  return Math.max(max.x - min.x, max.z - min.z, 0)
}

/** The box around the level proper: a sky or a sea that dwarfs all the rest together is left out. */
function withoutBackdrops(boxes: Box3[]): Box3 {
  const smallestFirst = boxes.toSorted((a, b) => spanOf(a) - spanOf(b))
  const level = new Box3()
  for (const [count, box] of smallestFirst.entries()) {
    const amongLargest = count >= Math.max(4, boxes.length - 4)
    if (amongLargest && spanOf(box) > 4 * spanOf(level)) break
    level.union(box)
  }
  return level
}
