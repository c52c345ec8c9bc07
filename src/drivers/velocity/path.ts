import { Vector3 } from 'three'

/** Where something was first seen to be, and on which tick. */
export interface Sample {
  tick: number
  at: Vector3
}

/** In seconds. A game with a fixed time step leaves a moving thing where it is on some ticks, but for no longer than this. */
const LONGEST_GAP = 0.11
/** A step is a teleport if it is so many times as long as the one before, and longer than the thing itself. */
const LEAP = 4
/** The length of what draws nothing, such as a camera. */
const NO_SIZE = 1

interface Step {
  ticks: number
  move: Vector3
}

export interface PathOptions {
  /** The latest tick. */
  now: number
  fps: number
  /** By tick: over how many a move was made, where the scene was not looked at on each. */
  spans: ReadonlyMap<number, number>
  /** How long the thing is. Asked only when it may have teleported. */
  size: () => number
}

/** The velocity at the end of a path, whose samples are the latest first, and each in another place than the next. */
export function velocityAlong(path: Sample[], { now, fps, spans, size }: PathOptions): Vector3 {
  const longest = Math.max(1, LONGEST_GAP * fps)
  const steps = path.slice(1).map(({ tick, at }, i): Step => {
    const move = path[i].at.clone().sub(at)
    const span = spans.get(path[i].tick)
    return span ? { ticks: 1, move: move.divideScalar(span) } : { ticks: path[i].tick - tick, move }
  })
  const rest = steps.findIndex(({ ticks }) => ticks > longest)
  // It stood still until the tick before that step.
  if (rest >= 0) steps.splice(rest, Infinity, { ticks: 1, move: steps[rest].move })

  const isGap = ({ ticks }: Step) => ticks > 1
  const isStepped = steps.some(isGap) && steps.length > 2
  const usualGap = isStepped ? Math.max(...steps.map(({ ticks }) => ticks)) : 1
  if (steps.length === 0 || now - path[0].tick > (isStepped ? usualGap : 0)) return new Vector3()

  const isTeleport = ({ move }: Step, i: number) => {
    const before = steps[i + 1]?.move.length() ?? 0
    const after = steps[i - 1]?.move.length() ?? 0
    return move.length() > LEAP * Math.max(before, after) && move.length() > (size() || NO_SIZE)
  }
  const counted = isStepped
    ? steps.filter((step, i) => !isTeleport(step, i))
    : steps.slice(isTeleport(steps[0], 0) ? 1 : 0).slice(0, 1)
  const velocity = new Vector3()
  let ticks = 0
  for (const step of counted) {
    velocity.add(step.move)
    ticks += step.ticks
  }
  return ticks > 0 && Number.isFinite(velocity.lengthSq()) ? velocity.multiplyScalar(fps / ticks) : new Vector3()
}
