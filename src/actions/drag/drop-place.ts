import { Vector2 } from 'three'
import { chooseMark } from '../../drivers/aim/choice.ts'
import { coverAt } from '../../drivers/aim/view.ts'
import { clickable, elementAt, isShown } from '../../drivers/elements.ts'
import type { Run } from '../../drivers/run.ts'
import { ElementEnd, pixelOf, type End, type ObjectEnd } from './ends.ts'
import type { Hand } from './hand.ts'

/** Where the cursor itself is on a target, or else why it cannot be, to complete "it is …". */
export type DropPlace = Vector2 | string

function onElement(run: Run, hand: Hand, target: ElementEnd): DropPlace {
  const { element, shown } = target
  if (target.isPinned) return shown!.middle
  if (!element) return 'not on the page'
  if (shown && hand.isOnScreen(shown.middle) && element.contains(elementAt(run, shown.middle))) return shown.middle
  const found = clickable(run, element)
  if ('point' in found) return new Vector2(found.point.x, found.point.y)
  // What covers it may be what is being dragged, and many a game goes by its box alone.
  return shown && hand.isOnScreen(shown.middle) && isShown(run, element) ? shown.middle : found.reason
}

function onObject(run: Run, hand: Hand, target: ObjectEnd): DropPlace {
  const middle = target.shown?.middle
  if (middle && !coverAt(run, middle)) return middle
  const { mark } = chooseMark(run, target.located, 'cursor')
  return (mark && pixelOf(run, mark)) ?? (middle && hand.isOnScreen(middle) ? middle : 'off the screen')
}

/** The target's middle, or another part of it if that is covered. */
export const dropPlaceOn = (run: Run, hand: Hand, target: End): DropPlace =>
  target instanceof ElementEnd ? onElement(run, hand, target) : onObject(run, hand, target)
