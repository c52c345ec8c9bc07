// The one place where a failure's facts become text.

import { oneLine, show } from '../text/wording.ts'
import type { FailureFacts } from './failure.ts'
import { logLine } from './log.ts'

const indented = (first: string, rest: readonly string[]) => [first, ...rest].join('\n  ')

export function reasonOf({ trail = [], what, tried, details = [] }: FailureFacts): string {
  const heading = trail.length > 0 ? `${trail.join(' › ')}: ` : ''
  return indented(heading + what + (tried ? `; ${tried}` : ''), details.map(oneLine))
}

export function messageOf(facts: FailureFacts): string {
  const { moment, dropped = [], suspects = [], repeat } = facts
  const lines: string[] = []
  if (moment) {
    lines.push(...moment.log.map(logLine), ...moment.remarks.map(oneLine))
    lines.push(`game time ${moment.time.toFixed(2)} s, tick ${moment.tick}`)
  }
  for (const reason of dropped) lines.push(`caught and dropped earlier: ${reason}`)
  for (const beat of suspects) lines.push(`suspect: ${oneLine(show(beat))} gave input, and proved nothing`)
  if (repeat) lines.push(`repeat: ${repeat}`)
  return indented(reasonOf(facts), lines)
}
