import { inspect } from 'node-inspect-extracted'
import type { PageOptions } from '../../options.ts'
import type { TouchRecord } from '../../page.ts'
import type { Point } from '../mouse/cursor.ts'
import { checkNumber } from '../names.ts'

export const MOST_FINGERS = 5

/** Checks a record against the fingers that are down, and applies it to them. False if it changes nothing. */
export function applyTouch(fingers: Map<number, Point>, record: TouchRecord, options: PageOptions): boolean {
  const { finger } = record
  if (!options.touch) throw new Error('The page has no touch screen. Set `touch: true` in the definition.')
  if (!Number.isSafeInteger(finger) || finger < 0)
    throw new RangeError(`A finger is a whole number from 0 up, not ${inspect(finger)}.`)
  if (record.type === 'touchUp') return fingers.delete(finger)

  const { x, y } = record
  checkNumber('x', x)
  checkNumber('y', y)
  const last = fingers.get(finger)
  if (record.type === 'touchMove' && !last) throw new Error(`Finger ${finger} is not down, so it cannot move.`)
  if (record.type === 'touchDown') {
    const { width, height } = options.viewport
    if (last) throw new Error(`Finger ${finger} is down already. Move it, or lift it first.`)
    if (fingers.size === MOST_FINGERS) throw new RangeError(`The screen takes ${MOST_FINGERS} fingers at once.`)
    if (x < 0 || x >= width || y < 0 || y >= height)
      throw new RangeError(`(${x}, ${y}) is off the screen, which is ${width} by ${height}.`)
  }
  fingers.set(finger, { x, y })
  return x !== last?.x || y !== last.y
}
