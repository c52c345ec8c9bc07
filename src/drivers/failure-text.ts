// The one place where a failure's facts become text.

import { oneLine, show } from '../text/wording.ts'
import type { FailureFacts } from './failure.ts'
import type { HudChange } from './hud.ts'
import { logLine } from './log.ts'

const MOST_HUD_LINES = 5
const LONGEST_HUD_TEXT = 80

const indented = (first: string, rest: readonly string[]) => [first, ...rest].join('\n  ')

export function reasonOf({ trail = [], what, tried, details = [], disturbance }: FailureFacts): string {
  const heading = trail.length > 0 ? `${trail.join(' › ')}: ` : ''
  const first = heading + what + (tried ? `; ${tried}` : '')
  if (!disturbance) return indented(first, details.map(oneLine))
  const { story, cause, doubt } = disturbance
  const pause = `The player may not have got back into the game: ${doubt}. If it pauses by design, say in the definition's \`resume\` how to go on.`
  return indented(`${oneLine(story)}, ${first}`, [
    ...details.map(oneLine),
    ...(doubt ? [pause] : []),
    `Usual cause: ${cause}`,
  ])
}

function hudLines(changes: readonly HudChange[]): string[] {
  if (changes.length === 0) return ["the page's text did not change during the beat"]
  const quote = (text: string | undefined) => (text === undefined ? 'nothing' : show(text.slice(0, LONGEST_HUD_TEXT)))
  const lines = changes
    .slice(0, MOST_HUD_LINES)
    .map(({ selector, was, is }) => oneLine(`${selector} went from ${quote(was)} to ${quote(is)}`))
  return changes.length > lines.length
    ? [...lines, `and ${changes.length - lines.length} more lines of the page changed`]
    : lines
}

export function messageOf(facts: FailureFacts): string {
  const { moment, hudChanges, dropped = [], suspects = [], repeat } = facts
  const lines: string[] = []
  if (moment) {
    lines.push(
      ...moment.log.map(({ entry, count }) => logLine(entry) + (count > 1 ? `  ×${count}` : '')),
      ...moment.remarks.map(oneLine),
    )
    lines.push(`game time ${moment.time.toFixed(2)} s, tick ${moment.tick}`)
  }
  if (hudChanges) lines.push(...hudLines(hudChanges))
  for (const reason of dropped) lines.push(`caught and dropped earlier: ${reason}`)
  for (const beat of suspects) lines.push(`suspect: ${oneLine(show(beat))} gave input, and proved nothing`)
  if (repeat) lines.push(`repeat: ${repeat}`)
  return indented(reasonOf(facts), lines)
}
