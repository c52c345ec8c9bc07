// What a player might do something to: the things in the world, the items at hand and the buttons.

import { Box3, Vector3, type Object3D } from 'three'
import { isAtHand } from '../../actions/inventory.ts'
import { ownTest, skipTest } from '../../drivers/aim/body.ts'
import { buttonsOf, debugPanelOf, labelOf } from '../../drivers/describe/elements.ts'
import { selectorOf } from '../../drivers/describe/selectors.ts'
import { idOf, matchesOf, outermost } from '../../drivers/find.ts'
import type { Run } from '../../drivers/run.ts'
import type { Id } from '../../drivers/target.ts'
import { show } from '../../text/wording.ts'
import { boundsOf, boundsOfPart } from '../../world/bounds.ts'
import { forEachVisible, ownParts } from '../../world/drawn.ts'
import { hasInstances } from '../../world/instances.ts'
import { isDrawable } from '../../world/materials.ts'
import { withoutFigures } from '../changes.ts'
import type { Study } from '../protocol.ts'
import { placeOf, type Mark, type Place } from '../steps.ts'
import { leniently, stemOf } from './things.ts'

export interface Sighting {
  mark: Mark
  label: string
  at: Place
  /** Lower for what is likelier to answer. */
  rank: number
}

/** In heights of the body: what is wider is scenery, and what is wider still is the level itself. */
const LARGE = 2.5
const HUGE = 8
/** More alike than this are tried by the nearest one alone. A board has many cells, each of which matters. */
const MOST_ALIKE = { world: 12, board: 100 }
const MOST_UNNAMED = 120
/** The rank of what the walkthrough or the definition names. */
const OWN = -0.25

/** The objects that show, by id. `names` counts as ids. */
export function namedIn(run: Run): Map<Id, Object3D[]> {
  const named = new Map<Id, Object3D[]>()
  const { scene } = run.view
  const shown = new Set<Object3D>()
  const note = (object: Object3D) => {
    if (isDrawable(object)) for (let at = object; at.parent && !shown.has(at); at = at.parent) shown.add(at)
  }
  forEachVisible(scene, note, skipTest(run))
  for (const object of shown) {
    const id = idOf(object)
    if (id !== undefined && !named.get(id)?.push(object)) named.set(id, [object])
  }
  for (const name of Object.keys(run.definition.names ?? {})) {
    const objects = leniently(() => matchesOf(run, name))?.filter((object) => shown.has(object)) ?? []
    if (objects.length > 0) named.set(name, objects)
  }
  return named
}

/** The ids of what the body and the camera hold. */
export function carriedIn(run: Run): Id[] {
  const isOwn = ownTest(run)
  const { scene, camera } = run.view
  const ids = new Set<Id | undefined>()
  const names = Object.entries(run.definition.names ?? {})
  const collect = (object: Object3D) => {
    ids.add(idOf(object))
    for (const [name, match] of names) if (leniently(() => match(object))) ids.add(name)
  }
  scene.traverse((object) => object !== scene && isOwn(object) && forEachVisible(object, collect))
  forEachVisible(camera, collect)
  return [...ids].filter((id) => id !== undefined)
}

export function itemsAtHand(run: Run, { ids }: Study): Id[] {
  const { inventory } = run.definition.controls ?? {}
  if (!inventory) return []
  return 'keys' in inventory ? Object.keys(inventory.keys) : ids.filter((id) => isAtHand(run, id))
}

export function sightingsOf(run: Run, { body, acts }: Study): Sighting[] {
  const { names = {}, hazards } = run.definition
  const isOwn = (id: Id) => acts.some((act) => act.id === id) || Object.hasOwn(names, id) || id === hazards
  const named = namedIn(run)
  const whole = boundsOf(run.view.scene)
  const unit = body?.height ?? (whole.isEmpty() ? 1 : Math.min(1, widthOf(whole) / 10))
  const sizeOf = (box: Box3) => (body ? widthOf(box) / unit : 0)
  const middleOf = (box: Box3) => placeOf(box.getCenter(new Vector3()), unit)
  const sightings: Sighting[] = []
  const wholes = new Set<Object3D>()
  const isInside = ({ parent }: Object3D): boolean => parent !== null && (wholes.has(parent) || isInside(parent))

  const entries = [...named].map(([id, objects]) => {
    const tops = outermost(objects)
    const boxes = tops.flatMap((top) => (hasInstances(top) ? ownParts(top).map(boundsOfPart) : boundsOf(top)))
    return { id, tops, boxes: boxes.filter((box) => !box.isEmpty() && (sizeOf(box) <= HUGE || isOwn(id))) }
  })
  for (const { tops, boxes } of entries) {
    const isSmall = boxes.length > 0 && (body ? sizeOf(boxes[0]) <= LARGE : widthOf(boxes[0]) < widthOf(whole) / 3)
    if (isSmall) for (const top of tops) wholes.add(top)
  }
  const seriesOf = (id: Id) => (isOwn(id) ? id : stemOf(id) || id)
  const series = new Map<Id, Id[]>()
  for (const { id } of entries) if (!series.get(seriesOf(id))?.push(id)) series.set(seriesOf(id), [id])
  for (const { id, tops, boxes } of entries.filter((entry) => entry.boxes.length > 0)) {
    const rank = isOwn(id) ? OWN : (sizeOf(boxes[0]) > LARGE ? 2 : 0) + (isInside(tops[0]) ? 2 : 0)
    const [label, at] = [show(id), middleOf(boxes[0])]
    if (boxes.length === 1) {
      const mark = outermost(matchesOf(run, id)).length === 1 ? id : { nearest: id }
      // Such as the tiles of a floor, each of which has its numbers in its name.
      const fellows = series.get(seriesOf(id))!
      const every = Math.ceil(fellows.length / MOST_ALIKE[body ? 'world' : 'board'])
      if (every === 1) sightings.push({ mark, label, at, rank: rank + (fellows.length - 1) / (body ? 24 : 200) })
      else if (fellows.indexOf(id) % every === 0)
        sightings.push({ mark, label: withoutFigures(label), at, rank: rank + 2 })
      continue
    }
    const isCrowd = boxes.length > MOST_ALIKE[body ? 'world' : 'board']
    sightings.push({ mark: { nearest: id }, label, at, rank: rank + (isCrowd ? 2 : 0.5) })
    for (const place of isCrowd ? [] : boxes.map(middleOf))
      sightings.push({ mark: place, label, at: place, rank: rank + (body ? 1 + boxes.length / 6 : 0) })
  }

  // The parts of one figure lie in one square, and stand for one another.
  const unnamed = new Map<string, Place>()
  const isSkipped = skipTest(run)
  const note = (object: Object3D) => {
    const boxes = idOf(object) === undefined ? ownParts(object).slice(0, MOST_UNNAMED).map(boundsOfPart) : []
    for (const at of boxes.filter((box) => !box.isEmpty() && sizeOf(box) <= LARGE).map(middleOf))
      unnamed.set(String(body ? at.map((value) => Math.round(value / unit)) : at), at)
  }
  forEachVisible(run.view.scene, note, (object) => wholes.has(object) || isSkipped(object))
  const every = Math.ceil(unnamed.size / MOST_UNNAMED)
  for (const at of [...unnamed.values()].filter((_, index) => index % every === 0))
    sightings.push({ mark: at, label: 'an unnamed thing', at, rank: body ? 1 + unnamed.size / 40 : 0.5 })
  return sightings
}

function widthOf({ min, max }: Box3): number {
  return Math.max(max.x - min.x, max.z - min.z)
}

/** Those that can be clicked now, less the ones that lead away from the game or are for its developers. */
export function buttonsIn({ page }: Run): { selector: string; label: string }[] {
  if (page.document.pointerLockElement) return []
  const leadsAway = (element: Element) => element.matches('a[href]:not([href^="#"])')
  return buttonsOf(page)
    .filter((element) => !leadsAway(element) && !debugPanelOf(element) && 'point' in page.layout.clickable(element))
    .map((element) => ({ selector: selectorOf(element), label: labelOf(element) }))
}
