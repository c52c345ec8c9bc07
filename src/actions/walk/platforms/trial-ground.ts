import { Vector3 } from 'three'
import { surroundings } from '../../../drivers/aim/body.ts'
import { CAREFUL, HOPEFUL } from '../../route/doubt.ts'
import { apart } from '../../route/grid.ts'
import { footingOf } from '../../route/plan.ts'
import type { Walker } from '../walker.ts'
import type { Floor } from './floor.ts'
import { Islands } from './islands.ts'
import type { Pilot } from './pilot.ts'

/** In heights of the body: how far it looks for a place, and the space over its feet that any jump should fit in. */
const RANGE = 5
const HEADROOM = 4
/** In radii: the ground that it wants on every side. */
const ROOM = 3
const LONGEST_HALT = 3
const UP = new Vector3(0, 1, 0)

/** What the body stands on, as far as trials need it. */
export function floorUnder({ decks, terrain, feet, build, run }: Walker): Floor | undefined {
  const deck = decks.underfoot
  if (deck) return deck.at(run.time)
  decks.leaveOutOfMesh()
  for (const boldness of [CAREFUL, HOPEFUL] as const) {
    const mesh = terrain.meshFor(boldness, feet)
    const footing = footingOf(mesh, feet)
    if (!footing) continue
    mesh.around(footing.at, (RANGE * build.height) / mesh.grid.cell)
    return new Islands(mesh).at(footing)
  }
  return undefined
}

/**
 * Stops the body where it has space over its head, and if it is to `dash`, ground on every side. False if it stands on
 * nothing that is known.
 */
export async function goToTrialGround(pilot: Pilot, dashes: boolean): Promise<boolean> {
  const { walker } = pilot
  const { run, build, hazards, mover, decks } = walker
  const { radius, height } = build
  for (const last = run.time + LONGEST_HALT; !decks.underfoot && mover.brake() && run.time < last;) await walker.tick()
  const floor = floorUnder(walker)
  if (!floor) return false

  const { feet } = walker
  function worthOf(point: Vector3): number {
    const waist = point.clone().setY(point.y + height / 2)
    const headroom = surroundings(run).cast(waist, UP, { far: HEADROOM * height })?.distance ?? HEADROOM * height
    const isRisky =
      hazards.sweeps(point) || [1, 2].some((up) => hazards.nameNear(waist.clone().setY(point.y + up * height), radius))
    const room = Math.min(floor!.room(point), dashes ? ROOM * radius : 0)
    return 2 * room + headroom / 2 - apart(point, feet) / 10 - (isRisky ? HEADROOM * height : 0)
  }
  const middles = floor.shape.polygons.map((corners) =>
    corners.reduce((sum, each) => sum.add(each), new Vector3()).divideScalar(corners.length),
  )
  const [best] = [floor.box.getCenter(new Vector3()), ...middles]
    .map((point) => ({ point, worth: worthOf(point) }))
    .toSorted((a, b) => b.worth - a.worth)
  if (!floor.carrier && best.worth > worthOf(feet) + 2 * radius) await pilot.walkTo(best.point, radius / 2)
  pilot.takeOver(floor)
  return true
}
