import { Vector3, type Object3D } from 'three'
import { carriedBy, isUnder, surroundings } from '../../drivers/aim/body.ts'
import { boxOf, isGone } from '../../drivers/aim/marks.ts'
import { locate, type Located } from '../../drivers/locate.ts'
import type { Run } from '../../drivers/run.ts'
import { boundsOf } from '../../world/bounds.ts'
import type { Part } from '../../world/drawn.ts'
import { paceOf } from '../bindings.ts'
import type { Sample } from './arc.ts'
import { missileFinder } from './missile.ts'

/** What was seen of one throw. */
export interface Flight {
  missile?: Object3D
  /** The player had grabbed it, as against its coming from a supply. */
  wasCarried?: boolean
  samples: Sample[]
  /** The least distance between the missile and the target. */
  gap: number
  hit: boolean
  /** There is no more to see. */
  over: boolean
}

/** Seconds for which a missile must have come no nearer, and must have flown at the most. */
const SPENT = 0.4
const LONGEST = 6
const DOWN = new Vector3(0, -1, 0)

/** Watches a throw, from a tick before its press. Call `watch` after each tick. */
export function watchFlight(run: Run, target: Located, heading: Vector3): { flight: Flight; watch: () => void } {
  const flight: Flight = { samples: [], gap: Infinity, hit: false, over: false }
  const find = missileFinder(run, target, heading)
  const carried = carriedBy(run)
  const slack = 0.03 * paceOf(run)
  let missile: Located | undefined
  let radius = 0
  let nearestAt = 0

  /** From the target to the missile's surface, along one tick's travel. Negative if they overlap. */
  function gapAlong(from: Vector3, to: Vector3) {
    const box = boxOf(target)
    const along = Array.from({ length: 9 }, (_, i) => box.distanceToPoint(from.clone().lerp(to, i / 8)))
    return Math.min(...along) - radius
  }

  /** What stops a missile beside its target, with nothing else there, is the game's own bounds of that target. */
  function meetsScenery(from: Vector3, to: Vector3) {
    const far = 2 * (from.distanceTo(to) + radius)
    const skip = (part: Part) => isUnder(part.object, (each) => each === flight.missile || each === target.object)
    return [to.clone().sub(from), DOWN].some((way) => surroundings(run).cast(from, way, { far, skip }))
  }

  function watch() {
    if (flight.over) return
    if (!missile) {
      const found = find()
      if (!found) return
      missile = locate(run, { object: found.object, position: new Vector3() })
      radius = Math.max(...boundsOf(found.object).getSize(new Vector3()).toArray()) / 2
      flight.missile = found.object
      flight.wasCarried = found.object === carried
      flight.samples.push(found.from)
      nearestAt = run.time
    }
    const { samples } = flight
    const last = samples.at(-1)!.at
    const onward = samples.length > 1 ? last.clone().multiplyScalar(2).sub(samples.at(-2)!.at) : last
    // A missile that strikes is removed or turned back within the tick, so it is never seen to touch.
    const swerved = samples.length > 1 && missile.position.distanceTo(onward) > 0.3 * last.distanceTo(onward)
    const struck = swerved || !missile.present
    const gap = Math.min(gapAlong(last, missile.position), struck ? gapAlong(last, onward) : Infinity)
    if (missile.present) samples.push({ time: run.time, at: missile.position })
    if (gap < flight.gap - slack / run.fps || missile.position.y > last.y + slack / run.fps) nearestAt = run.time
    flight.gap = Math.max(0, Math.min(flight.gap, gap))
    // One that flies on has hit only if it went well through, as through a hoop.
    const allowance =
      !target.object || (struck && !meetsScenery(last, onward)) ? 10 * slack : struck ? slack : -radius / 2
    flight.hit = gap <= allowance || isGone(target)
    const falling = missile.position.y < last.y - slack / run.fps && missile.position.y > boxOf(target).min.y
    const spent = run.time - nearestAt > SPENT && !falling
    flight.over = flight.hit || !missile.present || spent || run.time - samples[0].time > LONGEST
  }

  return { flight, watch }
}
