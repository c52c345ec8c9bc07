import { isCaptured } from '../../drivers/aim/lock-grip.ts'
import type { Run } from '../../drivers/run.ts'
import { announce, remark } from '../action.ts'
import { isId } from '../inventory.ts'
import type { DragEnd } from '../vocabulary.ts'
import { dragByView } from './captured.ts'
import { Drag } from './drag.ts'
import { endOf, ObjectEnd } from './ends.ts'

/** Drags the source to the target, and lets go. Runs inside an action. */
export async function drag(run: Run, from: DragEnd, to: DragEnd): Promise<void> {
  const [source, target] = [endOf(run, from), endOf(run, to)]
  announce(run, {
    type: 'drag',
    text: `drag ${source.label} to ${target.label}`,
    objectId: isId(from) ? from : undefined,
  })
  if (source instanceof ObjectEnd) {
    const { object, instance } = source.located
    if (!object) throw new Error(`${source.label} is a place, and only an object or an element can be dragged`)
    if (target instanceof ObjectEnd && target.located.object === object && target.located.instance === instance)
      throw new Error('it cannot be dragged to itself')
    if (isCaptured(run) && target instanceof ObjectEnd) return dragByView(run, source, target)
    if (isCaptured(run)) throw new Error(`the game holds the mouse captured, so it cannot reach ${target.label}`)
  }
  let failure = await new Drag(run, source, target).attempt('short')
  if (failure?.facts.kind === 'not-dragged' && run.hands.isOnPhone) {
    remark(run, `${failure.facts.what}, so try a long press`)
    failure = await new Drag(run, source, target).attempt('long')
  }
  if (failure) throw failure
}
