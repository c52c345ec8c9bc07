import { during } from '../drivers/activity.ts'
import { capture, hasCaptured, isCaptured } from '../drivers/aim/lock-grip.ts'
import { lookOf } from '../drivers/aim/look.ts'
import { barePixel, coverAt } from '../drivers/aim/view.ts'
import { buttonOf, type Verb } from '../drivers/controls.ts'
import { findControl } from '../drivers/elements.ts'
import type { Run } from '../drivers/run.ts'
import { settle } from '../drivers/waits.ts'
import { show } from '../text/wording.ts'
import { isMouse, TAP } from './bindings.ts'
import { click } from './click.ts'

export interface Stroke extends Verb {
  /** Ends the hold early. */
  until?: () => unknown
}

/** Clicks the verb's button, if the game has a panel of them. */
export async function selectVerb(run: Run, { select }: Verb): Promise<void> {
  if (select === undefined) return
  await during(run, `click ${show(select)}`, () => click(run, { selector: select }))
  await settle(run)
}

/** A game that uses pointer lock is deaf without it. Pointer lock is also the default, so it is taken only if it is sure. */
export async function wake(run: Run): Promise<void> {
  if (lookOf(run).kind !== 'pointer-lock') return
  if (run.definition.controls?.look === 'pointer-lock' || hasCaptured(run)) await capture(run)
}

/** Puts the mouse where the game will hear a verb that has no target. */
export async function readyMouse(run: Run, { input }: Verb): Promise<void> {
  await wake(run)
  const { hands } = run
  if (!isMouse(input) || isCaptured(run) || !coverAt(run, hands.cursor)) return
  const pixel = barePixel(run)
  if (!pixel) throw new Error('the canvas is covered, so a click would not reach it. Is a menu open?')
  hands.moveTo(pixel.x, pixel.y)
}

/** Many a button shows only once the body is near what it acts on. The activity's cap ends the wait. */
async function awaitButton(run: Run, selector: string) {
  let reason = ''
  function isReady() {
    const found = findControl(run, selector)
    reason = 'reason' in found ? found.reason : ''
    return reason === ''
  }
  await run.until(isReady, { waitingFor: () => `cannot tap ${show(selector)}: ${reason}` })
}

/** One press of a verb's input. `follow` queues the input that keeps the aim, before each tick after the first. */
export async function pressInput(
  run: Run,
  { input, hold = TAP, until }: Stroke,
  follow?: () => unknown,
): Promise<void> {
  const ticks = Math.max(1, run.ticksIn(hold))
  const button = buttonOf(input)
  if (button !== undefined) await awaitButton(run, button)
  const activity = run.activity!
  const { progress } = activity
  activity.progress = () => `holding ${input}`
  // The press may win the game, which then stops its loop while the input is still down.
  const wasRunning = run.lastLiveFrame === run.frame
  const step = () => {
    if (wasRunning) activity.excuseStall()
    return run.step()
  }
  // A finger that slides after its target is no tap.
  const keepAim = run.hands.isOnPhone && ticks <= run.ticksIn(TAP) ? undefined : follow
  run.hands.down(input)
  await step()
  for (let tick = 1; tick < ticks && !until?.(); tick++) {
    keepAim?.()
    await step()
  }
  keepAim?.()
  run.hands.up(input)
  await step()
  activity.progress = progress
}
