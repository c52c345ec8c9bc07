import type { Run } from '../run.ts'
import { oneLine, show } from '../../text/wording.ts'
import { buttonsOf, labelOf, textsOf, wordsOf } from './elements.ts'
import { sceneSections, type Places } from './objects.ts'
import { selectorOf } from './selectors.ts'

export { notePlaces } from './objects.ts'

const MOST_LINES = 60

/** What can be targeted, as text for a person. `since` words the moment at which `places` were noted. */
export function describeGame(run: Run, places: Places, since = 'since boot'): string {
  const world = run.page.renders.view ? sceneSections(run, places, since) : { 'No scene has been rendered.': undefined }
  const sections = Object.entries({ ...world, Buttons: buttonLines(run), Text: textLines(run) })
  return sections
    .flatMap(([title, lines]) => (lines ? section(title, lines) : [title]))
    .map(oneLine)
    .join('\n')
}

function buttonLines({ page }: Run): string[] {
  const buttons = buttonsOf(page).map((element) => ({ element, finding: page.layout.clickable(element) }))
  return buttons
    .sort((a, b) => Number('reason' in a.finding) - Number('reason' in b.finding))
    .map(({ element, finding }) => {
      const label = labelOf(element)
      return [selectorOf(element), label && show(label), 'reason' in finding && `(${finding.reason})`]
        .filter(Boolean)
        .join('  ')
    })
}

/** With what `game.text` gives for the selector. */
function textLines({ page }: Run): string[] {
  return textsOf(page).map((element) => `${selectorOf(element)}  ${show(wordsOf(element.textContent))}`)
}

function section(title: string, lines: string[]): string[] {
  if (lines.length === 0) return []
  const rest = lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more`] : []
  return ['', `${title}:`, ...[...lines.slice(0, MOST_LINES), ...rest].map((line) => `  ${line}`)]
}
