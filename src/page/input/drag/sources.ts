import type { Tab } from '../../tab.ts'
import { is, isLink, isTextField, lineOf } from '../controls/kinds.ts'
import type { DragItem } from './data-transfer.ts'

const settingOf = (element: Element) => element.getAttribute('draggable')?.toLowerCase()

export const isMarkedDraggable = (element: Element): boolean => settingOf(element) === 'true'

/** https://html.spec.whatwg.org/multipage/dnd.html#dom-draggable */
const isDraggable = (element: Element) =>
  isMarkedDraggable(element) || (settingOf(element) !== 'false' && (is(element, 'img') || isLink(element)))

export function installDraggable({ window, patch }: Tab): void {
  patch(window.HTMLElement.prototype, {
    get draggable(): boolean {
      return isDraggable(this as HTMLElement)
    },
    set draggable(value: unknown) {
      ;(this as HTMLElement).setAttribute('draggable', String(Boolean(value)))
    },
  })
}

/** What a press on this element would drag. In a text field it selects, and on a slider it slides. */
export function sourceAt({ window }: Tab, pressed: Element): Element | undefined {
  if (isTextField(pressed) || pressed.matches('textarea, input[type=range]')) return undefined
  return lineOf(pressed).find((element) => {
    if (!isDraggable(element)) return false
    return (
      isMarkedDraggable(element) || window.getComputedStyle(element).getPropertyValue('-webkit-user-drag') !== 'none'
    )
  })
}

/** What the browser itself puts in the drag of a picture or a link. */
export function itemsOf(source: Element): DragItem[] {
  const url = is(source, 'img') ? source.src : isLink(source) ? (source as HTMLAnchorElement).href : undefined
  if (!url) return []
  const types = is(source, 'img') ? ['text/uri-list'] : ['text/plain', 'text/uri-list']
  return [...types.map((type) => ({ type, data: url })), { type: 'text/html', data: source.outerHTML }]
}
