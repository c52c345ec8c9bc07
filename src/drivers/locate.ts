import { Vector3, type Object3D } from 'three'
import { boundsOf, worldPosition } from '../world/bounds.ts'
import { drawnParts, isDrawn } from '../world/drawn.ts'
import { hasInstances } from '../world/instances.ts'
import { ambiguous, describeQuery, matchesOf, nameOf, notFound, onlyMatchOf, outermost } from './find.ts'
import type { Run } from './run.ts'
import type { Id, Match, Point, Spot, Target } from './target.ts'
import { place, show } from '../text/wording.ts'

/** A target, resolved once. Its getters follow it as it moves. */
export interface Located {
  /** For messages: '"door"', '(1, 0, 2)'. */
  readonly label: string
  /** Undefined for a bare point. */
  readonly object: Object3D | undefined
  /** Undefined also once the instance has gone. */
  readonly instance: number | undefined
  readonly position: Vector3
  readonly face: Vector3 | undefined
  /** False once the game has removed or hidden it. */
  readonly present: boolean
}

const isQuery = (target: unknown): target is Id | Match => ['string', 'number', 'function'].includes(typeof target)
const isObject = (target: unknown): target is Object3D => Boolean((target as Object3D | undefined)?.isObject3D)
export const isSpot = (target: unknown): target is Spot => isObject((target as Spot | undefined)?.object)
const isNearest = (target: unknown): target is { nearest: Id | Match } =>
  isQuery((target as { nearest?: unknown } | undefined)?.nearest)

export function toVector(point: Point): Vector3 {
  const { x, y, z } = Array.isArray(point) ? { x: point[0], y: point[1], z: point[2] } : ((point ?? {}) as Vector3)
  if ([x, y, z].every(Number.isFinite)) return new Vector3(x, y, z)
  throw new Error(
    `${show(point)} is not a target. Give an id, an object, a match, a spot, { nearest } or three finite numbers.`,
  )
}

export function locate(run: Run, target: Target): Located {
  if (isSpot(target)) return follow(run, target)
  if (isNearest(target)) return follow(run, nearestSpot(run, target.nearest), target.nearest)
  if (!isQuery(target) && !isObject(target)) {
    return {
      label: place(toVector(target)),
      object: undefined,
      instance: undefined,
      face: undefined,
      present: true,
      // It may be the game's own vector, which the game moves.
      get position() {
        return toVector(target)
      },
    }
  }
  const object = isObject(target) ? target : onlyMatchOf(run, target)
  const spots = hasInstances(object) ? spotsOn(object) : []
  if (spots.length > 1)
    throw ambiguous(
      target,
      spots.map((spot) => `an instance at ${place(spot.position)}`),
    )
  return follow(run, spots[0] ?? { object, position: worldPosition(object) }, target)
}

function follow(run: Run, spot: Spot, asked?: Target): Located {
  const { object } = spot
  const name = typeof asked === 'string' || typeof asked === 'number' ? show(asked) : nameOf(run, object)
  const face = spot.face && toVector(spot.face)
  const shown = () => isDrawn(object) && isInScene(run, object)
  if (spot.instance === undefined) {
    return {
      label: name,
      object,
      instance: undefined,
      face,
      get position() {
        return worldPosition(object)
      },
      get present() {
        return shown()
      },
    }
  }
  const instance = followInstance(run, spot)
  return {
    label: `${name} at ${place(spot.position)}`,
    object,
    face,
    get instance() {
      return instance().instance
    },
    get position() {
      return instance().position.clone()
    },
    get present() {
      return shown() && instance().instance !== undefined
    },
  }
}

/** How far an instance may have gone since it was last seen, in its own sizes, and be the same one. */
const STRIDE = 0.45

/** Games renumber instances, so one is known by where it was last seen. */
function followInstance(run: Run, { object, instance, position }: Spot) {
  let seen = { instance, position: toVector(position) }
  let frame = -1
  const near = Math.max(
    1e-6,
    STRIDE *
      Math.min(
        ...boundsOf(object, instance)
          .getSize(new Vector3())
          .toArray()
          .filter((side) => side > 0),
      ),
  )
  const isNear = (at: Vector3) => at.distanceTo(seen.position) <= (Number.isFinite(near) ? near : 1e-6)
  return () => {
    if (frame === run.frame) return seen
    frame = run.frame
    const count = (object as { count?: number }).count ?? Infinity
    const same = seen.instance !== undefined && seen.instance < count ? worldPosition(object, seen.instance) : undefined
    if (same && isNear(same)) return (seen = { instance: seen.instance, position: same })
    const [other] = byDistance(
      spotsOn(object).filter((spot) => isNear(spot.position)),
      seen.position,
    )
    return (seen = { instance: other?.instance, position: other?.position ?? seen.position })
  }
}

function isInScene(run: Run, object: Object3D): boolean {
  let root = object
  while (root.parent) root = root.parent
  return root === run.view.scene || root === run.view.camera
}

function spotsOn(object: Object3D): Spot[] {
  if (!hasInstances(object)) return [{ object, position: worldPosition(object) }]
  return drawnParts(object)
    .filter((part) => part.object === object)
    .map(({ instance, matrix }) => ({ object, instance, position: new Vector3().setFromMatrixPosition(matrix) }))
}

function byDistance(spots: Spot[], from: Vector3): Spot[] {
  return spots.sort((a, b) => a.position.distanceToSquared(from) - b.position.distanceToSquared(from))
}

/** Each drawn match, and each instance of an instanced one, nearest to the body first. */
export function spotsOf(run: Run, target: Target): Spot[] {
  if (isSpot(target)) return [target]
  if (isNearest(target)) return spotsOf(run, target.nearest).slice(0, 1)
  return byDistance(outermost(objectsOf(run, target)).filter(isDrawn).flatMap(spotsOn), bodyOf(run).position)
}

function nearestSpot(run: Run, query: Id | Match): Spot {
  const [spot] = spotsOf(run, query)
  if (spot) return spot
  throw matchesOf(run, query).length > 0
    ? new Error(`${describeQuery(query)} is in the scene, but none of it is drawn.`)
    : notFound(run, query)
}

export function objectsOf(run: Run, target: Target): Object3D[] {
  if (isQuery(target)) return matchesOf(run, target)
  if (isObject(target)) return [target]
  if (isSpot(target) || isNearest(target)) return spotsOf(run, target).map((spot) => spot.object)
  throw new Error(`${place(toVector(target))} is a place, not an object.`)
}

export function objectOf(run: Run, target: Target): Object3D {
  if (isQuery(target)) return onlyMatchOf(run, target)
  return isNearest(target) ? nearestSpot(run, target.nearest).object : objectsOf(run, target)[0]
}

/** What walks: the definition's `body`, or the camera. Cheap to ask for on every tick. */
export function bodyOf(run: Run): Located {
  const { body } = run.definition
  const known = run.measures.body
  if (known?.object && (body === undefined ? known.object === run.view.camera : isInScene(run, known.object)))
    return known
  if (isNearest(body))
    throw new Error('`body` cannot be a { nearest } target, since nearness is measured from the body.')
  const found = body === undefined ? { label: 'the camera', object: run.view.camera } : undefined
  const located = found ? Object.assign(follow(run, { ...found, position: new Vector3() }), found) : locate(run, body!)
  run.measures.body = located
  return located
}
