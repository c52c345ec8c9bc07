// Stopping a body that a key gives its full speed at once, and that then glides. To brake would only throw it back, so
// it is let go from as far off as it glides.

import { Vector3, type Object3D } from 'three'
import { surroundings } from '../../drivers/aim/body.ts'
import type { Destination } from './destination.ts'
import type { Steering } from './steering.ts'
import type { Walker } from './walker.ts'

/** The share of the reach within which the glide is to end. */
const DEPTH = 0.8

/** Whether the body, let go now, would come to rest at its destination. */
export function glidesHome({ feet, motion }: Walker, destination: Destination): boolean {
  return (
    motion.glide > 0 &&
    motion.speed > 0 &&
    destination.gap(feet.addScaledVector(motion.velocity, motion.glide)) <= DEPTH * destination.reach
  )
}

/** From rest too near the destination, the least tap would carry the body past it. This takes it to where it has room. */
export async function backOff(walker: Walker, steering: Steering, destination: Destination): Promise<void> {
  const { motion, build, run } = walker
  const room = motion.top * motion.glide
  const gap = () => destination.gap(walker.feet)
  if (gap() >= room) return
  const direction = walker.feet.sub(destination.outline.nearest(walker.feet)).setY(0).normalize()
  const far = walker.clearance(direction, room)
  const course = { direction, distance: far, speed: Infinity, room: build.radius, ends: false }
  for (const last = run.time + far / motion.top; gap() < room && run.time < last; await walker.tick())
    steering.steer(course)
}

const SIDES = [new Vector3(1, 0, 0), new Vector3(-1, 0, 0), new Vector3(0, 0, 1), new Vector3(0, 0, -1)]

/** The thing that the body has glided into, which therefore does not collide. From within, each of its sides is a back face. */
export function shellAround({ run, feet, build }: Walker): Object3D | undefined {
  const waist = feet.setY(feet.y + build.height / 2)
  const hits = SIDES.map((side) => surroundings(run).cast(waist, side, { far: 2 * build.height, bothSides: true }))
  const object = hits[0]?.object
  return hits.every((hit) => hit?.culled && hit.object === object) ? object : undefined
}
