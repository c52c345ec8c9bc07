import { show } from '../text/wording.ts'

/** Game time, rounded up to whole ticks. One tick is one animation frame. */
export type Span = `${number}s` | `${number}ms` | { ticks: number }

const TIME = /^(\d+\.?\d*(?:e[+-]?\d+)?|\.\d+)(s|ms)$/

export function ticksIn(span: Span, fps: number): number {
  const time = typeof span === 'string' ? TIME.exec(span) : null
  if (time) {
    // 0.1 * 30 is a hair over 3.
    const ticks = Math.ceil((Number(time[1]) * fps) / (time[2] === 's' ? 1 : 1000) - 1e-9)
    if (Number.isFinite(ticks)) return Math.max(0, ticks)
  }
  const ticks: unknown = typeof span === 'object' ? span?.ticks : undefined
  if (Number.isSafeInteger(ticks) && (ticks as number) >= 0) return ticks as number
  throw new Error(
    `${show(span)} is not a span of game time. Write '2s', '500ms' or { ticks: 30 }, with nothing below zero.`,
  )
}
