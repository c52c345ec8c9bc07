import { AnimationMixer, Box3, Vector3 } from 'three'
import { LAYERS, RAPIER, world } from '../physics.js'
import { discard, named } from '../shapes.js'
import { addThing } from '../things.js'
import { CATALOGUE } from './catalogue.js'
import { MODELS } from './models.js'

/** In kilograms. Anything heavier cannot be lifted, and blocks the way. */
export const HEAVIEST_LIFT = 10

/** The items that are in the room or in the player's hands. */
export const items = new Set()

export const itemOf = (collider) => [...items].find((item) => item.body.handle === collider?.parent()?.handle)

/** Stands a catalogue item on a point, under a name of its own. */
export function spawnItem(kind, name, [x, y, z]) {
  const entry = CATALOGUE[kind]
  const object = named(name, MODELS[kind]())
  const bounds = new Box3().setFromObject(object)
  const half = bounds.getSize(new Vector3()).divideScalar(2)
  const centre = bounds.getCenter(new Vector3())
  for (const part of object.children) part.position.sub(centre)
  object.position.set(x, y + half.y, z)

  const body = world.createRigidBody(
    RAPIER.RigidBodyDesc.dynamic()
      .setTranslation(...object.position)
      .setAngularDamping(entry.round ? 4 : 0.5)
      .setCcdEnabled(true),
  )
  const shape = entry.round ? RAPIER.ColliderDesc.ball(half.y) : RAPIER.ColliderDesc.cuboid(...half)
  shape.setMass(entry.mass).setRestitution(entry.round ? 0.5 : 0.1)
  world.createCollider(shape.setCollisionGroups(entry.mass > HEAVIEST_LIFT ? LAYERS.solid : LAYERS.loose), body)

  const item = addThing({ kind, entry, object, body, half, mixer: new AnimationMixer(object), litres: 0 })
  setLitres(item, 0)
  items.add(item)
  return item
}

export function removeItem(item) {
  items.delete(item)
  world.removeRigidBody(item.body)
  discard(item.object)
}

export function setLitres(item, litres) {
  item.litres = litres
  if (item.entry.holds) item.object.getObjectByName('water').visible = litres > 0
}

export function updateItems(dt) {
  for (const { body, object, mixer } of items) {
    mixer.update(dt)
    if (!body.isEnabled() || body.isSleeping()) continue
    const { x, y, z, w } = body.rotation()
    object.position.copy(body.translation())
    object.quaternion.set(x, y, z, w)
  }
}
