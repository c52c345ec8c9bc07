import type { Vector3 } from 'three'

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

/** Turns a course into keys, for one scheme of controls. It keeps what it has learned of the game. */
export interface Steering {
  /** Gets hold of the view, if the scheme uses it. May tick. */
  prepare(): Promise<void>
  /** Queues this tick's keys. */
  steer(course: Course): void
  /** Queues this tick's keys to stop, and says whether any is down. */
  brake(): boolean
  /** Queues this tick's keys to come free of a snag on the way in `direction`. Each attempt tries another way. */
  shake(direction: Vector3, attempt: number): void
  /** Call after each tick. */
  learn(): void
  release(): void
  /** Whether the keys that are queued should move the body. */
  readonly pushing: boolean
  /** The tightest circle that it can run, as a radius. Zero if it turns on the spot. */
  readonly circle: number
  /** The fastest that it turns, in radians a second. */
  readonly turnRate: number
}
