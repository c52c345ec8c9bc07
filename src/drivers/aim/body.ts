import { Vector3, type Object3D } from 'three'
import { boundsOf, worldPosition } from '../../world/bounds.ts'
import { indexScene, type SceneIndex } from '../../world/rays.ts'
import { bodyOf } from '../locate.ts'
import type { Run } from '../run.ts'
import { gazeOf } from './view.ts'

/** A person in metres: the body that the defaults are written for, and the guess for one that cannot be measured. */
export const HUMAN_HEIGHT = 1.75
/** The eye's share of the height. */
const EYE = 0.92
/** How far from the eye, in heights of the body, something can be and yet be carried. */
const CARRY = 1.5
const DOWN = new Vector3(0, -1, 0)

interface Knowledge {
  height?: { of: Object3D | undefined; is: number }
  /** What the player last grabbed, and at what height it lay. */
  grabbed?: { object: Object3D; from: number }
  /** Objects that the game moves with the camera without attaching them: a weapon, a pair of hands. */
  followers: WeakSet<Object3D>
}

const known = new WeakMap<Run, Knowledge>()

function knowledgeOf(run: Run): Knowledge {
  if (!known.has(run)) known.set(run, { followers: new WeakSet() })
  return known.get(run)!
}

/** Picks the top of each thing that is the player's own: the body, the camera, and what they hold. */
export function ownTest(run: Run): (object: Object3D) => boolean {
  const { camera } = run.view
  const body = bodyOf(run).object
  const carried = carriedBy(run)
  const { followers } = knowledgeOf(run)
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

const indexes = new WeakMap<Run, { frame: number; index: SceneIndex }>()

/** What can block the player's sight on this tick. */
export function surroundings(run: Run): SceneIndex {
  const last = indexes.get(run)
  if (last?.frame === run.frame) return last.index
  const index = indexScene(run.view.scene, { skip: skipTest(run) })
  indexes.set(run, { frame: run.frame, index })
  return index
}

/** The height of the body, in world units: that of what it draws, or else from its height above the ground. */
export function heightOf(run: Run): number {
  const knowledge = knowledgeOf(run)
  const { object, position } = bodyOf(run)
  if (knowledge.height && knowledge.height.of === object) return knowledge.height.is
  const drawn = object && !isFirstPerson(run) ? boundsOf(object).getSize(new Vector3()).y : 0
  if (drawn > 0) return (knowledge.height = { of: object, is: drawn }).is
  // A camera may be in mid-jump or still falling, so this is never kept.
  const eye = isFirstPerson(run) ? gazeOf(run).origin : position
  const ground = surroundings(run).cast(eye, DOWN)
  return ground && ground.distance > 1e-3 ? ground.distance / EYE : HUMAN_HEIGHT
}

/** Whether the player sees from within the body. */
export function isFirstPerson(run: Run): boolean {
  const { object, position } = bodyOf(run)
  if (object === run.view.camera) return true
  const offset = gazeOf(run).origin.sub(position)
  const above = Math.hypot(offset.x, offset.z) <= 0.15 * Math.abs(offset.y) + 1e-6
  return above && gazeOf(run).direction.y > -0.999 && isNearHead(object, offset.y)
}

/** A camera that hangs high over a drawn body is a view from above. */
function isNearHead(body: Object3D | undefined, rise: number): boolean {
  const size = body ? boundsOf(body).getSize(new Vector3()).y : 0
  return size === 0 || rise <= 2 * size
}

/** Where the body's own eye is, wherever the camera may be. */
export function eyeOf(run: Run): Vector3 {
  if (isFirstPerson(run)) return gazeOf(run).origin
  const { object, position } = bodyOf(run)
  const box = object && boundsOf(object)
  if (!box || box.isEmpty()) return position.clone().setY(position.y + HUMAN_HEIGHT / 2)
  return position.clone().setY(box.min.y + EYE * (box.max.y - box.min.y))
}

/** Call before a grab, or with nothing once the hands are empty. */
export function noteGrab(run: Run, object?: Object3D): void {
  knowledgeOf(run).grabbed = object && { object, from: worldPosition(object).y }
}

/** What the player grabbed, for as long as it is lifted and stays at hand. A pushed crate or a failed grab is neither. */
export function carriedBy(run: Run): Object3D | undefined {
  const { grabbed } = knowledgeOf(run)
  if (!grabbed?.object.parent) return undefined
  const at = worldPosition(grabbed.object)
  const size = boundsOf(grabbed.object).getSize(new Vector3()).length()
  const eye = eyeOf(run)
  const arm = Math.max(size, Math.abs(eye.y - grabbed.from), knowledgeOf(run).height?.is ?? HUMAN_HEIGHT)
  return Math.abs(at.y - grabbed.from) > 0.02 * size && at.distanceTo(eye) < CARRY * arm ? grabbed.object : undefined
}

export function noteFollower(run: Run, object: Object3D): void {
  knowledgeOf(run).followers.add(object)
}
