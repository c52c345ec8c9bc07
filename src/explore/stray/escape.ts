// The two ways out of a level: down, and off its side.

import { Vector3 } from 'three'
import { surroundings } from '../../drivers/aim/body.ts'
import type { Run } from '../../drivers/run.ts'
import { place } from '../../text/wording.ts'

import type { Part } from '../../world/drawn.ts'
import type { Escape, Thing } from '../protocol.ts'
import { placeOf } from '../steps.ts'
import { DOWN, isSky, isWispy, levelBounds, thingOf, UP } from './things.ts'

/** In heights of the body: how far it has sunk when its fall is past doubt, and how far outside the level it may stand. */
const SUNK = 0.15
const MARGIN = 2.5

/** What is drawn just under the feet. */
export function groundUnder(run: Run, feet: Vector3, height: number): Thing | undefined {
  const skip = (part: Part) => isWispy(part) || isSky(part, height)
  const hit = surroundings(run).cast(feet.clone().addScaledVector(UP, height / 2), DOWN, { far: height, skip })
  return hit && thingOf(run, hit.part, height)
}

/** Tells where a fall that has no end began. `trail` has the feet on each tick. */
export function fallOf(run: Run, trail: Vector3[], height: number): Escape {
  let top = trail.length - 1
  while (top > 0 && trail[top - 1].y >= trail[top].y && !isAtRest(trail, top)) top--
  // A jump comes down through the level that it left.
  let start = top
  while (start > 0 && trail[start - 1].y < trail[start].y) start--
  const level = trail[start].y
  const from = (trail.slice(top).find(({ y }) => y < level - SUNK * height) ?? trail[top]).clone().setY(level)
  const through = groundUnder(run, from, height)
  const how = through ? `through ${through.label}` : 'over an edge'
  return {
    from: placeOf(from, height),
    through,
    reason: `the body falls ${how} at ${place(from)}, below all that is drawn, and is not brought back`,
  }
}

/** A game with a fixed time step leaves a falling body where it is on some ticks, but not on this many. */
const REST_TICKS = 8
const isAtRest = (trail: Vector3[], index: number) => trail[Math.max(0, index - REST_TICKS)].y <= trail[index].y

/** In a game with no gravity, a body that gets out stands in the void. */
export function strandingOf(run: Run, feet: Vector3, height: number): Escape | undefined {
  if (groundUnder(run, feet, height)) return undefined
  const level = levelBounds(run, height)
  const nearest = level.clampPoint(feet, new Vector3()).setY(feet.y)
  if (level.isEmpty() || nearest.distanceTo(feet) < MARGIN * height) return undefined
  const reason = `the body walks off the ground at ${place(nearest)}, and on past all that is drawn`
  return { from: placeOf(nearest, height), reason }
}
