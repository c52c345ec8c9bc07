import { press } from '../devices.ts'
import { Failure } from '../failure.ts'
import type { Run } from '../run.ts'
import type { Span } from '../span.ts'
import type { Grip } from './mouse-look.ts'
import { barePixel, canvasBox, nameOfElement, spansCanvas, type Pixel } from './view.ts'

/** Chromium refuses a lock for 1.25 s after Escape, so the last try comes later than that. */
const WAITS = ['250ms', '1100ms', '500ms'] as const

export function isCaptured(run: Run): boolean {
  const captured = Boolean(run.page.document.pointerLockElement)
  if (captured) run.measures.hasCaptured = true
  return captured
}

/** Whether the game has ever been seen to hold the mouse. */
export const hasCaptured = (run: Run): boolean => isCaptured(run) || run.measures.hasCaptured

const awaitCapture = (run: Run, atMost: Span) => run.until(() => isCaptured(run), { atMost })

/** Has the game capture the mouse, if it has not: by a click on its canvas, which is how nearly all of them ask. */
export async function capture(run: Run): Promise<void> {
  if (isCaptured(run)) return
  // One that an earlier click asked for may be on its way.
  let captured = await awaitCapture(run, { ticks: 2 })
  let clicked: Element | null = null
  // 'Click to play' is often a veil over the whole canvas. Any button on it is left alone.
  const isOnVeil = ({ x, y }: Pixel) => spansCanvas(run, run.page.layout.elementAt(x, y) ?? run.view.canvas)
  for (const wait of WAITS) {
    if (captured) break
    const pixel = barePixel(run) ?? barePixel(run, isOnVeil)
    if (pixel) {
      clicked = run.page.layout.elementAt(pixel.x, pixel.y)
      run.hands.moveTo(pixel.x, pixel.y)
      await press(run, 'MouseLeft')
    }
    captured = await awaitCapture(run, wait)
  }
  // The game hears of the lock a task later.
  if (captured) return run.step()
  const { x, y, width, height } = canvasBox(run)
  const cover = run.page.layout.elementAt(x + width / 2, y + height / 2)
  const tried = clicked
    ? `a click on ${nameOfElement(clicked)} did not make it`
    : `its canvas is under ${cover ? nameOfElement(cover) : 'something'}`
  throw new Failure(
    'no-pointer-lock',
    `the game has not captured the mouse, and ${tried}. Click its start button first, or set \`controls.look\` ` +
      "to 'drag', 'cursor' or 'turn' if it does not use pointer lock.",
  )
}

export function lockGrip(run: Run): Grip {
  return {
    how: 'the mouse moved under pointer lock',
    take: () => capture(run),
    next: () => false,
    isWorth: () => isCaptured(run),
    move: (dx, dy) => run.hands.moveBy(dx, dy),
    release() {},
  }
}
