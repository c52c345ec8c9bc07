import { Vector3, type Box3 } from 'three'
import { instancePart, ownParts } from '../../../world/drawn.ts'
import { instancesOf } from '../../../world/instances.ts'
import { asRendered } from '../../../world/reading.ts'
import { HOPEFUL } from '../../route/doubt.ts'
import { toBox, type Piece } from '../../route/piece.ts'
import type { Walker } from '../walker.ts'
import { Floor } from './floor.ts'
import { shapeOfTop, topOf } from './top.ts'

/** In radii of the body. What is wider than that has ground in the navigation mesh. */
const WIDTH = { least: 0.7, most: 2.1 }
const MOST_PERCHES = 100

/** The tops of posts and beams that are too narrow for the navigation mesh, nearest to the way to the target first. */
export function findPerches({ terrain, build, feet }: Walker, target: Box3): Floor[] {
  const { radius, height } = build
  const narrow: { piece: Piece; instance: number; detour: number }[] = []
  for (const piece of terrain.scenery.standing.values()) {
    if (!terrain.heeds(piece, HOPEFUL)) continue
    const size = toBox(piece.shape.extent)
      .getSize(new Vector3())
      .multiply(new Vector3().setFromMatrixScale(piece.object.matrixWorld))
    for (let instance = 0; instance < piece.boxes.length / 6; instance++) {
      const box = toBox(piece.boxes, 6 * instance)
      const { x, z } = box.getSize(new Vector3())
      // A beam that is turned off the axes fills little of its box.
      const width = Math.min(x, z, ...(piece.boxes.length === 6 ? [size.x, size.z] : []))
      if (!(width > WIDTH.least * radius && width < WIDTH.most * radius)) continue
      narrow.push({ piece, instance, detour: box.distanceToPoint(feet) + box.distanceToPoint(target.min) })
    }
  }
  return narrow
    .toSorted((a, b) => a.detour - b.detour)
    .slice(0, MOST_PERCHES)
    .flatMap(({ piece: { object }, instance }) => {
      const instances = instancesOf(object)
      const part = instances ? instancePart(object, instances, instance, asRendered) : ownParts(object).at(0)
      const top = part && topOf(part, height, (WIDTH.least * radius) ** 2 / 2)
      return top ? [new Floor(shapeOfTop(top, height))] : []
    })
}
