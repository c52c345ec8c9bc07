import { Vector3 } from 'three'
import type { Steering } from './steering.ts'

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

const WAYS = 16

/** A way of moving that has none of its own can go any way that it is steered. */
export function footworkOf(steering: Steering): Footwork {
  const pushes = Array.from({ length: WAYS }, (_, i) => ({
    direction: along((2 * Math.PI * i) / WAYS),
    isDiagonal: false,
  }))
  return (
    steering.footwork ?? {
      pushes: () => pushes,
      press: (push) =>
        push
          ? steering.steer({ direction: push.direction, distance: Infinity, speed: Infinity, room: 0, ends: false })
          : steering.release(),
      face: () => 0,
      turns: false,
    }
  )
}

/** The push that goes most nearly that way. */
export function pushToward(pushes: Push[], direction: Vector3): Push {
  return pushes.reduce((best, push) => (push.direction.dot(direction) > best.direction.dot(direction) ? push : best))
}
