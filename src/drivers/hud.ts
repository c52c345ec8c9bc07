import type { Page } from '../page/page.ts'
import { selectorOf } from './describe/selectors.ts'

export interface HudLine {
  element: Element
  text: string
}

const UNREAD = new Set(['script', 'style', 'noscript', 'template', 'canvas'])
const MOST_LINES = 60
const LONGEST = 300

const isText = (node: Node) => node.nodeType === node.TEXT_NODE
const isRead = (node: Node): node is Element =>
  node.nodeType === node.ELEMENT_NODE && !UNREAD.has((node as Element).localName)

/** The text that the page shows. An element with words of its own is one line, with those of its children. */
export function hudOf({ document, layout }: Page): HudLine[] {
  const lines: HudLine[] = []

  function textIn(element: Element): string {
    if (element.localName === 'br') return ' '
    const isShown = layout.isShown(element)
    return [...element.childNodes]
      .map((node) => (isRead(node) ? textIn(node) : isShown && isText(node) ? node.textContent : ''))
      .join('')
  }

  function visit(element: Element) {
    if (lines.length >= MOST_LINES) return
    const children = [...element.childNodes]
    if (!children.some((node) => isText(node) && node.textContent!.trim()))
      return children.filter(isRead).forEach(visit)
    const text = textIn(element).replaceAll(/\s+/g, ' ').trim().slice(0, LONGEST)
    if (text) lines.push({ element, text })
  }

  if (document.body) visit(document.body)
  return lines
}

/** A line that is not there is undefined. */
export interface HudChange {
  selector: string
  was: string | undefined
  is: string | undefined
}

/** What still shows comes first, since a menu that has gone is seldom the news. */
export function changesBetween(before: HudLine[], after: HudLine[]): HudChange[] {
  // Games rebuild their HUDs, so a line that only has a new element has not changed.
  const onlyIn = (some: HudLine[], others: HudLine[]) =>
    some.filter((line) => {
      const twin = others.find(({ element }) => element === line.element)
      return twin ? twin.text !== line.text : !others.some(({ text }) => text === line.text)
    })
  const [old, now] = [onlyIn(before, after), onlyIn(after, before)]
  const elements = new Set([...now, ...old].map(({ element }) => element))
  return [...elements].map((element) => ({
    selector: element.isConnected ? selectorOf(element) : element.localName,
    was: old.find((line) => line.element === element)?.text,
    is: now.find((line) => line.element === element)?.text,
  }))
}
