import { Box3, Vector3 } from 'three'
import { apart } from '../../route/grid.ts'
import type { Floor } from './floor.ts'
import type { Leap } from './leaps.ts'
import type { Means } from './means.ts'

/** Straight up onto a floor that is overhead. In many a game, that holds only from above. */
export function planThrough(means: Means, from: Floor, to: Floor, body: Vector3): Leap | undefined {
  const { build, styles, highest, isDesperate } = means
  if (!isDesperate || from.carrier || to.carrier) return undefined
  for (const { skill, arc } of styles) {
    const most = Math.min(highest, arc.apex - build.height / 40)
    const over = to.nearest(from.nearest(body)!)
    const middle = to.box.getCenter(new Vector3())
    const inward = over && middle.sub(over).setY(0).clampLength(0, build.radius).add(over)
    const aim =
      inward && to.nearest(means.lane ? body.clone().add(inward.sub(body).projectOnVector(means.lane)) : inward)
    const start = aim && from.nearest(aim, aim.y - most, aim.y - build.height)
    if (!start || apart(start, aim) > 0) continue
    const column = new Box3().setFromPoints([start, aim]).expandByVector(new Vector3(build.radius, 0, build.radius))
    column.max.y += build.height
    if (means.solidsIn(column).hazards.meets(column)) continue
    const path = [{ at: aim, time: arc.timeDownTo(aim.y - start.y) }]
    const direction = means.pushes[0].direction
    return { kind: 'leap', skill, arc, from, to, direction, start, takeOff: start, aim, runUp: 0, path, comfort: 0 }
  }
  return undefined
}
