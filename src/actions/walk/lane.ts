// A game that is seen from the side keeps its body to one line, though what it draws has depth.

import { Vector3 } from 'three'
import type { Input } from '../../drivers/controls.ts'
import { apart } from '../route/grid.ts'
import { remark } from '../action.ts'
import type { Steering } from './steering.ts'
import type { Walker } from './walker.ts'

/** A pair of keys that undo each other. */
export type Axis = 'ahead' | 'aside'

/** What a way of moving offers, if some of its keys may move nothing. */
export interface Axes {
  /** Queues this tick's keys: the first of a pair, the second, or neither. */
  press(axis: Axis, sign: number): void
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
  const { inputs, terrain, run } = walker
  walker.hasBearings = true
  const ahead = (inputs.forward ?? inputs.stick) === undefined ? undefined : await nudge(walker, axes, 'ahead')
  const aside = await nudge(walker, axes, 'aside')
  if (Boolean(ahead) === Boolean(aside)) return
  // A stick that only drives is tilted aside to turn.
  if (ahead && inputs.stick) return
  const direction = (ahead ?? aside)!
  axes.keepTo(ahead ? 'ahead' : 'aside', direction)
  terrain.keepTo({ origin: walker.feet, direction })
  walker.changes++
  const keys: (Input | undefined)[] = ahead ? [inputs.forward, inputs.back] : [inputs.left, inputs.right]
  const what = inputs.stick ? 'tilts aside' : keys.filter(Boolean).join(' and ')
  remark(run, `only ${what} move the body, so routes keep to one line`)
}

/** The way in which the first key of a pair goes. The second is tried too, since a wall may stop the first. */
async function nudge(walker: Walker, axes: Axes, axis: Axis): Promise<Vector3 | undefined> {
  const { run, build, motion, decks } = walker
  const deck = decks.underfoot
  walker.isCarried = deck !== undefined
  for (const sign of [1, -1]) {
    const [from, floor] = [walker.feet, deck?.at(run.time)]
    const origin = () => floor?.follow(from, run.time) ?? from
    const isMoved = () => apart(origin(), walker.feet) > NUDGE * build.radius
    axes.press(axis, sign)
    for (const last = run.time + PATIENCE; run.time < last && !isMoved();) await walker.tick()
    const direction = walker.feet.sub(origin()).setY(0)
    axes.press(axis, 0)
    if (direction.length() < (NUDGE * build.radius) / 4) continue
    direction.normalize()
    const covered = () => walker.feet.sub(origin()).dot(direction)
    for (
      let [before, last] = [-Infinity, run.time + 2 * PATIENCE];
      covered() > before + build.radius / 100 && run.time < last;
    ) {
      if (before > -Infinity) axes.press(axis, -sign)
      before = covered()
      for (let tick = 0; tick < motion.sampleTicks; tick++) await walker.tick()
    }
    axes.press(axis, 0)
    return direction.multiplyScalar(sign)
  }
  return undefined
}
