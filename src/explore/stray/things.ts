// What a drawn thing looks like to a player.

import { Box3, Vector3, type Mesh, type MeshStandardMaterial } from 'three'
import { skipTest } from '../../drivers/aim/body.ts'
import { isSeeThrough } from '../../drivers/aim/sight.ts'
import { colourOf } from '../../drivers/describe/looks.ts'
import { idOf, nameOf } from '../../drivers/find.ts'
import type { Run } from '../../drivers/run.ts'
import type { Id } from '../../drivers/target.ts'
import { boundsOfPart } from '../../world/bounds.ts'
import { drawnParts, facingsOf, type Part } from '../../world/drawn.ts'
import { materialsOf } from '../../world/materials.ts'
import type { Thing } from '../protocol.ts'
import { placeOf } from '../steps.ts'

export const UP = new Vector3(0, 1, 0)
export const DOWN = new Vector3(0, -1, 0)

/** The names that modelling tools give to anything. */
const GENERIC = /^(cube|box|mesh|object|plane|node|group|cylinder|sphere|model|polysurface|pcube)?$/
/** In heights of the body. */
const SKY = 20

/** An id's letters, which the things of a series have in common. */
export const stemOf = (id: Id): string =>
  String(id)
    .replaceAll(/\P{L}+/gu, '')
    .toLowerCase()

/** The definition's matches were written for the walkthrough's states, and may throw in others. */
export function leniently<T>(look: () => T): T | undefined {
  try {
    return look()
  } catch {
    return undefined
  }
}

export function thingOf(run: Run, part: Part, height: number): Thing {
  const mesh = part.object as Mesh
  const shape = mesh.geometry.type
  const stem = stemOf(idOf(mesh) ?? '')
  const [{ map, name } = {}] = materialsOf(mesh) as Partial<MeshStandardMaterial>[]
  const picture = map && [map.name, (map.image as { src?: string } | undefined)?.src?.slice(-60)]
  const look = JSON.stringify([shape, colourOf(mesh), name, picture])
  const label = leniently(() => nameOf(run, mesh)) ?? 'an unnamed thing'
  const middle = placeOf(boundsOfPart(part).getCenter(new Vector3()), 100 * height)
  return { key: `${label} ${middle.join()}`, label, kinds: GENERIC.test(stem) ? [look] : [`${stem} ${shape}`, look] }
}

/** Leaves, cloth, smoke and the like, which nobody expects to stop them. */
export function isWispy({ object }: Part): boolean {
  const isThin = (material: ReturnType<typeof materialsOf>[number]) =>
    !material || material.alphaTest > 0 || !material.depthWrite || (material.transparent && material.opacity < 1)
  return isSeeThrough(object) || materialsOf(object).every(isThin)
}

/** Huge, and drawn from within. */
export function isSky(part: Part, height: number): boolean {
  if (facingsOf(part).every((facing) => facing === 1)) return false
  return Math.min(...boundsOfPart(part).getSize(new Vector3()).toArray()) > SKY * height
}

/** Round all that is drawn, but for the sky and the player's own. */
export function levelBounds(run: Run, height: number): Box3 {
  const parts = drawnParts(run.view.scene, skipTest(run)).filter((part) => !isSky(part, height))
  return parts.reduce((all, part) => all.union(boundsOfPart(part)), new Box3())
}
