import type { Vector3 } from 'three'
import type { Footwork } from './footwork.ts'
import type { Axes } from './lane.ts'
import type { Mover } from './ways/way.ts'

/** What the body should do on this tick. */
export interface Course {
  /** Level, of unit length. */
  direction: Vector3
  /** To the point that it steers for. */
  distance: number
  /** The most that it may go. */
  speed: number
  /** How far to either side it may stray. */
  room: number
  /** Whether that point is where the route ends. */
  ends: boolean
}

/** A mover that turns a course into keys, so that a `Leg` can lead it along a route. */
export interface Steering extends Mover {
  /** Queues this tick's keys. */
  steer(course: Course): void
  /** Queues this tick's keys to come free of a snag on the way in `direction`. Each attempt tries another way. */
  shake(direction: Vector3, attempt: number): void
  /** The fastest that it turns, in radians a second. */
  readonly turnRate: number
  /** Whether the body has to turn before it can go another way. */
  readonly mustTurn: boolean
  /** Why the view cannot be turned, if it was meant to be. */
  readonly trouble?: string
  /** For leaps and ladders, which `steer` is too coarse for. */
  readonly footwork: Footwork
  /** If some of its keys may move nothing. */
  readonly axes?: Axes
}
