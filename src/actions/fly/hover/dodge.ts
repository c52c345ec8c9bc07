import { Vector3 } from 'three'
import type { Flier } from '../flier.ts'
import type { Helm } from './helm.ts'

/** In seconds: how far ahead a course is looked at, and how finely. */
const AHEAD = 2
const STEP = 0.1
/** In radii of the body. */
const BERTH = 1.8
const WAYS = [-1, 1].flatMap((sign) => [new Vector3(sign, 0, 0), new Vector3(0, sign, 0), new Vector3(0, 0, sign)])

/** A velocity that keeps clear of what moves, if the wanted one does not: a slower one, a stop or a step aside. */
export function dodge(flier: Flier, helm: Helm, wanted: Vector3): Vector3 | undefined {
  const { airspace, size } = flier
  if (!airspace.hasMovers) return undefined
  const berth = BERTH * size.radius

  /** The least room that the body would have from what moves, and whether it would meet anything else. */
  function foresee(velocity: Vector3) {
    const at = flier.position.clone()
    const going = flier.velocity.clone()
    const standing = Math.min(size.radius, 0.9 * airspace.roomAt(at, berth))
    let least = berth
    for (let time = STEP; time <= AHEAD; time += STEP) {
      const change = velocity.clone().sub(going)
      if (change.lengthSq() > 0) change.clampLength(0, 0.7 * STEP * helm.accelerationAlong(change.clone().normalize()))
      at.addScaledVector(going.add(change), STEP)
      const still = airspace.roomAt(at, berth)
      if (still < standing) return { least, meetsWall: time < AHEAD / 2 }
      const room = airspace.roomAt(at, berth, time)
      if (room < still) least = Math.min(least, room)
    }
    return { least, meetsWall: false }
  }

  let best = { velocity: wanted, least: foresee(wanted).least }
  if (best.least >= berth) return undefined
  const speed = Math.max(0.5 * helm.pace, wanted.length() / 2)
  const asides = WAYS.map((way) => way.clone().multiplyScalar(speed))
  const half = wanted.clone().divideScalar(2)
  for (const velocity of [half, ...asides.map((aside) => aside.clone().add(half)), new Vector3(), ...asides]) {
    const { least, meetsWall } = foresee(velocity)
    if (!meetsWall && least > best.least) best = { velocity, least }
  }
  return best.velocity === wanted ? undefined : best.velocity
}
