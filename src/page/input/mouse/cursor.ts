import { checkNumber } from '../names.ts'

export interface Point {
  x: number
  y: number
}

/** A move of the hand: to a place, or by a distance. */
export type Motion = { to: Point } | { by: Point }

/** Cuts distances into whole pixels, and carries what is left over to the next. */
export function createPixelCounter(): (dx: number, dy: number) => Point {
  const carry = { x: 0, y: 0 }
  return (dx, dy) => {
    checkNumber('dx', dx)
    checkNumber('dy', dy)
    // Adding 0 turns -0 into 0.
    const whole = { x: Math.round(carry.x + dx) + 0, y: Math.round(carry.y + dy) + 0 }
    carry.x += dx - whole.x
    carry.y += dy - whole.y
    return whole
  }
}

/** Where a motion ends. The cursor stops at the edge of `bounds`, if there are any. */
export function follow(from: Point, motion: Motion, bounds?: { width: number; height: number }): Point {
  const to = 'to' in motion ? motion.to : { x: from.x + motion.by.x, y: from.y + motion.by.y }
  if (!bounds) return to
  const within = (value: number, size: number) => (value >= size ? size - 1 : Math.max(value, 0))
  return { x: within(to.x, bounds.width), y: within(to.y, bounds.height) }
}
