const SPREAD = 8
/** Pictures that are closer than this, in seconds, look alike. */
const CLOSEST = 0.08

/** In ticks. */
export interface Ending {
  lastTick: number
  /** When the last beat began. */
  began: number
  /** When the player last acted. */
  lastInput: number
  fps: number
}

/**
 * The ticks before a failure that deserve a picture, those that matter most first, so that any number of them taken from
 * the front is dense where the failed beat acted, and still covers the run. A beat that waited in vain until its cap
 * went wrong when its action ended, long before it failed.
 */
export function momentsBeforeFailure({ lastTick, began, lastInput, fps }: Ending): number[] {
  // Even one key press is given a second to show what it does.
  const actionEnd = lastInput < began ? lastTick : Math.min(Math.max(lastInput, began + fps), lastTick)
  const before = (tick: number, ...seconds: number[]) => seconds.map((one) => tick - Math.round(one * fps))
  const inAction = (...shares: number[]) => shares.map((share) => Math.round(began + share * (actionEnd - began)))
  const [middle, ...spread] = momentsThroughout(lastTick)
  const ranked = [
    ...before(actionEnd, 0.25, 1),
    ...inAction(0.5),
    middle,
    actionEnd,
    ...inAction(0.25, 0.75),
    // Negative seconds are after the action, for what it set off.
    ...before(actionEnd, 0.5, -0.5, 2, 0.1),
    ...inAction(0.125, 0.375, 0.625, 0.875),
    ...before(lastTick, 0.5),
    ...before(actionEnd, 0.75, 1.5, -2, 4),
    ...spread,
  ]
  // The failure may have spoilt the last picture.
  const moments = [lastTick - 1]
  for (const tick of ranked) {
    if (moments.every((other) => Math.abs(other - tick) > CLOSEST * fps)) moments.push(tick)
  }
  return moments.filter((tick) => tick > 0 && tick < lastTick)
}

/** Evenly spaced ticks, the coarsest first: the middle, the quarters, the eighths and so on. */
export function momentsThroughout(lastTick: number, count = SPREAD): number[] {
  const ticks = []
  for (let parts = 2; parts <= count; parts *= 2) {
    for (let part = 1; part < parts; part += 2) ticks.push(Math.round((lastTick * part) / parts))
  }
  return ticks
}
