import { Vector2 } from 'three'
import type { Run } from '../../drivers/run.ts'
import type { End } from './ends.ts'

/** The cursor is at a target within this many of its radii, which takes in the next cell of a grid. */
const NEAR = 3
/** The cosine within which a step is toward something. */
const TOWARD = 0.9

/**
 * In a game of swaps, or a list that sorts itself, the target makes room: as the cursor comes up, it sets off for where
 * the piece was. It is its place that is meant then, and it is not to be chased. Returns the function that stops watching.
 */
export function watchGivingWay(run: Run, source: End, target: End): () => void {
  const [home, start, pin] = [source.shown?.middle, target.shown, target.pinner()]
  const { x, y } = run.hands.cursor
  const stop = run.events.on('tick', () => {
    const step = start && target.shown?.middle.sub(start.middle)
    if (step && step.length() < 1e-3) return
    stop()
    const cursor = new Vector2(run.hands.cursor.x, run.hands.cursor.y)
    const isPushed =
      (cursor.x !== x || cursor.y !== y) && start && cursor.distanceTo(start.middle) < NEAR * start.radius
    if (isPushed && home && step && step.normalize().dot(home.sub(start.middle).normalize()) > TOWARD) pin()
  })
  return stop
}
