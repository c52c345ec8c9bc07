import { converge } from '../../drivers/aim/converge.ts'
import { pivotOf, turnAlong } from '../../drivers/aim/crosshair.ts'
import { takeAim } from '../../drivers/aim/index.ts'
import { lookOf } from '../../drivers/aim/look.ts'
import { lensOf } from '../../drivers/aim/view.ts'
import { Failure } from '../../drivers/failure.ts'
import type { Run } from '../../drivers/run.ts'
import { figure } from '../../text/wording.ts'
import type { ObjectEnd } from './ends.ts'

/** How long the piece may take to swing after the view. */
const TRAILING = '2s'

/** A drag under pointer lock: the button holds what is under the crosshair, and the view carries it. */
export async function dragByView(run: Run, piece: ObjectEnd, target: ObjectEnd): Promise<void> {
  const aim = await takeAim(run, piece.located)
  if (!aim.on) throw new Failure('cannot-aim', `cannot take hold of ${piece.label}: ${aim.trouble()}`)
  run.events.emit('press', piece.located)
  piece.pickUp()
  run.hands.down('MouseLeft')
  await run.step()

  const turn = () => turnAlong(run, target.middle.sub(pivotOf(run)))
  const gap = () => piece.middle.sub(target.middle).projectOnPlane(lensOf(run).lineTo(target.middle).direction).length()
  const size = Math.max(piece.radius, target.radius)
  await converge(run, turn)
  await run.until(() => turn() && (piece.isGone || gap() < size / 10), { atMost: TRAILING })
  lookOf(run).release()
  if (!piece.isGone && gap() > size)
    throw new Failure(
      'not-dragged',
      `${piece.label} did not follow the view: it is ${figure(gap())} from ${target.label}`,
    )
}
