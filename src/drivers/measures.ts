import type { Object3D, Vector3 } from 'three'
import type { SceneIndex } from '../world/rays.ts'
import type { Look } from './aim/look.ts'
import type { Located } from './locate.ts'

/** What the player is trying to do, for the map of a trace. */
export interface Intent {
  target?: Vector3
  route?: Vector3[]
  blocker?: { label: string; position: Vector3 }
}

/**
 * What the player has found out about its body and its view. The run holds this part of the player's knowledge, since
 * the raw drivers aim and look by it too.
 */
export class Measures {
  /** The body as it was last found. Reading this calls none of the definition's matches. */
  body: Located | undefined
  /** What the body draws: its height, and from its position up to its eye. */
  figure: { of: Object3D | undefined; frame: number; height: number; rise: number } | undefined
  /** What the player last grabbed, where it lay, how tall the body was, and where it and the eye were when it last moved. */
  grabbed: { object: Object3D; from: Vector3; height: number; rest?: { at: Vector3; eye: Vector3 } } | undefined
  /** Objects that the game moves with the camera without attaching them: a weapon, a pair of hands. */
  readonly followers = new WeakSet<Object3D>()
  /** What could block the player's sight on one tick. */
  surroundings: { frame: number; index: SceneIndex } | undefined
  /** Whether the game has ever been seen to hold the mouse. */
  hasCaptured = false
  /** How the view turns. */
  look: Look | undefined
  /** Whether a drag swings the camera round something, as against turning it where it stands. */
  dragOrbits: boolean | undefined
  /** A drag was tried on a guess, and did not turn the view. */
  isViewFixed = false
  /** Whether a walk has needed a leap, a ride or a ladder. */
  hasCrossed = false
  /** Walks do not search for those, which is dear where there is no way. The explorer meets many such places. */
  forgoesCrossings = false
  intent: Intent = {}

  /** Settings, such as the mouse's sensitivity, may change between two loads of the page. */
  forgetControls(): void {
    this.look = undefined
    this.dragOrbits = undefined
    this.isViewFixed = false
  }
}
