import type { Clock } from '../../clock/clock.ts'
import type { Point } from './cursor.ts'

const DOUBLE_CLICK_MS = 500
const DOUBLE_CLICK_PIXELS = 2
const LONGEST_RUN = 3

/** Counts presses of one button in one place: a mouse event's `detail`. */
export function createClickCounter(clock: Pick<Clock, 'now'>): (button: number, at: Point) => number {
  let last = { button: -1, x: 0, y: 0, time: 0, count: 0 }
  return (button, { x, y }) => {
    const isNear = Math.max(Math.abs(x - last.x), Math.abs(y - last.y)) <= DOUBLE_CLICK_PIXELS
    const goesOn = button === last.button && isNear && clock.now - last.time <= DOUBLE_CLICK_MS
    last = { button, x, y, time: clock.now, count: goesOn ? (last.count % LONGEST_RUN) + 1 : 1 }
    return last.count
  }
}
