import { oneLine, show } from '../../text/wording.ts'
import type { Run } from '../run.ts'
import { buttonsOf, debugPanelOf, labelOf, textsOf, wordsOf } from './elements.ts'
import { sceneSections, type Places, type SceneOptions } from './objects.ts'
import { selectorOf } from './selectors.ts'

export { movedSince, notePlaces } from './objects.ts'

const MOST_LINES = 60

/** What can be targeted, as text for a person. */
export function describeGame(run: Run, places: Places, options: SceneOptions = {}): string {
  const { filter } = options
  const isWanted = filterTest(filter)
  const world = run.page.renders.view
    ? sceneSections(run, places, options)
    : { 'No scene has been rendered.': undefined }
  const fold = filter === undefined ? withoutPanels : (elements: Element[]) => elements
  const sections = Object.entries<string[] | undefined>({
    ...world,
    Buttons: buttonLines(run, fold(buttonsOf(run.page))),
    Text: fold(textsOf(run.page)).map((element) => `${selectorOf(element)}  ${show(wordsOf(element.textContent))}`),
    'Debug panels, which a filter opens': filter === undefined ? panelLines(run) : [],
  })
  const lines = sections.flatMap(([title, all]) => (all ? section(title, all.filter(isWanted)) : [title]))
  if (filter !== undefined && !lines.includes('')) lines.push('', `Nothing matches ${show(filter)}.`)
  return lines.map(oneLine).join('\n')
}

function filterTest(filter: SceneOptions['filter']): (line: string) => boolean {
  if (filter === undefined) return () => true
  if (typeof filter === 'string') return (line) => line.toLowerCase().includes(filter.toLowerCase())
  if (typeof filter?.test === 'function') return (line) => line.search(filter) >= 0
  throw new Error(`A filter is a string or a RegExp, not ${show(filter)}.`)
}

const withoutPanels = (elements: Element[]) => elements.filter((element) => !debugPanelOf(element))

function panelLines({ page }: Run): string[] {
  const panels = buttonsOf(page).flatMap((element) => debugPanelOf(element) ?? [])
  return [...new Set(panels)].map((panel) => `${selectorOf(panel)}  ${show(wordsOf(panel.textContent))}`)
}

function buttonLines({ page }: Run, elements: Element[]): string[] {
  const buttons = elements.map((element) => ({ element, finding: page.layout.clickable(element) }))
  return buttons
    .sort((a, b) => Number('reason' in a.finding) - Number('reason' in b.finding))
    .map(({ element, finding }) => {
      const label = labelOf(element)
      const isChecked = (element as Partial<HTMLInputElement>).checked === true
      return [
        selectorOf(element),
        label && show(label),
        isChecked && 'checked',
        'reason' in finding && `(${finding.reason})`,
      ]
        .filter(Boolean)
        .join('  ')
    })
}

function section(title: string, lines: string[]): string[] {
  if (lines.length === 0) return []
  const rest = lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more, which a filter can show`] : []
  return ['', `${title}:`, ...[...lines.slice(0, MOST_LINES), ...rest].map((line) => `  ${line}`)]
}
