// Puts what the walker knows into the plain forms that the search for an itinerary takes.

import { Box3, Vector3 } from 'three'
import { surroundings } from '../../../drivers/aim/body.ts'
import { yieldToEventLoop } from '../../../drivers/waits.ts'
import type { Part } from '../../../world/drawn.ts'
import { materialsOf } from '../../../world/materials.ts'
import type { Boldness } from '../../route/doubt.ts'
import { apart } from '../../route/grid.ts'
import type { Footing, Mesh } from '../../route/mesh.ts'
import { toBox } from '../../route/piece.ts'
import { footingOf } from '../../route/plan.ts'
import { standsNear } from '../../route/search.ts'
import type { Destination, Height } from '../destination.ts'
import type { Walker } from '../walker.ts'
import type { Deck } from './decks.ts'
import { gapBetween, type Floor } from './floor.ts'
import type { Quest } from './itinerary.ts'
import { findLadders } from './ladders.ts'
import type { Means } from './means.ts'
import { findPerches } from './perches.ts'
import type { Pilot } from './pilot.ts'
import { Solids } from './solids.ts'

const DOWN = new Vector3(0, -1, 0)
/** The least upward part of the normal of what was built to be stood on. */
const FLAT = 0.97
const MOST_TILES_NEAR = 400
/** In heights of the body: the widths of what may be a lift at rest. */
const SLAB = { least: 0.7, most: 5 }

export function meansOf({ walker, footwork, dt }: Pilot, mesh: Mesh, isDesperate: boolean): Omit<Means, 'ladders'> {
  const { run, build, training, terrain, hazards } = walker
  return {
    build,
    styles: training.styles(walker.isRunning),
    highest: run.definition.controls?.walk?.jump ?? Infinity,
    pushes: footwork.pushes(),
    turns: footwork.turns,
    lane: terrain.lane?.direction,
    isDesperate,
    now: run.time,
    dt,
    looksFlimsy: (floor, at) => looksFlimsy(walker, floor, at),
    solidsIn: (box) => ({
      solids: new Solids(mesh.grid, box, mesh.gather),
      hazards: new Solids(mesh.grid, box, (triangles) => hazards.gather(triangles, false)),
    }),
  }
}

function looksFlimsy({ run, build }: Walker, { carrier, box }: Floor, at: Vector3): boolean {
  const isSheer = ({ object }: Part) =>
    materialsOf(object).every((material) => !material?.depthWrite || (material.transparent && material.opacity < 1))
  if (carrier) return isSheer(carrier.timetable.part)
  const from = at.clone().setY(at.y + build.step)
  const hit = surroundings(run).cast(from, DOWN, { far: 2 * build.step, skip: isSheer })
  return !hit || (hit.normal.y < FLAT && apart(box.min, box.max) < SLAB.most * build.height)
}

export interface Terms extends Pick<Quest, 'isBarred'> {
  boldness: Boldness
  isDesperate: boolean
  isTargetMoving: boolean
  usesPerches: boolean
}

/** Undefined if the body stands on nothing that is known. */
export function questOf(pilot: Pilot, destination: Destination, terms: Terms): Quest | undefined {
  const { walker } = pilot
  const { run, terrain, decks, feet, build } = walker
  decks.leaveOutOfMesh()
  destination.redraw()
  const mesh = terrain.meshFor(terms.boldness, feet)
  const perches = terms.usesPerches ? findPerches(walker, destination.outline.box) : []
  const isUnderfoot = (perch: Floor) =>
    perch.nearest(feet, feet.y - build.step, feet.y + build.step) && perch.room(feet) > -build.radius
  const footing = footingOf(mesh, feet)
  const isOnMesh = footing && mesh.grid.toWorld(footing.at).distanceTo(feet) < build.radius
  const start = decks.underfoot ?? (isOnMesh ? footing : (perches.find(isUnderfoot) ?? footing))
  if (!start) return undefined
  const heights: Height[] = destination.height === 'beside' ? ['beside', 'in reach'] : [destination.height]
  let ends: Quest['ends'] = []
  for (const height of destination.hangs ? [...heights, 'any' as const] : heights) {
    const onMesh = standsFor(mesh, destination, height)
    const stands = onMesh.length > 0 ? onMesh : perches.filter((perch) => isStand(perch, destination, height, 0))
    const riding = stands.length === 0 || terms.isTargetMoving ? decksFor(walker, destination, height, terms) : []
    ends = terms.isTargetMoving && riding.length > 0 ? riding : [...stands, ...riding]
    if (ends.length === 0) continue
    if (riding.length > 0) destination.height = height
    break
  }
  const means = { ...meansOf(pilot, mesh, terms.isDesperate), ladders: findLadders(run, build) }
  const pause = () => yieldToEventLoop(run)
  return {
    mesh,
    means,
    decks: decks.all,
    perches,
    feet,
    start,
    target: destination.outline.box,
    ends,
    isBarred: terms.isBarred,
    pause,
  }
}

function standsFor(mesh: Mesh, destination: Destination, height: Height): Footing[] {
  const goal = destination.goal(height)
  const stands = new Map<number, Footing>()
  for (const stand of standsNear(mesh, goal, MOST_TILES_NEAR) ?? []) {
    if (!stands.has(stand.ref) && goal.sees(mesh.grid.toWorld(stand.at))) stands.set(stand.ref, stand)
  }
  return [...stands.values()]
}

/** Those that carry the target, or pass it. */
function decksFor({ decks, build, run }: Walker, destination: Destination, height: Height, terms: Terms): Deck[] {
  const { outline, reach } = destination
  if (height === 'any') return []
  return decks.all.filter((deck) => {
    if (gapBetween(deck.box, outline.box) > reach) return false
    const passing = terms.isTargetMoving
      ? []
      : deck.timetable.poses(build.radius).map((pose) => deck.floorIn(pose, run.time))
    return [deck.at(run.time), ...passing].some((floor) => isStand(floor, destination, height, build.radius))
  })
}

/** Whether the target is in reach from a floor, for a body that keeps `inset` from its edge. */
function isStand(floor: Floor, destination: Destination, height: Height, inset: number): boolean {
  const { outline, reach } = destination
  const stand = floor.nearest(outline.box.getCenter(new Vector3()))!
  return apart(stand, outline.nearest(stand)) <= Math.max(reach - inset, 0) && destination.isLevel(stand, height)
}

/** Whether anything looks like a lift at rest, other than the ground under the body or the target. */
export function hasSlab({ terrain, build, feet }: Walker, { outline }: Destination): boolean {
  const ends = [new Box3(feet, feet), outline.box]
  return [...terrain.scenery.standing.values()].some(({ boxes }) => {
    const box = toBox(boxes)
    const { x, y, z } = box.getSize(new Vector3()).divideScalar(build.height)
    const isSlab = Math.min(x, z) > SLAB.least && Math.max(x, z) < SLAB.most && y < 0.6 * Math.min(x, z)
    return isSlab && !ends.some((end) => gapBetween(end, box) === 0 && Math.abs(end.min.y - box.max.y) < build.height)
  })
}
