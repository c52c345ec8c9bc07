import { Vector3 } from 'three'

/** One set of inputs, and the way that it pushes the body now. */
export interface Push {
  /** Level, of unit length. */
  direction: Vector3
  /** Two keys at once, which in many a game is faster than one. */
  isDiagonal: boolean
}

/** Moves a body input by input, for where a route is too coarse: at an edge, in the air and on a ladder. */
export interface Footwork {
  /** Each way in which it can push on this tick. */
  pushes(): Push[]
  /** Queues this tick's input. `isSteady` says that the push is kept up, so that it shows the body's pace. */
  press(push: Push | undefined, isSteady?: boolean): void
  /** Queues this tick's input to look that way, and returns the angle that is left: 0 once it can do no better. */
  face(direction: Vector3): number
  /** Whether the pushes turn with `face`, so that one of them can be made to go any way. */
  readonly turns: boolean
}

export const along = (yaw: number): Vector3 => new Vector3(-Math.sin(yaw), 0, -Math.cos(yaw))

/** The push that goes most nearly that way. */
export function pushToward(pushes: Push[], direction: Vector3): Push {
  return pushes.reduce((best, push) => (push.direction.dot(direction) > best.direction.dot(direction) ? push : best))
}
