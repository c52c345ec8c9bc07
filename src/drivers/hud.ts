import type { Page } from '../page/page.ts'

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
