import { PropertySymbol, type Window as DomWindow } from 'happy-dom'
import type { PageWindow } from '../realm/realm.ts'

export interface Listener {
  /** Null stands for the target's `on…` handler, whatever that is when the event comes. */
  readonly callback: EventListenerOrEventListenerObject | null
  readonly capture: boolean
  readonly once: boolean
  readonly passive: boolean
  removed: boolean
}

export interface Listeners {
  /** In the order in which they are called. The array never changes. */
  of(target: object, type: string): readonly Listener[]
  /** Of every type, but for `on…` handlers. */
  count(target: object): number
  add(target: object, type: string, callback: Listener['callback'], options?: boolean | AddEventListenerOptions): void
  remove(target: object, type: string, callback: Listener['callback'], options?: boolean | EventListenerOptions): void
}

const NO_LISTENERS: readonly Listener[] = []
/** Listeners to these on the window, the document or the body are passive unless they say otherwise. */
const SCROLL_BLOCKING = new Set(['wheel', 'mousewheel', 'touchstart', 'touchmove'])

const captures = (options?: boolean | EventListenerOptions) =>
  Boolean(typeof options === 'object' ? options?.capture : options)

export function createListeners(window: PageWindow, dom: DomWindow): Listeners {
  const tableOf = (target: any): Map<string, readonly Listener[]> =>
    (target === window ? dom : target)[PropertySymbol.listeners].bubbling
  const of = (target: object, type: string) => tableOf(target).get(type) ?? NO_LISTENERS
  const find = (target: object, type: string, callback: unknown, capture: boolean) =>
    of(target, type).find((one) => one.callback === callback && one.capture === capture)

  function isTopLevel(target: object) {
    const { document } = dom
    return [window, document, document.documentElement, document.body].includes(target as never)
  }

  function drop(target: object, type: string, listener: Listener | undefined) {
    if (!listener) return
    listener.removed = true
    const others = of(target, type).filter((other) => other !== listener)
    tableOf(target).set(type, others)
  }

  return {
    of,
    count: (target) => [...tableOf(target).values()].flat().filter(({ callback }) => callback).length,
    add(target, type, callback, options) {
      const given = typeof options === 'object' && options ? options : {}
      const { once = false, passive = SCROLL_BLOCKING.has(type) && isTopLevel(target), signal } = given
      if (signal !== undefined && typeof signal?.aborted !== 'boolean')
        throw new TypeError("addEventListener: the signal is not of type 'AbortSignal'.")
      const capture = captures(options)
      if (signal?.aborted || find(target, type, callback, capture)) return
      const listener = { callback, capture, once, passive, removed: false }
      tableOf(target).set(type, [...of(target, type), listener])
      signal?.addEventListener('abort', () => drop(target, type, listener))
    },
    remove: (target, type, callback, options) => drop(target, type, find(target, type, callback, captures(options))),
  }
}
