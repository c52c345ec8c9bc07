import { PropertySymbol } from 'happy-dom'
import { runNow, type Steps } from '../../dom/steps.ts'
import type { Layout } from '../../layout/index.ts'
import type { Tab } from '../../tab.ts'
import { beforeRemoval } from '../removals.ts'
import { isFocusable, nextInTabOrder, tabIndexOf } from './focusable.ts'
import { lineOf } from './kinds.ts'

export interface Focus {
  /** Where key events go. */
  readonly target: Element
  /** Whether what has the focus can no longer have it, as when a menu has been hidden. */
  readonly isStale: boolean
  /** Whether the window has the focus. What has it within the page keeps it meanwhile. */
  readonly isInWindow: boolean
  leaveWindow(): Steps
  enterWindow(): Steps
  move(to: Element | null): Steps
  /** Focuses what a mouse button went down on, or the nearest thing above it that can be focused, or nothing. */
  press(element: Element): Steps
  /** Returns what has the focus afterwards. */
  tab(backwards: boolean): Steps<Element>
  /** Runs before an element's `blur` event. */
  beforeBlur?: (element: Element) => Steps
}

/** happy-dom hands out a form or a select behind a proxy, but calls its methods on what is inside. */
const outerOf = (element: Element): Element => Reflect.get(element, PropertySymbol.proxy) ?? element

export function installFocus(tab: Tab, layout: Layout): Focus {
  const { window, document, events, patch } = tab
  const inner = document as unknown as Record<symbol, any>
  /** Where Tab goes on from, when nothing has the focus. */
  let start: Element | undefined
  let isInWindow = true

  function focused(): Element | null {
    const element: Element | null = inner[PropertySymbol.activeElement]
    return element?.isConnected ? element : null
  }

  function set(element: Element | null) {
    inner[PropertySymbol.activeElement] = element
    inner[PropertySymbol.clearCache]()
  }

  function send(element: Element, type: string, relatedTarget: Element | null) {
    const bubbles = type === 'focusin' || type === 'focusout'
    return events.send(element, new window.FocusEvent(type, { bubbles, composed: true, view: window, relatedTarget }))
  }

  function* move(to: Element | null): Steps {
    const from = focused()
    if (from === to) return
    if (from) {
      set(null)
      if (focus.beforeBlur) yield* focus.beforeBlur(from)
      yield* send(from, 'blur', to)
      yield* send(from, 'focusout', focused() ? null : to)
      start = from
    }
    // A listener may have moved the focus itself, and then it has the last word.
    if (!to || focused() || !isFocusable(to, layout)) return
    set(to)
    yield* send(to, 'focus', from)
    if (focused() === to) yield* send(to, 'focusin', from)
  }

  const focus: Focus = {
    get target() {
      return focused() ?? document.body ?? document.documentElement
    },
    get isStale() {
      const element = focused()
      return element !== null && !isFocusable(element, layout)
    },
    get isInWindow() {
      return isInWindow
    },
    *leaveWindow() {
      if (!isInWindow) return
      isInWindow = false
      const element = focused()
      for (const type of ['blur', 'focusout']) if (element) yield* send(element, type, null)
      yield* events.send(window, new window.Event('blur'))
    },
    *enterWindow() {
      if (isInWindow) return
      isInWindow = true
      const element = focused()
      yield* events.send(window, new window.Event('focus'))
      for (const type of ['focus', 'focusin']) if (element && element === focused()) yield* send(element, type, null)
    },
    move,
    *press(element) {
      yield* move(lineOf(element).find((one) => isFocusable(one, layout)) ?? null)
      start = element
    },
    *tab(backwards) {
      const next = nextInTabOrder(document, layout, focused() ?? (start?.isConnected ? start : undefined), backwards)
      yield* move(next ?? null)
      start = next
      return focus.target
    },
  }

  for (const { prototype } of [window.HTMLElement, window.SVGElement]) {
    patch<HTMLElement | SVGElement>(prototype, {
      focus() {
        const element = outerOf(this)
        if (isFocusable(element, layout)) runNow(move(element))
      },
      blur() {
        if (focused() === outerOf(this)) runNow(move(null))
      },
      get tabIndex(): number {
        return tabIndexOf(this) ?? -1
      },
      set tabIndex(index: number) {
        this.setAttribute('tabindex', String(index | 0))
      },
    })
  }

  patch(document, { hasFocus: () => isInWindow })

  // Chromium blurs an element just before it is removed.
  beforeRemoval(tab, focused, () => runNow(move(null)))

  window.addEventListener('load', () => {
    const wanted = [...document.querySelectorAll('[autofocus]')].find((element) => isFocusable(element, layout))
    if (wanted && !focused()) runNow(move(wanted))
  })
  return focus
}
