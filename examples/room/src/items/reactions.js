import { AnimationClip, LoopOnce } from 'three'
import { spray } from '../effects.js'
import { emit } from '../events.js'
import { flicker, makeFlames } from '../flames.js'
import { idsOf } from '../things.js'
import { MATERIALS } from './catalogue.js'
import { items, removeItem } from './items.js'

const BURN_SECONDS = 3
/** In metres a second, however light the item. */
const FASTEST_KNOCK = 7

const REACTIONS = {
  knock(item, { direction, force }) {
    const velocity = direction.clone().multiplyScalar(Math.min(force / item.entry.mass, FASTEST_KNOCK))
    velocity.y = Math.abs(velocity.y) / 2 + 1
    item.body.setLinvel(velocity, true)
    item.body.setAngvel({ x: velocity.z, y: 1, z: -velocity.x }, true)
  },
  dent(item, blow) {
    item.object.scale.x = Math.max(0.7, item.object.scale.x - 0.1)
    REACTIONS.knock(item, { ...blow, force: blow.force / 4 })
  },
  scorch(item) {
    item.object.traverse((part) => part.material?.color.multiplyScalar(0.55))
  },
  burn(item) {
    if (item.burning) return
    REACTIONS.scorch(item)
    item.burning = { flames: makeFlames(), seconds: 0 }
    item.burning.flames.scale.setScalar(item.half.length() * 2)
    item.object.add(item.burning.flames)
  },
  break(item) {
    const { position } = item.object
    const { material } = item.object.getObjectByProperty('isMesh', true)
    spray(position, material.color, { count: 40, size: 0.08 })
    removeItem(item)
    emit('break', { ...idsOf(item), data: { at: position.toArray() } })
  },
}

function playClip(item, name) {
  const clip = AnimationClip.findByName(item.object.animations, name)
  if (clip) item.mixer.clipAction(clip).setLoop(LoopOnce).reset().play()
}

/** Lands a blow, `{ trial, direction, force }`, on any thing. An item reacts as its material does. */
export function strike(thing, blow) {
  const { trial } = blow
  emit('hit', { ...idsOf(thing), data: { trial } })
  thing.strike?.(blow)

  const reaction = MATERIALS[thing.entry?.material]?.[trial]
  if (!reaction) return
  playClip(thing, thing.entry.plays?.[trial])
  emit('react', { ...idsOf(thing), data: { trial, reaction } })
  REACTIONS[reaction](thing, blow)
}

export function updateBurning(dt) {
  for (const item of items) {
    if (!item.burning) continue
    item.burning.seconds += dt
    flicker(item.burning.flames, item.burning.seconds)
    if (item.burning.seconds >= BURN_SECONDS) REACTIONS.break(item)
  }
}
