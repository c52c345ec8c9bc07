import { emit } from '../events.js'
import { HEAVIEST_LIFT, items } from '../items/items.js'
import { group } from '../shapes.js'
import { scenery } from '../stage.js'
import { idsOf } from '../things.js'
import { isBusy } from './activity.js'
import { wasPressed } from './input.js'
import { gaze, pointAhead, sight } from './view.js'

export const GRAB_REACH = 3.2
export const THROW_SPEED = 9
/** How far ahead of the eye a thing leaves the hand. */
export const ARM = 0.5

/** `grip` is where a carried item hangs. The avatar puts it in the right place. */
export const hands = { item: undefined, grip: group([]) }

export function emptyHands() {
  hands.item = undefined
}

function lift(item) {
  if (item.entry.mass > HEAVIEST_LIFT) return emit('too_heavy', idsOf(item))
  hands.item = item
  item.thrown = false
  item.body.setEnabled(false)
  item.object.position.set(0, 0, 0)
  item.object.quaternion.identity()
  hands.grip.add(item.object)
  emit('grab', idsOf(item))
}

function grab() {
  const hit = sight(GRAB_REACH)
  if (hit?.thing?.entry) lift(hit.thing)
  else if (hit?.thing?.push) hit.thing.push(hit)
  else hit?.thing?.take?.()
}

function letGo(type, speed) {
  const { item } = hands
  emptyHands()
  item.thrown = speed > 0
  item.object.position.copy(pointAhead(ARM))
  scenery.add(item.object)
  item.body.setEnabled(true)
  item.body.setTranslation(item.object.position, true)
  item.body.setRotation({ x: 0, y: 0, z: 0, w: 1 }, true)
  item.body.setLinvel(gaze.direction.clone().multiplyScalar(speed), true)
  item.body.setAngvel({ x: 0, y: 0, z: 0 }, true)
  emit(type, idsOf(item))
}

export function updateHands() {
  // A carried item can burn away.
  if (!items.has(hands.item)) emptyHands()
  if (isBusy()) return
  if (!hands.item) {
    if (wasPressed('KeyE')) grab()
  } else if (wasPressed('KeyE')) letGo('drop', 0)
  else if (wasPressed('KeyG') || wasPressed('MouseRight')) letGo('throw', THROW_SPEED)
}
