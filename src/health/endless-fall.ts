import { Vector3, type Mesh, type Object3D } from 'three'
import { surroundings } from '../drivers/aim/body.ts'
import { isSeeThrough } from '../drivers/aim/sight.ts'
import { flies } from '../drivers/controls.ts'
import { finalFailure } from '../drivers/failure.ts'
import { bodyOf } from '../drivers/locate.ts'
import type { Run } from '../drivers/run.ts'
import { figure, place, seconds } from '../text/wording.ts'
import { boundsOfPart, worldPosition } from '../world/bounds.ts'
import { drawnParts, facingsOf, forEachVisible, type Part } from '../world/drawn.ts'
import { bodyFinder, moveInputsOf, type Body } from './body.ts'
import { isCanvasCovered, watchForNews } from './canvas.ts'
import type { HealthCheck } from './check.ts'

/** In seconds. A game that puts the player back has done so within a fall this long, so much of it below everything. */
const LONGEST_FALL = 8
const LONGEST_BELOW = 4
const LOOK_EVERY = 0.25
/** A body that drops less than this share of what it dropped the time before is coming to rest. */
const SLOWING = 0.7

interface Fall {
  began: number
  from: Vector3
  /** Whether the game has said something since, such as "Game over". */
  hasNews: () => boolean
  /** The height of each object at the last look, to tell what is falling with the body. */
  heights?: Map<Object3D, number>
  below?: { since: number; lowest: number }
}

/** A body that falls below everything comes back, unless the game shows that it is over. */
export const endlessFall: HealthCheck = (run) => {
  const findBody = bodyFinder(run)
  const lookEvery = Math.ceil(LOOK_EVERY * run.fps)
  const isAircraft = moveInputsOf(run).pitchUp !== undefined
  let last: { at: Vector3; drop: number } | undefined
  let fall: Fall | undefined

  const forget = () => (last = fall = undefined)
  run.events.on('leave', forget)
  run.events.on('close', forget)
  run.events.on('tick', () => {
    if (run.frame % lookEvery !== 0) return
    const body = findBody()
    const before = last
    last = body && { at: worldPosition(body.object), drop: 0 }
    if (!body || !last || !before) {
      fall = undefined
      return
    }
    const { x, y, z } = last.at.clone().sub(before.at)
    last.drop = -y
    const isFalling = -y > Math.max(Math.hypot(x, z), SLOWING * before.drop, 1e-4)
    if (!isFalling || isAircraft) {
      fall = undefined
      return
    }
    fall ??= { began: run.time, from: before.at, hasNews: watchForNews(run) }
    if (run.time - fall.began < LONGEST_FALL - LONGEST_BELOW - 2 * LOOK_EVERY) return

    const lowest = lowestGround(run, fall, last.at, last.drop)
    fall.below = last.at.y < lowest ? { since: fall.below?.since ?? run.time, lowest } : undefined
    if (isLost(run, fall)) throw failure(run, body, fall)
  })

  // Whether a fall that is under way as the run ends is endless takes the rest of its time to tell.
  const isUndecided = ({ began, below }: Fall) =>
    run.time - began <= LONGEST_FALL + LOOK_EVERY || (below && run.time - below.since <= LONGEST_BELOW + LOOK_EVERY)
  return {
    async atEnd() {
      await run.until(() => !fall || !isUndecided(fall), { atMost: '15s' })
    },
  }
}

function isLost(run: Run, { began, below, hasNews }: Fall): boolean {
  if (!below || run.time - below.since < LONGEST_BELOW || run.time - began < LONGEST_FALL) return false
  // A held key may be flying it down.
  if (run.hands.held.size > 0 || hasNews() || isCanvasCovered(run)) return false
  return !flies(run.definition.controls) || isUnderGround(run)
}

/** A body that can fly up again is not lost for having sunk in the open, but it is for having sunk through the ground. */
function isUnderGround(run: Run): boolean {
  const skip = (part: Part) => isSeeThrough(part.object) || looksLikeSky(part)
  return surroundings(run).cast(bodyOf(run).position, new Vector3(0, 1, 0), { skip, bothSides: true }) !== undefined
}

function failure(run: Run, { name, object }: Body, { began, from, below }: Fall) {
  const [lowest, now] = [figure(below!.lowest), figure(worldPosition(object).y)]
  return finalFailure('endless-fall', `${name} has fallen below everything that is drawn, and has not come back`, {
    details: [
      `It began to fall at ${place(from)}, ${seconds(run.time - began)} ago, and is at y = ${now}.`,
      `The lowest that is drawn is at y = ${lowest}.`,
    ],
  })
}

/** The bottom of the lowest thing that is neither the sky nor falling with the body. -Infinity if that cannot be told. */
function lowestGround(run: Run, fall: Fall, at: Vector3, drop: number): number {
  const { scene } = run.view
  const before = fall.heights
  const heights = (fall.heights = new Map())
  forEachVisible(scene, (object) => heights.set(object, object.matrixWorld.elements[13]))
  if (!before) return -Infinity

  const fallsAlong = (object: Object3D) => (before.get(object) ?? -Infinity) - heights.get(object) > drop / 2
  let lowest = Infinity
  for (const part of drawnParts(scene)) {
    const box = boundsOfPart(part)
    if (box.isEmpty() || fallsAlong(part.object) || (box.containsPoint(at) && looksLikeSky(part))) continue
    lowest = Math.min(lowest, box.min.y)
  }
  return lowest < Infinity ? lowest : -Infinity
}

/** About as wide as it is high, and either a plain shape or drawn from within. */
function looksLikeSky(part: Part): boolean {
  const sides = boundsOfPart(part).getSize(new Vector3()).toArray()
  const isRound = Math.min(...sides) > 0.8 * Math.max(...sides)
  return isRound && ('parameters' in (part.object as Mesh).geometry || facingsOf(part).every((facing) => facing !== 1))
}
