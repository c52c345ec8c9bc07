import type { Object3D, Vector3 } from 'three'

export type Point = { x: number; y: number; z: number } | readonly [number, number, number]
/** An object's `name` or `userData.id`, or a key of the definition's `names`. Never `Object3D.id`. */
export type Id = string | number
export type Match = (object: Object3D) => unknown
/** An object, or one instance of it, held by its position: games renumber instances. */
export interface Spot {
  object: Object3D
  instance?: number
  position: Vector3
  face?: Point
}
/** One object or place. Several matches are an error that lists them: narrow it, or use `nearest`. */
export type Target = Id | Point | Object3D | Match | Spot | { nearest: Id | Match }
