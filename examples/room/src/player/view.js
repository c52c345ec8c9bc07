import { Raycaster, Vector3 } from 'three'
import { clearance } from '../physics.js'
import { camera, scenery } from '../stage.js'
import { thingOf } from '../things.js'
import { body } from './body.js'

export const THIRD_PERSON = new URLSearchParams(location.search).get('view') === 'third'

const EYE_HEIGHT = 1.6
const SHOULDER = 0.55
const BOOM = 2.2
/** How near the camera may come to a wall. */
const MARGIN = 0.2

/** The line through the crosshair. It starts at the player's eye, or in third person beside it: reach counts from there. */
export const gaze = { origin: new Vector3(), direction: new Vector3() }

function slide(point, direction, distance) {
  return point.addScaledVector(direction, Math.max(0, clearance(point, direction, distance + MARGIN) - MARGIN))
}

export function updateView() {
  camera.rotation.set(body.pitch, body.yaw, 0)
  gaze.direction.set(0, 0, -1).applyQuaternion(camera.quaternion)
  gaze.origin.copy(body.feet).y += EYE_HEIGHT
  if (THIRD_PERSON) slide(gaze.origin, new Vector3(1, 0, 0).applyQuaternion(camera.quaternion), SHOULDER)
  camera.position.copy(gaze.origin)
  if (THIRD_PERSON) slide(camera.position, gaze.direction.clone().negate(), BOOM)
}

/** A point on the line of the crosshair, short of any wall. */
export const pointAhead = (distance) => slide(gaze.origin.clone(), gaze.direction, distance)

const raycaster = new Raycaster()

function isShown(object) {
  return !object || (object.visible && isShown(object.parent))
}

/** The first surface under the crosshair within `reach`, and the thing that it belongs to, if any. */
export function sight(reach) {
  raycaster.set(gaze.origin, gaze.direction)
  raycaster.far = reach
  const hit = raycaster.intersectObject(scenery).find(({ object }) => isShown(object))
  return hit && { ...hit, thing: thingOf(hit.object) }
}
