import { show } from '../text/wording.ts'
import { perform } from './activity.ts'
import type { Pixel } from './aim/view.ts'
import type { Game } from './game.ts'
import type { Run } from './run.ts'
import type { Span } from './span.ts'

/** A finger that has gone this many pixels is no longer taken for a tap, by any browser. */
export const PAST_A_TAP = 16

/** Puts a finger down, takes it through the places, one on each tick, and lifts it. */
async function stroke(run: Run, from: Pixel, places: Iterable<Pixel>): Promise<void> {
  const { hands } = run
  const finger = hands.fingers.free
  hands.send({ type: 'touchDown', finger, ...from })
  try {
    await run.step()
    for (const place of places) {
      // The game may have gone to another page.
      if (run.page.devices.fingers.has(finger)) hands.send({ type: 'touchMove', finger, ...place })
      await run.step()
    }
  } finally {
    hands.send({ type: 'touchUp', finger })
  }
  await run.step()
}

export function swipe(run: Run, from: Pixel, to: Pixel, over: Span = '200ms'): Promise<void> {
  const ticks = Math.max(1, run.ticksIn(over))
  function* places() {
    for (let tick = 1; tick < ticks; tick++)
      yield { x: from.x + ((to.x - from.x) * tick) / ticks, y: from.y + ((to.y - from.y) * tick) / ticks }
    yield to
  }
  return stroke(run, from, places())
}

function pixelOf(name: string, pair: unknown): Pixel {
  if (Array.isArray(pair) && pair.length === 2 && pair.every(Number.isFinite)) return { x: pair[0], y: pair[1] }
  throw new Error(`\`${name}\` is [x, y] in pixels, not ${show(pair)}`)
}

function spanOf(options: unknown): Span | undefined {
  if (options === undefined) return undefined
  const isOptions =
    typeof options === 'object' && options !== null && Object.keys(options).every((key) => key === 'over')
  if (!isOptions) throw new Error(`its options are { over }, not ${show(options)}`)
  return (options as { over?: Span }).over
}

/** The raw touch screen. */
export function createTouch(run: Run): Game['touch'] {
  const hands = (call: string) => {
    run.allow(`game.touch.${call}`)
    return run.hands
  }
  return {
    down: (finger, x, y) => hands('down').send({ type: 'touchDown', finger, x, y }),
    move: (finger, x, y) => hands('move').send({ type: 'touchMove', finger, x, y }),
    up: (finger) => hands('up').send({ type: 'touchUp', finger }),
    tap: (x, y) => perform(run, { call: 'game.touch.tap' }, () => stroke(run, { x, y }, [])),
    swipe: (from, to, options) =>
      perform(run, { call: 'game.touch.swipe' }, async () =>
        swipe(run, pixelOf('from', from), pixelOf('to', to), spanOf(options)),
      ),
  }
}
