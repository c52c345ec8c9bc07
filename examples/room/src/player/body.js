import { MathUtils, Vector3 } from 'three'
import { GRAVITY, LAYERS, RAPIER, world } from '../physics.js'
import { isDown, mouse, wasPressed } from './input.js'

const RADIANS_A_PIXEL = 0.0022
const STEEPEST_LOOK = 1.5
const WALK_SPEED = 3.4
const RUN_SPEED = 5.6
const JUMP_SPEED = 3.8
const RADIUS = 0.28
const HEIGHT = 1.75
/** The gap that the controller keeps between the body and everything else. */
const SKIN = 0.02
const START = { x: -3, y: 0, z: 2.4 }
const UP = new Vector3(0, 1, 0)

export const body = { feet: new Vector3(), yaw: 0, pitch: 0, speed: 0, rise: 0, grounded: true }

const collider = world.createCollider(RAPIER.ColliderDesc.cylinder(HEIGHT / 2, RADIUS).setCollisionGroups(LAYERS.none))
const controller = world.createCharacterController(SKIN)

export function standAt({ x, y, z }) {
  body.feet.set(x, y, z)
  collider.setTranslation({ x, y: y + HEIGHT / 2 + SKIN, z })
}

export function resetBody() {
  Object.assign(body, { yaw: 0, pitch: 0, rise: 0 })
  standAt(START)
}

/** Moves as far along `step` as the room allows, sliding along walls. Returns the movement made. */
export function moveBody(step) {
  controller.computeColliderMovement(collider, step, undefined, LAYERS.solidOnly)
  const made = new Vector3().copy(controller.computedMovement())
  standAt(body.feet.add(made))
  return made
}

const axis = (more, less) => Number(isDown(more)) - Number(isDown(less))

function walk(dt) {
  const step = new Vector3(axis('KeyD', 'KeyA'), 0, axis('KeyS', 'KeyW')).applyAxisAngle(UP, body.yaw)
  const speed = isDown('ShiftLeft') || isDown('ShiftRight') ? RUN_SPEED : WALK_SPEED
  body.speed = step.lengthSq() ? moveBody(step.setLength(speed * dt)).length() / dt : 0
}

/** How far the body could drop, up to `limit`. */
function roomBelow(limit) {
  const { shape } = collider
  const down = { x: 0, y: -1, z: 0 }
  const hit = world.castShape(
    collider.translation(),
    collider.rotation(),
    down,
    shape,
    0,
    limit + SKIN,
    false,
    undefined,
    LAYERS.solidOnly,
  )
  return hit ? hit.time_of_impact - SKIN : limit
}

function fall(dt) {
  if (body.grounded && wasPressed('Space')) body.rise = JUMP_SPEED
  const lift = body.rise * dt - (GRAVITY * dt ** 2) / 2
  body.rise -= GRAVITY * dt
  body.grounded = false
  if (lift > 0) return void moveBody({ x: 0, y: lift, z: 0 })

  const drop = roomBelow(SKIN - lift)
  body.grounded = drop < SKIN - lift
  if (body.grounded) body.rise = 0
  // The cast is good to a millimetre or so, and following its noise would shake the view.
  if (Math.abs(drop) > 0.005) standAt(body.feet.setY(body.feet.y - (body.grounded ? drop : -lift)))
}

export function updateBody(dt) {
  body.yaw -= mouse.x * RADIANS_A_PIXEL
  body.pitch = MathUtils.clamp(body.pitch - mouse.y * RADIANS_A_PIXEL, -STEEPEST_LOOK, STEEPEST_LOOK)
  walk(dt)
  fall(dt)
}
