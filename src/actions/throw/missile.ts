import type { Object3D, Vector3 } from 'three'
import { carriedBy, eyeOf, isUnder, ownTest } from '../../drivers/aim/body.ts'
import { bodyOf, type Located } from '../../drivers/locate.ts'
import type { Run } from '../../drivers/run.ts'
import { boundsOf, worldPosition } from '../../world/bounds.ts'
import { forEachVisible } from '../../world/drawn.ts'
import { paceOf } from '../bindings.ts'
import type { Sample } from './arc.ts'

/** In paces and seconds: how far from the eye a missile may set out, and the least and greatest speed of one. */
const NEAR = 4
const SLOWEST = 1.5
const FASTEST = 60

function nearby(run: Run, radius: number): Map<Object3D, Vector3> {
  const eye = eyeOf(run)
  const found = new Map<Object3D, Vector3>()
  const { scene } = run.view
  forEachVisible(scene, (object) => {
    const at = worldPosition(object)
    if (object !== scene && at.distanceTo(eye) < radius) found.set(object, at)
  })
  return found
}

/**
 * Makes a function that is called after each tick, and returns what has just left the hand toward `heading`, if
 * anything. The first of those ticks comes before the press, so what moves then is no missile.
 */
export function missileFinder(
  run: Run,
  target: Located,
  heading: Vector3,
): () => { object: Object3D; from: Sample } | undefined {
  const pace = paceOf(run)
  const radius = (NEAR + FASTEST / run.fps) * pace
  const ahead = heading.clone().setY(0).normalize()
  const carried = carriedBy(run)
  let before = nearby(run, radius)
  let passersBy: Set<Object3D> | undefined

  return () => {
    const last = before
    before = nearby(run, radius)
    const speeds = new Map<Object3D, number>()
    for (const [object, at] of before) {
      const velocity = at
        .clone()
        .sub(last.get(object) ?? at)
        .setY(0)
        .multiplyScalar(run.fps)
      if (velocity.dot(ahead) >= Math.max(SLOWEST * pace, 0.7 * velocity.length()))
        speeds.set(object, velocity.length())
    }
    passersBy ??= new Set(speeds.keys())
    const isOwn = ownTest(run)
    const isRuledOut = (each: Object3D) =>
      each === bodyOf(run).object ||
      each === target.object ||
      (each !== carried && (isOwn(each) || passersBy!.has(each)))
    const flying = [...speeds.keys()]
      .filter((each) => !speeds.has(each.parent!) && !isUnder(each, isRuledOut) && !boundsOf(each).isEmpty())
      .sort((a, b) => speeds.get(b)! - speeds.get(a)!)
    const object = flying.find((each) => each === carried) ?? flying.at(0)
    return object && { object, from: { time: run.time - 1 / run.fps, at: last.get(object)! } }
  }
}
