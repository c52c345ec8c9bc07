import { Vector3 } from 'three'
import { isUnder, ownTest } from '../drivers/aim/body.ts'
import { isGone } from '../drivers/aim/marks.ts'
import { matchesOf, notFound } from '../drivers/find.ts'
import { locate, type Located } from '../drivers/locate.ts'
import type { Run } from '../drivers/run.ts'
import type { Id, Target } from '../drivers/target.ts'
import { show } from '../text/wording.ts'
import { hasPanel, isAtHand, isId, reveal } from './inventory.ts'

/** Something that a verb is done to or with: in the world, in the inventory, or already in the hand. */
export type Operand = { located: Located } | { item: Id } | { held: Id }

/** The id's objects, as the player sees them. */
function sightOf(run: Run, id: Id) {
  const matches = matchesOf(run, id)
  const isOwn = ownTest(run)
  return {
    inWorld: matches.some(
      (object) => !isUnder(object, isOwn) && !isGone(locate(run, { object, position: new Vector3() })),
    ),
    inHand: matches.some((object) => isUnder(object, isOwn)),
    exists: matches.length > 0,
  }
}

/** The thing that a verb is done to: the one in the world, if there is also one in the inventory. */
export async function findObject(run: Run, target: Target): Promise<Operand> {
  if (!isId(target)) return { located: locate(run, target) }
  const { inWorld, inHand, exists } = sightOf(run, target)
  if (inWorld) return { located: locate(run, target) }
  if (isAtHand(run, target)) return { item: target }
  if (inHand) return { held: target }
  const missing = hasPanel(run) ? await reveal(run, target) : ''
  if (missing === undefined) return { item: target }
  if (exists) return { located: locate(run, target) }
  const { message } = notFound(run, target)
  throw new Error(missing ? `${message} Nor is it in the inventory: ${missing}` : message)
}

/** The thing that a verb is done with: the one in the inventory, if there is also one in the world. */
export async function findInstrument(run: Run, item: Id, other: Operand | undefined): Promise<Operand> {
  if (!isId(item)) throw new Error(`an item is named by its id, a string or a number, not ${show(item)}`)
  const { inWorld, inHand } = sightOf(run, item)
  if (isAtHand(run, item)) return { item }
  if (inHand) return { held: item }
  if (!inWorld) return { item }
  const otherIsInWorld = other !== undefined && 'located' in other
  if (otherIsInWorld && !hasPanel(run)) throw new Error(`${show(item)} is not carried. Grab it first.`)
  if (otherIsInWorld && (await reveal(run, item)) === undefined) return { item }
  return { located: locate(run, item) }
}
