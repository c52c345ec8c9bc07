import { Vector3, type Object3D } from 'three'
import { boundsOf, worldPosition } from '../../world/bounds.ts'
import { indexScene, type SceneIndex } from '../../world/rays.ts'
import { bodyOf } from '../locate.ts'
import type { Run } from '../run.ts'
import { yawOfObject } from './angles.ts'
import { gazeOf } from './view.ts'

/** A person in metres: the body that the defaults are written for, and the guess for one that cannot be measured. */
export const HUMAN_HEIGHT = 1.75
/** The eye's share of the height. */
const EYE = 0.92
/** How far from the eye, in heights of the body, something can be and yet be carried. */
const CARRY = 1.5
/** In the same: from the eye down to the knee, and how far the eye may go without what it carries. */
const KNEE = 0.75
const LEFT = 0.5
const DOWN = new Vector3(0, -1, 0)

/** Picks the top of each thing that is the player's own: the body, the camera, and what they hold. */
export function ownTest(run: Run): (object: Object3D) => boolean {
  const { camera } = run.view
  const body = bodyOf(run).object
  const carried = carriedBy(run)
  const { followers } = run.measures
  return (object) => object === body || object === camera || object === carried || followers.has(object)
}

/** Picks the top of each thing that blocks neither sight nor routes: the player's own, and the definition's `ignore`. */
export function skipTest(run: Run): (object: Object3D) => boolean {
  const isOwn = ownTest(run)
  const { ignore } = run.definition
  if (!ignore) return isOwn
  const { scene } = run.view
  return (object) => isOwn(object) || (object !== scene && Boolean(run.ask('`ignore`', () => ignore(object))))
}

/** Whether the object, or one above it, passes the test. */
export function isUnder(object: Object3D | null | undefined, test: (object: Object3D) => boolean): boolean {
  for (let at = object; at; at = at.parent) if (test(at)) return true
  return false
}

/** What can block the player's sight on this tick. */
export function surroundings(run: Run): SceneIndex {
  const last = run.measures.surroundings
  if (last?.frame === run.frame) return last.index
  const index = indexScene(run.view.scene, { skip: skipTest(run) })
  run.measures.surroundings = { frame: run.frame, index }
  return index
}

/** Posing a skinned body is dear, so it is measured once a second. */
function figureOf(run: Run): { height: number; rise: number } {
  const { measures } = run
  const { object, position } = bodyOf(run)
  const { figure } = measures
  if (figure && figure.of === object && run.frame - figure.frame < run.fps) return figure
  const box = object && boundsOf(object)
  const height = box && !box.isEmpty() ? box.max.y - box.min.y : 0
  const rise = box && height > 0 ? box.min.y + EYE * height - position.y : HUMAN_HEIGHT / 2
  measures.figure = { of: object, frame: run.frame, height, rise }
  return measures.figure
}

/** The height of the body, in world units: that of what it draws, or else from its height above the ground. */
export function heightOf(run: Run): number {
  const inside = isFirstPerson(run)
  if (!inside && figureOf(run).height > 0) return figureOf(run).height
  const ground = surroundings(run).cast(inside ? gazeOf(run).origin : bodyOf(run).position, DOWN)
  return ground && ground.distance > 1e-3 ? ground.distance / EYE : HUMAN_HEIGHT
}

/** Whether the player sees from within the body. A camera that hangs high over a drawn one is a view from above. */
export function isFirstPerson(run: Run): boolean {
  const { object, position } = bodyOf(run)
  if (object === run.view.camera) return true
  const { origin, direction } = gazeOf(run)
  const { x, y, z } = origin.sub(position)
  if (Math.hypot(x, z) > 0.15 * Math.abs(y) + 1e-6 || direction.y < -0.999) return false
  const { height } = figureOf(run)
  return height === 0 || y <= 2 * height
}

/** Where the body's own eye is, wherever the camera may be. */
export function eyeOf(run: Run): Vector3 {
  if (isFirstPerson(run)) return gazeOf(run).origin
  const { position } = bodyOf(run)
  return position.clone().setY(position.y + figureOf(run).rise)
}

export function yawOfBody(run: Run): number {
  const { object } = bodyOf(run)
  return object ? yawOfObject(object) : 0
}

/** Call before a grab, or with nothing once the hands are empty. */
export function noteGrab(run: Run, object?: Object3D): void {
  run.measures.grabbed = object && { object, from: worldPosition(object), height: heightOf(run) }
}

/** What the player grabbed, for as long as it is lifted and at hand. A crate that slides or a coin that bobs is not. */
export function carriedBy(run: Run): Object3D | undefined {
  const { grabbed } = run.measures
  if (!grabbed?.object.parent) return undefined
  const { object, from, height } = grabbed
  const at = worldPosition(object)
  const lifted = Math.abs(at.y - from.y) > 0.01 * height && at.distanceTo(from) > 0.25 * height
  if (!lifted) return undefined
  const eye = eyeOf(run)
  if (!grabbed.rest || grabbed.rest.at.distanceTo(at) > 0.01 * height) grabbed.rest = { at, eye: eye.clone() }
  // What has been let go, by any key, lies lower than it did at the feet, or stays behind.
  const isDropped = at.y < Math.min(from.y, eye.y - KNEE * height) || grabbed.rest.eye.distanceTo(eye) > LEFT * height
  return !isDropped && at.distanceTo(eye) < CARRY * height ? object : undefined
}

export function noteFollower(run: Run, object: Object3D): void {
  run.measures.followers.add(object)
}
