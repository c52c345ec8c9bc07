import { Vector3 } from 'three'
import { surroundings } from '../../drivers/aim/body.ts'
import { nameOf } from '../../drivers/find.ts'
import { boundsOfPart } from '../../world/bounds.ts'
import { apart } from '../route/grid.ts'
import { feelAhead, UNSEEN, type Blocker } from './blame.ts'
import type { Navigator } from './navigator.ts'
import type { Walker } from './walker.ts'

/** In radii of the body: how far ahead a thing can be and have stopped it, and half of an unseen wall at first. */
const TOUCH = 2.2
const HALF_WALL = 3
/** Seconds for which something that moves is gone round once it has been bumped into. */
const GRUDGE = 1.5
/** The sine of the least slope that a body may be unable to climb. */
const STEEP = 0.25
const DOWN = new Vector3(0, -1, 0)

/** What a bump means. A snag is a drawn thing that the route already allows for, so it may only take a wiggle. */
export interface Bump {
  blocker: Blocker
  kind: 'learned' | 'snag' | 'unseen'
}

/** Finds what has stopped the body, and corrects what was believed of it, if anything was wrong. */
export function examine(walker: Walker, { boldness }: Navigator, direction: Vector3, onward = direction): Bump {
  const { run, terrain, feet, build } = walker
  const feel = (way: Vector3) => feelAhead(walker, feet, way, TOUCH * build.radius)
  const hit = feel(direction) ?? feel(onward)
  if (!hit) return { kind: 'unseen', blocker: unseenBlocker(walker, direction) }
  const blocker = { label: nameOf(run, hit.object), position: hit.point }
  const piece = terrain.scenery.standing.get(hit.object)
  const isMoving = !piece || Number.isNaN(piece.boxes[6 * (hit.instance ?? 0)])
  if (isMoving || !terrain.heeds(piece, boldness)) {
    // A door and its handle, or a person and their limbs, go together.
    const whole = hit.object.parent && hit.object.parent.children.length <= 8 && hit.object.parent.parent
    const parts = whole ? hit.object.parent!.children : [hit.object]
    if (isMoving) for (const part of parts) walker.bumped.set(part, run.frame + GRUDGE * run.fps)
    terrain.noteSolid(hit.object)
    return { kind: 'learned', blocker }
  }
  return { kind: 'snag', blocker }
}

/** With no wall ahead, a collider that is not drawn is the last thing to blame. */
function unseenBlocker({ run, feet, build, motion }: Walker, direction: Vector3): Blocker {
  const { height, radius } = build
  const ground = surroundings(run).cast(feet.clone().setY(feet.y + height / 2), DOWN, { far: height })
  const isUphill = ground && ground.normal.dot(direction) < -STEEP
  if (isUphill) return { label: `the slope of ${nameOf(run, ground.object)}`, position: ground.point }
  if (motion.climb < -height) return { label: 'a drop', cause: 'fall', position: feet }
  const isGoingBack = motion.velocity.dot(direction) < -Math.max(motion.speed / 2, motion.top / 10)
  if (isGoingBack) return { label: 'a slide', cause: 'slide', position: feet }
  return { label: UNSEEN, position: feet.addScaledVector(direction, radius) }
}

/** If what stopped the body is low enough to have passed for a step, the body's step is lower than was thought. */
export function learnStep(walker: Walker, direction: Vector3): boolean {
  const { feet, build, run } = walker
  const hit = feelAhead(walker, feet, direction, TOUCH * build.radius)
  const rise = hit ? boundsOfPart(hit.part).max.y - feet.y : Infinity
  const isGuess = run.definition.controls?.walk?.step === undefined
  if (!isGuess || rise > 0.45 * build.height || rise >= (walker.proven.step ?? Infinity)) return false
  // It comes down by stages, since a higher step beside this one may be what stopped the body.
  walker.proven.step = Math.max(0.6 * build.step, rise - build.height / 16)
  walker.refit()
  return true
}

/** Bars the route at a place that the body has failed to get past, though nothing drawn should stop it. */
export function barRoute({ terrain, build }: Walker, { at, direction }: { at: Vector3; direction: Vector3 }): void {
  const half = new Vector3(direction.z, 0, -direction.x).multiplyScalar(build.radius)
  terrain.addBarrier({ contact: at, from: at.clone().sub(half), to: at.clone().add(half) })
}

/**
 * Puts a wall where the body has been stopped. A second bump at its end shows which way the real one runs, and it is
 * guessed to go on as far again, so that a long one takes few bumps.
 */
export function raiseBarrier(walker: Walker, direction: Vector3): void {
  const { terrain, feet, build } = walker
  const { radius, height } = build
  // A body that slides shows which way the wall runs.
  const slide = walker.motion.velocity.clone().normalize()
  const across =
    slide.lengthSq() > 0 && Math.abs(slide.dot(direction)) < 0.6 ? slide : new Vector3(direction.z, 0, -direction.x)
  const contact = feet.add(
    direction
      .clone()
      .projectOnPlane(across)
      .setLength(1.1 * radius),
  )
  const last = terrain.barriers.at(-1)
  const continues =
    last &&
    Math.abs(last.contact.y - contact.y) < height &&
    apart(last.contact, contact) > 2 * radius &&
    Math.min(apart(last.from, contact), apart(last.to, contact)) < 2 * HALF_WALL * radius
  if (!continues) {
    const half = across.multiplyScalar(HALF_WALL * radius)
    return terrain.addBarrier({ contact, from: contact.clone().sub(half), to: contact.clone().add(half) })
  }
  const run = contact.clone().sub(last.contact).setY(0)
  const to = contact.clone().add(run.setLength(Math.max(HALF_WALL * radius, 1.2 * run.length())))
  terrain.addBarrier({ contact, from: last.contact, to })
}
