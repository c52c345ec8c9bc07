import RAPIER from '@dimforge/rapier3d-compat'
import { Box3, Vector3 } from 'three'

await RAPIER.init()

export { RAPIER }
export const GRAVITY = 9.81
export const world = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 })

const LONGEST_STEP = 1 / 59

// Rapier packs the groups that a collider is in, and the groups that it meets, into one number.
const [SOLID, LOOSE] = [1, 2]
const groups = (member, meets) => (member << 16) | meets
export const LAYERS = {
  solid: groups(SOLID, SOLID | LOOSE),
  loose: groups(LOOSE, SOLID | LOOSE),
  /** For a query that small things do not stop. */
  solidOnly: groups(SOLID, SOLID),
  none: 0,
}

/** A box collider that fills an object's bounds, placed relative to `origin`. */
export function boxAround(object, origin = new Vector3()) {
  const bounds = new Box3().setFromObject(object)
  const half = bounds.getSize(new Vector3()).divideScalar(2)
  const centre = bounds.getCenter(new Vector3()).sub(origin)
  return RAPIER.ColliderDesc.cuboid(...half)
    .setTranslation(...centre)
    .setCollisionGroups(LAYERS.solid)
}

export const makeSolid = (object) => world.createCollider(boxAround(object))

/** How far a ray goes before it meets something solid, up to `limit`. */
export function clearance(from, direction, limit) {
  return world.castRay(new RAPIER.Ray(from, direction), limit, true, undefined, LAYERS.solidOnly)?.timeOfImpact ?? limit
}

const contacts = new RAPIER.EventQueue(true)
const contactListeners = new Map()

/** Calls `listener` with each collider that begins to touch this one. */
export function onContact(collider, listener) {
  collider.setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS)
  contactListeners.set(collider.handle, listener)
}

export function stepPhysics(dt) {
  const steps = Math.ceil(dt / LONGEST_STEP)
  world.timestep = dt / steps
  for (let step = 0; step < steps; step++) {
    world.step(contacts)
    contacts.drainCollisionEvents((one, other, started) => {
      if (!started) return
      contactListeners.get(one)?.(world.getCollider(other))
      contactListeners.get(other)?.(world.getCollider(one))
    })
  }
}
