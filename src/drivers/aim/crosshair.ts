import { Vector3 } from 'three'
import { nameOf } from '../find.ts'
import { bodyOf, type Located } from '../locate.ts'
import type { Run } from '../run.ts'
import { wrap, yawOf } from './angles.ts'
import { eyeOf, isFirstPerson } from './body.ts'
import { heartOf } from './choice.ts'
import { lookOf } from './look.ts'
import { isGone, isPlace } from './marks.ts'
import { aimsAt, sightTest, type Glance } from './sight.ts'
import { amiss, markKeeper, sparing, type Standing, type Tracker } from './tracker.ts'
import { gazeOf } from './view.ts'

/** Radians from the mark within which an aim is centred, at the most and at the least. */
const LOOSEST = 0.01
const TIGHTEST = 0.0005
/** Radians of yaw within which the player faces something. */
const FACING = 0.05

export const degrees = (angle: number): string => `${Number(((angle * 180) / Math.PI).toPrecision(2))}°`

/** The point of the crosshair's line about which the view swings: the eye, or the place beside the body's head. */
export function pivotOf(run: Run): Vector3 {
  const { origin, direction } = gazeOf(run)
  if (isFirstPerson(run)) return origin
  return origin.addScaledVector(direction, Math.max(0, eyeOf(run).sub(origin).dot(direction)))
}

/** Makes a function that gives, once a tick, how far the target will have moved from the body when the view catches up. */
function leader(run: Run, target: Located): () => Vector3 {
  let last: { frame: number; offset: Vector3 } | undefined
  return () => {
    const offset = target.position.clone().sub(bodyOf(run).position.setY(0))
    const moved = last?.frame === run.frame - 1 ? offset.clone().sub(last.offset) : new Vector3()
    last = { frame: run.frame, offset }
    return moved.multiplyScalar(lookOf(run).lag)
  }
}

const faces = (heading: Vector3, way: Vector3) => Math.abs(wrap(yawOf(way) - yawOf(heading))) < FACING

/** Keeps the middle of the view on a part of the target. */
export function crosshairTracker(run: Run, target: Located): Tracker {
  const look = lookOf(run)
  const keep = markKeeper(run, target, 'crosshair')
  const lead = leader(run, target)
  const spare = sparing<Glance>(run)
  let lost = false
  return (roughly) => {
    const choice = keep(lost)
    const gaze = gazeOf(run)
    if (!choice.mark) {
      if (isGone(target) || isFirstPerson(run)) return amiss(choice.trouble)
      // A camera that swings round the body may see it from the other side.
      const way = target.position.clone().sub(pivotOf(run))
      look.toward(way)
      return { ...amiss(choice.trouble), off: way.angleTo(gaze.direction), faces: faces(gaze.direction, way) }
    }
    const way = choice.mark.sub(pivotOf(run))
    const ahead = lead().add(way)
    look.toward(ahead)
    const off = way.angleTo(gaze.direction)
    // A moving point has no size to forgive a lead that is a little off.
    const slack = choice.margin > 0 ? 0 : ahead.angleTo(way)
    const near = off <= slack + Math.max(look.grain, TIGHTEST, Math.min(LOOSEST, choice.margin / way.length() / 3))
    const { point, blocker } = spare(roughly ? [] : [gaze.origin, gaze.direction, target.position], () =>
      aimsAt(run, target)(gaze),
    )
    const on = point !== undefined && (near || choice.margin > 0)
    const swingsPast = look.coming > Math.max(2 * look.grain, choice.margin / way.length()) + 2 * ahead.angleTo(way)
    lost = !on && off < FACING
    return {
      on,
      centred: on && near && !swingsPast,
      off,
      faces: faces(gaze.direction, way),
      turning: !near,
      trouble() {
        if (!near) return `the view stopped ${degrees(off)} short of it`
        if (blocker) return `${nameOf(run, blocker.object)} is in front of it`
        return `it is smaller than the ${degrees(look.grain)} by which one pixel turns the view`
      },
    }
  }
}

/** Keeps the player facing the target, where the view cannot look up or down. */
export function facingTracker(run: Run, target: Located): Tracker {
  const look = lookOf(run)
  const lead = leader(run, target)
  const offset = heartOf(run, target).sub(target.position)
  const spare = sparing<boolean>(run)
  const inSight = () => isPlace(target) || sightTest(run)(target)
  return (roughly) => {
    if (isGone(target)) return amiss('the game has hidden or removed it')
    const from = look.kind === 'turn' ? bodyOf(run).position : pivotOf(run)
    const way = offset.clone().add(target.position).sub(from).setY(0)
    const standing = turnAlong(run, way, lead().setY(0))
    return standing.on && !spare(roughly ? [] : [from, target.position], inSight)
      ? amiss('it cannot be seen from here')
      : standing
  }
}

/** One tick of turning to a direction, with nothing there to meet. */
export function turnAlong(run: Run, way: Vector3, lead = new Vector3()): Standing {
  const look = lookOf(run)
  const heading = look.heading()
  look.toward(lead.add(way))
  const off = look.pitches ? way.angleTo(heading) : Math.abs(wrap(yawOf(way) - yawOf(heading)))
  const nearest = Math.max((look.pitches ? 1 : 0.7) * look.grain, 4 * TIGHTEST)
  const centred = way.lengthSq() === 0 || Math.max(off, look.coming) <= nearest
  const on = centred || off <= FACING + look.grain
  return { on, centred, off, turning: true, trouble: () => `the player stopped turning ${degrees(off)} short of it` }
}
