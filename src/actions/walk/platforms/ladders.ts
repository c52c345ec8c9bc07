import { Box3, Vector3 } from 'three'
import { clamp } from '../../../drivers/aim/angles.ts'
import { matchesOf, nameOf, outermost } from '../../../drivers/find.ts'
import type { Run } from '../../../drivers/run.ts'
import { boundsOfPart } from '../../../world/bounds.ts'
import { drawnParts, forEachTriangle, isDrawn, type Part } from '../../../world/drawn.ts'
import { apart, type Build } from '../../route/grid.ts'
import { along } from '../footwork.ts'
import type { Floor } from './floor.ts'

export interface Ladder {
  label: string
  box: Box3
  /** The middles of its ends. */
  foot: Vector3
  head: Vector3
  /** Level and of unit length, through it from one side or the other, and half of its thickness that way. */
  normal: Vector3
  depth: number
}

/** A way from one floor to another by a ladder. */
export interface Climb {
  kind: 'climb'
  ladder: Ladder
  from: Floor
  to: Floor
  /** Into the ladder, from the side on which it is climbed. */
  direction: Vector3
  start: Vector3
  aim: Vector3
}

/** In radii of the body: how far a floor may be from a ladder, and where the body stands to get on or off. */
export const LADDER_REACH = 4
const STAND = 2.5
const ANGLES = 36

/** What the definition's `ladders` picks. Rails, rungs and sections that nearly touch are one ladder. */
export function findLadders(run: Run, { height, radius }: Build): Ladder[] {
  const { ladders } = run.definition
  if (ladders === undefined) return []
  const roots = outermost(matchesOf(run, ladders)).filter(isDrawn)
  const rootOf = new Map(roots.flatMap((root) => drawnParts(root).map((part) => [part, root] as const)))
  const slack = new Vector3(radius / 2, height / 2, radius / 2)
  let groups: { box: Box3; parts: Part[] }[] = []
  for (const part of rootOf.keys()) {
    const group = { box: boundsOfPart(part), parts: [part] }
    const around = group.box.clone().expandByVector(slack)
    const touching = groups.filter(({ box }) => box.intersectsBox(around))
    for (const other of touching) {
      group.box.union(other.box)
      group.parts.push(...other.parts)
    }
    groups = [...groups.filter((other) => !touching.includes(other)), group]
  }
  return groups.map((group) => ({ label: nameOf(run, rootOf.get(group.parts[0])!), box: group.box, ...shapeOf(group) }))
}

function shapeOf({ box, parts }: { box: Box3; parts: Part[] }) {
  const points: Vector3[] = []
  for (const part of parts) forEachTriangle(part, (a, b, c) => points.push(a.clone(), b.clone(), c.clone()))
  const tall = box.max.y - box.min.y
  const endAt = (level: number) =>
    new Box3()
      .setFromPoints(points.filter(({ y }) => Math.abs(y - level) <= tall / 12))
      .getCenter(new Vector3())
      .setY(level)
  const [foot, head] = [endAt(box.min.y), endAt(box.max.y)]
  const offsets = points.map((point) => point.clone().sub(axisAt({ foot, head }, point.y)))
  const depthAlong = (normal: Vector3) => offsets.reduce((most, each) => Math.max(most, Math.abs(each.dot(normal))), 0)
  const normal = Array.from({ length: ANGLES }, (_, i) => along((Math.PI * i) / ANGLES)).reduce((best, each) =>
    depthAlong(each) < 0.99 * depthAlong(best) ? each : best,
  )
  return { foot, head, normal, depth: depthAlong(normal) }
}

export function axisAt({ foot, head }: Pick<Ladder, 'foot' | 'head'>, level: number): Vector3 {
  return foot
    .clone()
    .lerp(head, clamp((level - foot.y) / (head.y - foot.y) || 0, 0, 1))
    .setY(level)
}

/** `highest` is how far over the lower floor the ladder may begin. */
export function climbBetween(build: Build, ladder: Ladder, from: Floor, to: Floor, highest: number): Climb | undefined {
  const { radius, height, step } = build
  const { foot, head, normal, depth } = ladder
  const [low, high] = [foot.y - highest, head.y + height / 2]
  const isBeside = (at: Vector3) => apart(at, axisAt(ladder, at.y)) < depth + LADDER_REACH * radius
  const levelOf = (floor: Floor) =>
    [foot, head].map((end) => floor.nearest(end, low, high)).find((at) => at && isBeside(at))?.y
  const levels = [levelOf(from), levelOf(to)]
  if (levels[0] === undefined || levels[1] === undefined || Math.abs(levels[0] - levels[1]) <= step) return undefined
  const isUp = levels[1] > levels[0]

  /** The floor's nearest point to a place on one side of the ladder, and how far off that is. */
  function standOn(floor: Floor, side: Vector3) {
    const level = levelOf(floor)!
    const wished = axisAt(ladder, level).addScaledVector(side, depth + STAND * radius)
    const at = floor.nearest(wished, level - height / 2, level + height / 2)
    return at && isBeside(at) ? { at, off: apart(at, wished) } : undefined
  }

  // One that is as deep as it is wide, such as a rope or a pole, has no side of its own.
  const isRound = 2 * depth > 0.6 * apart(ladder.box.min, ladder.box.max)
  const across = new Vector3(normal.z, 0, -normal.x)
  const climbs = [normal, ...(isRound ? [across] : [])]
    .flatMap((axis) => [axis, axis.clone().negate()])
    .flatMap((direction) => {
      const lower = standOn(isUp ? from : to, direction.clone().negate())
      const upper = standOn(isUp ? to : from, direction)
      if (!lower || !upper) return []
      const [start, aim] = isUp ? [lower.at, upper.at] : [upper.at, lower.at]
      return [
        {
          off: 1.5 * lower.off + upper.off,
          climb: { kind: 'climb' as const, ladder, from, to, direction, start, aim },
        },
      ]
    })
  return climbs.toSorted((a, b) => a.off - b.off).at(0)?.climb
}
