import { Ray, Vector3, type MeshPhysicalMaterial, type Object3D } from 'three'
import type { Part } from '../../world/drawn.ts'
import { materialsOf } from '../../world/materials.ts'
import { indexScene, type Hit } from '../../world/rays.ts'
import type { Located } from '../locate.ts'
import type { Run } from '../run.ts'
import { eyeOf, isUnder, surroundings } from './body.ts'
import { boxOf, isPlace, marksOn, partsOf } from './marks.ts'
import type { Line } from './view.ts'

/** Where a line of sight meets the target, or what is in its way. Neither, if it passes by. */
export interface Glance {
  point?: Vector3
  blocker?: Hit
}

/** A face counts as the one asked for within about 45°. */
const SAME_FACE = 0.7

/** Glass, water, smoke, glows and wireframes: a player sees through them. */
export function isSeeThrough(object: Object3D): boolean {
  return (materialsOf(object) as (Partial<MeshPhysicalMaterial> | undefined)[]).every(
    ({ transparent, opacity = 1, transmission = 0, wireframe } = {}) =>
      (transparent && opacity < 0.6) || transmission > 0.5 || wireframe,
  )
}

/**
 * Makes a function that follows a line to the target. It holds for this tick only. A game's own ray may well stop at
 * glass, so `strict` does too.
 */
export function glancesAt(run: Run, target: Located): (line: Line, strict?: boolean) => Glance {
  const { object, instance, face } = target
  const isTarget = (part: Part) =>
    instance === undefined
      ? isUnder(part.object, (each) => each === object)
      : part.object === object && part.instance === instance
  const box = boxOf(target)
  const own = object && partsOf(target).length > 0 ? indexScene(object) : undefined
  const { layers } = run.view.camera

  function meet({ origin, direction }: Line): Vector3 | undefined {
    if (own) {
      const hit = own.cast(origin, direction, { skip: (part) => !isTarget(part), bothSides: true })
      return hit && (!face || hit.normal.dot(face) > SAME_FACE * face.length()) ? hit.point : undefined
    }
    const ray = new Ray(origin, direction)
    if (box.min.equals(box.max)) return ray.closestPointToPoint(box.min, new Vector3())
    return box.containsPoint(origin) ? origin.clone() : (ray.intersectBox(box, new Vector3()) ?? undefined)
  }

  return (line, strict = false) => {
    const point = meet(line)
    if (!point) return {}
    // A place is often on a surface, or just under it.
    const far = point.distanceTo(line.origin) * (own ? 1 - 1e-4 : 0.97)
    const blocker = surroundings(run).cast(line.origin, line.direction, {
      far,
      skip: (part) => isTarget(part) || (!strict && (isSeeThrough(part.object) || !layers.test(part.object.layers))),
    })
    return blocker ? { blocker } : { point }
  }
}

/** The same for an aim. A place has nothing to show, so it can be pointed at through whatever is before it. */
export function aimsAt(run: Run, target: Located): ReturnType<typeof glancesAt> {
  return isPlace(target) ? () => ({ point: target.position }) : glancesAt(run, target)
}

/**
 * Makes a test of whether any part of a target can be seen from the body's eye, whichever way it faces. `from` asks
 * the same of another place for the eye.
 */
export function sightTest(run: Run): (target: Located, from?: Vector3) => boolean {
  return (target, from = eyeOf(run)) => {
    const glance = glancesAt(run, target)
    for (const mark of marksOn(target)) {
      const direction = mark.sub(from)
      if (direction.lengthSq() === 0 || glance({ origin: from, direction: direction.normalize() }).point) return true
    }
    return false
  }
}
