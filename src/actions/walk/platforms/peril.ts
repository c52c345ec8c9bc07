import { Vector3 } from 'three'
import { yawOf } from '../../../drivers/aim/angles.ts'
import { surroundings } from '../../../drivers/aim/body.ts'
import { apart } from '../../route/grid.ts'
import type { Route } from '../../route/line.ts'
import { along } from '../footwork.ts'
import type { Walker } from '../walker.ts'

/** In heights of the body: how far past its mark a jump or a drop may carry it, and how much lower it may then land. */
const OVERSHOOT = { likely: 0.9, possible: 2.5 }
const HARMLESS = 1.2
/** A drop that is deeper than this is not taken if a ladder will do. */
const WORTH_A_LADDER = 0.8
/** Radians to either side of straight on. */
const SIDES = [0, -0.6, 0.6, -1.2, 1.2]
const DOWN = new Vector3(0, -1, 0)

/** Whether a route has a jump or a drop that would cost more than another try if it went wrong. */
export function isPerilous(walker: Walker, { waypoints }: Route, canAim: boolean): boolean {
  const { run, build, hazards } = walker
  const { height } = build
  return waypoints.some(({ way, at: from }, i) => {
    if (way === 'walk' || i === waypoints.length - 1) return false
    const to = waypoints[i + 1].at
    if (way === 'leap' || (way === 'jump' && walker.hasMissedJump)) return true
    if (run.definition.ladders !== undefined && from.y - to.y > WORTH_A_LADDER * height) return true
    const range = OVERSHOOT[walker.training.jumps ? 'possible' : 'likely'] * height
    if (hazards.nameNear(to, range) || hazards.nameNear(from.clone().lerp(to, 0.5), apart(from, to) / 2)) return true
    if (way !== 'jump' && !canAim) return false

    const index = surroundings(run)
    const top = Math.max(from.y, to.y) + height / 2
    const far = top - Math.min(from.y, to.y) + HARMLESS * height
    const isVoid = (point: Vector3) => !index.cast(point.setY(top), DOWN, { far, bothSides: true })
    // Where no ground is drawn at all, it is level and endless.
    if (isVoid(from.clone()) || isVoid(to.clone())) return false
    if (isVoid(from.clone().lerp(to, 0.5))) return true
    return SIDES.map((side) => along(yawOf(to.clone().sub(from)) + side)).some((direction) => {
      const wall = index.cast(to.clone().setY(to.y + height / 2), direction, { far: range })
      const free = wall ? wall.distance - build.radius / 2 : range
      return [0.5, 1].some((share) => isVoid(to.clone().addScaledVector(direction, share * free)))
    })
  })
}
