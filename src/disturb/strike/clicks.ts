// The clicks that the player makes of its own accord, which are no part of the walkthrough.

import { remark } from '../../actions/action.ts'
import type { Pixel } from '../../drivers/aim/view.ts'
import { press } from '../../drivers/devices.ts'
import { clickable } from '../../drivers/elements.ts'
import type { Run } from '../../drivers/run.ts'

/** Where a click would land on the element, if one can. */
export function pointOn(run: Run, element: Element): Pixel | undefined {
  const isOnPage = element.isConnected && element.ownerDocument === run.page.document
  const found = isOnPage ? clickable(run, element) : undefined
  return found && 'point' in found ? found.point : undefined
}

/** `why` goes to the log. */
export async function clickOn(run: Run, { x, y }: Pixel, why: string): Promise<void> {
  remark(run, why)
  run.hands.moveTo(x, y)
  await run.step()
  await press(run, 'MouseLeft')
}
