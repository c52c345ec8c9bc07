// A game that is seen from the side keeps its body to one line, though what it draws has depth.

import type { Vector3 } from 'three'
import { remark } from '../action.ts'
import type { Steering } from './steering.ts'
import type { Walker } from './walker.ts'

/** A pair of keys that undo each other. */
export type Axis = 'ahead' | 'aside'

/** What a way of moving offers, if it has two pairs of keys. */
export interface Axes {
  /** Queues this tick's keys: the first of a pair, the second, or neither. */
  press(axis: Axis, sign: number): void
  /** Notes how the view and the body lie. The result takes the velocities that the first key of each pair then gave. */
  beginTrial(): (ahead: Vector3, aside: Vector3) => void
  /** From now on only this pair is used, and its first key goes that way. */
  keepTo(axis: Axis, direction: Vector3): void
  /** Whether both have been tried, and the body has kept to a line all the same. */
  readonly seemConfined: boolean
}

/** Seconds that a key is given to move the body, and radii that it has to. */
const PATIENCE = 0.25
const NUDGE = 0.15

/** Nudges the body by each pair of keys, which shows where they go and whether one of them is dead. Only the first call does. */
export async function findBearings(walker: Walker, { axes }: Steering): Promise<void> {
  if (!axes || walker.hasBearings) return
  const { inputs, terrain, run, motion, build } = walker
  walker.hasBearings = true
  walker.isCarried = true
  let ahead: Vector3 | undefined
  let aside: Vector3 | undefined
  try {
    axes.press('ahead', 0)
    const isMoving = () => motion.speed > build.radius / 4 && !walker.decks.underfoot
    for (const last = run.time + 2 * PATIENCE; isMoving() && run.time < last;) await walker.tick()
    const endTrial = isMoving() ? undefined : axes.beginTrial()
    if ((inputs.forward ?? inputs.stick) !== undefined) ahead = await nudge(walker, axes, 'ahead')
    // Seen from the side, the forward key is often a second jump key.
    if (!ahead && motion.climb !== 0) await walker.land()
    aside = await nudge(walker, axes, 'aside')
    if (ahead && aside) endTrial?.(ahead, aside)
  } finally {
    walker.isCarried = false
  }
  if (Boolean(ahead) === Boolean(aside)) return
  // A stick that only drives is tilted aside to turn.
  if (ahead && inputs.stick) return

  const direction = (ahead ?? aside)!.normalize()
  axes.keepTo(ahead ? 'ahead' : 'aside', direction)
  terrain.keepTo({ origin: walker.feet, direction })
  walker.changes++
  const keys = ahead ? [inputs.forward, inputs.back] : [inputs.left, inputs.right]
  const what = inputs.stick ? 'tilts aside' : keys.filter(Boolean).join(' and ')
  remark(run, `only ${what} move the body, so routes keep to one line`)
}

/** The velocity that the first key of a pair gives. The second is tried too, since a wall may stop the first. */
async function nudge(walker: Walker, axes: Axes, axis: Axis): Promise<Vector3 | undefined> {
  const { run, build, motion, decks } = walker
  for (const sign of [1, -1]) {
    const [from, began, floor] = [walker.feet, run.time, decks.underfoot?.at(run.time)]
    const way = () => walker.feet.sub(floor?.follow(from, run.time) ?? from).setY(0)
    axes.press(axis, sign)
    while (run.time < began + PATIENCE && way().length() < NUDGE * build.radius) await walker.tick()
    axes.press(axis, 0)
    if (way().length() < (NUDGE * build.radius) / 4) continue
    const velocity = way().divideScalar(run.time - began)
    const direction = way().normalize()
    // One that slides on is braked.
    for (
      let before = -Infinity;
      way().dot(direction) > before + build.radius / 100 && run.time < began + 3 * PATIENCE;
    ) {
      if (before > -Infinity) axes.press(axis, -sign)
      before = way().dot(direction)
      for (let tick = 0; tick < motion.sampleTicks; tick++) await walker.tick()
    }
    axes.press(axis, 0)
    return velocity.multiplyScalar(sign)
  }
  return undefined
}
