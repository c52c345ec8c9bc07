// What a browser does to a page unasked. Each change is a record on the tape, as input is.

import type { BrowserChange } from '../page/page.ts'
import { seconds, show } from '../text/wording.ts'
import { perform } from './activity.ts'
import type { Game } from './game.ts'
import type { Run } from './run.ts'
import type { Span } from './span.ts'

/** Waits out a change. */
type Stay = () => Promise<void>

/** Chromium makes no window larger than this. */
const LONGEST_SIDE = 16_384

/** Ticks that count against no cap. */
export async function pass(run: Run, ticks: number): Promise<void> {
  for (let tick = 0; tick < ticks; tick++) {
    run.excuseTick()
    await run.step()
  }
}

const note = (run: Run, text: string) => run.log.write('action', { type: 'disturbance', text })

function change(run: Run, change: BrowserChange): Promise<void> {
  run.hands.send({ type: 'browser', change })
  return pass(run, 1)
}

/** Every key, button and finger comes up. A pad's sticks stay as they are. */
export function liftKeys({ hands }: Run): void {
  for (const input of new Set(hands.held)) hands.up(input)
}

/** The keys come up while the page has no focus, so it hears nothing of that. */
async function leave(run: Run, [going, coming]: BrowserChange[], stay: Stay) {
  await change(run, going)
  liftKeys(run)
  await stay()
  await change(run, coming)
}

export function blur(run: Run, stay: Stay): Promise<void> {
  note(run, 'the window loses focus')
  return leave(run, ['blur', 'focus'], stay)
}

export function hide(run: Run, stay: Stay): Promise<void> {
  note(run, 'the tab is hidden')
  return leave(run, ['hide', 'show'], stay)
}

/** The next frame comes `span` after the last. */
export async function stall(run: Run, span: Span): Promise<void> {
  const ticks = run.ticksIn(span)
  note(run, `one frame takes ${seconds(Math.max(1, ticks) / run.fps)}`)
  if (ticks < 2) return pass(run, 1)
  await change(run, 'freeze')
  await pass(run, ticks - 2)
  await change(run, 'thaw')
}

export async function resize(run: Run, width: number, height: number): Promise<void> {
  if (![width, height].every((side) => Number.isInteger(side) && side > 0 && side <= LONGEST_SIDE)) {
    throw new Error(
      `it takes a width and a height in whole pixels, from 1 to ${LONGEST_SIDE}, not ${show(width)} and ${show(height)}`,
    )
  }
  note(run, `the window is resized to ${width} by ${height}`)
  run.hands.send({ type: 'resize', width, height })
  // A ResizeObserver hears of it after the first frame, and the game draws at its new size in the second.
  await pass(run, 2)
}

export async function loseContext(run: Run, stay: Stay): Promise<void> {
  note(run, 'the WebGL context is lost')
  await change(run, 'loseContext')
  await stay()
  await change(run, 'restoreContext')
}

export function createBrowser(run: Run): Game['browser'] {
  const lasting = (name: string, disturb: (run: Run, stay: Stay) => Promise<void>, span: Span) =>
    perform(run, { call: `game.browser.${name}` }, async () => {
      const ticks = run.ticksIn(span)
      await disturb(run, () => pass(run, ticks - 1))
    })
  return {
    blur: (span = '1s') => lasting('blur', blur, span),
    hide: (span = '30s') => lasting('hide', hide, span),
    loseContext: (span = '1s') => lasting('loseContext', loseContext, span),
    stall: (span = '500ms') => perform(run, { call: 'game.browser.stall' }, () => stall(run, span)),
    resize: (width, height) => perform(run, { call: 'game.browser.resize' }, () => resize(run, width, height)),
  }
}
