import { spray } from '../effects.js'
import { emit } from '../events.js'
import { items } from '../items/items.js'
import { strike } from '../items/reactions.js'
import { LAYERS, RAPIER, world } from '../physics.js'
import { discard, named, sphere } from '../shapes.js'
import { scene } from '../stage.js'
import { ARM, hands, THROW_SPEED } from './hands.js'
import { isDown } from './input.js'
import { gaze, pointAhead } from './view.js'

const FUSE_SECONDS = 3
const RADIUS = 0.06
const BLAST_RADIUS = 2.5
const BLAST_FORCE = 25

/** The grenades whose pin is out. One that has no `body` is still in the hand. */
const live = new Set()

export const isCooking = () => [...live].some((grenade) => !grenade.body)

export function pullPin() {
  live.add({ fuse: FUSE_SECONDS })
  emit('pin', { itemId: 'grenade' })
}

function lob(grenade) {
  grenade.object = named('live_grenade', sphere(RADIUS, 0x4d6b3c, pointAhead(ARM).toArray()))
  grenade.body = world.createRigidBody(
    RAPIER.RigidBodyDesc.dynamic()
      .setTranslation(...grenade.object.position)
      .setLinvel(...gaze.direction.clone().multiplyScalar(THROW_SPEED))
      .setAngularDamping(8)
      .setCcdEnabled(true),
  )
  world.createCollider(RAPIER.ColliderDesc.ball(RADIUS).setMass(0.4).setCollisionGroups(LAYERS.loose), grenade.body)
  scene.add(grenade.object)
  emit('throw', { itemId: 'grenade', data: { fuse: grenade.fuse } })
}

function remove(grenade) {
  live.delete(grenade)
  if (!grenade.body) return
  world.removeRigidBody(grenade.body)
  discard(grenade.object)
}

export function clearGrenades() {
  live.forEach(remove)
}

function isSheltered(from, direction, distance) {
  const ray = new RAPIER.Ray(from, direction)
  return world.castRay(ray, distance, true, RAPIER.QueryFilterFlags.EXCLUDE_DYNAMIC, LAYERS.solidOnly) !== null
}

function explode(grenade) {
  const at = grenade.object?.position ?? pointAhead(ARM)
  remove(grenade)
  spray(at, 0xffa53f, { count: 160, speed: BLAST_RADIUS * 2, size: 0.14 })
  emit('blast', { itemId: 'grenade', data: { inHand: !grenade.body, at: at.toArray() } })
  for (const item of items) {
    if (item === hands.item) continue
    const distance = item.object.position.distanceTo(at)
    const direction = item.object.position.clone().sub(at).normalize()
    if (distance > BLAST_RADIUS || isSheltered(at, direction, distance)) continue
    strike(item, { trial: 'blast', direction, force: BLAST_FORCE * (1 - distance / BLAST_RADIUS) })
  }
}

export function updateGrenades(dt) {
  for (const grenade of live) {
    grenade.fuse -= dt
    if (grenade.body) grenade.object.position.copy(grenade.body.translation())
    if (grenade.fuse <= 0) explode(grenade)
    else if (!grenade.body && !isDown('MouseLeft')) lob(grenade)
  }
}
