import type { Vector3 } from 'three'
import { place } from '../../../text/wording.ts'
import type { Style } from './flight.ts'
import type { Floor } from './floor.ts'

/** A way from one floor to another by a jump, a drop or a step. The floors lie as they will at take-off and at landing. */
export interface Leap extends Style {
  kind: 'leap' | 'step'
  from: Floor
  to: Floor
  direction: Vector3
  start: Vector3
  /** It takes off here at the latest. */
  takeOff: Vector3
  aim: Vector3
  /** Where the body is held back, short of `aim`, and until what time on the arc. */
  gate?: { short: number; time: number }
  /** Seconds from the start to the take-off, and from the start to each place on the way. */
  runUp: number
  path: { at: Vector3; time: number }[]
  /** 1 if there is all the room for error that could be wished, and 0 if there is none. */
  comfort: number
}

/** Why a leap cannot be made. */
export type Miss = { kind: 'miss'; from: Vector3; to: Vector3 } & (
  | { why: 'short' | 'long'; by: number }
  | { why: 'blocked' | 'hazard'; at: Vector3 }
)

/** A leap with this much comfort is not improved on. One with less than the second is a last resort. */
export const COMFORT = { enough: 0.9, least: 0.25 }
/** In radii of the body: the room that is comfortable to land in, and the overhang that a last resort counts on. */
export const ROOM = 1.4
export const OVERHANG = 0.75

export const isBetter = (a: Leap | Miss, b: Leap | Miss | undefined): boolean =>
  !b || (a.kind !== 'miss' && (b.kind === 'miss' || a.comfort > b.comfort + 0.05))

export function nameOf({ from, to, takeOff, aim, arc, kind }: Leap): string {
  const end = (label: string | undefined, at: Vector3) => (label ? `${label} at ${place(at)}` : place(at))
  const what = kind === 'step' ? 'step' : arc.kind === 'jump' ? 'leap' : arc.kind
  return `the ${what} from ${end(from.carrier?.label, takeOff)} to ${end(to.carrier?.label, aim)}`
}
