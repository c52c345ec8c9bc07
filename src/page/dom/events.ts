import { EventTarget as DomEventTarget, PropertySymbol, type Window as DomWindow } from 'happy-dom'
import type { Clock } from '../clock/clock.ts'
import type { Faults } from '../faults.ts'
import type { Patches } from '../patches.ts'
import type { PageWindow } from '../realm/realm.ts'
import { run, runNow, type Steps } from './steps.ts'

/** Dispatch for the events that the browser itself fires. A target's `on…` property is called for them too. */
export interface Events {
  /** Dispatches a trusted event and drains microtasks after each listener. False if its default was prevented. */
  fire(target: EventTarget, event: Event): Promise<boolean>
  /** The same with no draining, for an event that is fired from inside a task or from the game's own call. */
  fireNow(target: EventTarget, event: Event): boolean
  /** The same as a part of longer work. */
  send(target: EventTarget, event: Event): Steps<boolean>
  /** Wraps the dispatch of every click, the game's own too, in what the clicked element does. */
  aroundClick?: (target: EventTarget, event: Event, dispatch: Steps) => Steps
}

interface Listener {
  callback: EventListenerOrEventListenerObject
  capture: boolean
  once: boolean
  passive: boolean
  removed: boolean
}

/** An object of happy-dom's, whose state is kept under its symbols. */
type Inner = Record<symbol, any>

const [NONE, CAPTURING, AT_TARGET, BUBBLING] = [0, 1, 2, 3]
const captures = (options?: boolean | EventListenerOptions) =>
  Boolean(typeof options === 'object' ? options?.capture : options)

/**
 * Replaces happy-dom's dispatch, which has no place to drain microtasks, shows its own window to listeners, and
 * mistakes a listener's rejected promise for a thrown error.
 */
export function installEvents(page: { window: PageWindow; dom: DomWindow; clock: Clock; faults: Faults } & Patches) {
  const { window, dom, clock, faults } = page
  const outer = (target: object) => (target === dom ? window : ((target as Inner)[PropertySymbol.proxy] ?? target))
  const listenersOf = (target: object): Map<string, Listener[]> =>
    ((target === window ? dom : target) as Inner)[PropertySymbol.listeners].bubbling

  function remove(target: object, type: string, listener: Listener | undefined) {
    if (!listener || listener.removed) return
    listener.removed = true
    const all = listenersOf(target)
    all.set(
      type,
      all.get(type)!.filter((other) => other !== listener),
    )
  }

  const find = (target: object, type: string, callback: unknown, capture: boolean) =>
    listenersOf(target)
      .get(type)
      ?.find((one) => one.callback === callback && one.capture === capture)

  function handlerOf(target: any, event: Event): Function | undefined {
    const name = `on${event.type}`
    if (!event.isTrusted && target !== window && !target[PropertySymbol.propertyEventListeners]) return undefined
    if (typeof target[name] === 'function') return target[name]
    // The window's handlers, such as onload, may be written on the body.
    const element = target === window && /^(load|resize|error|message)$/.test(event.type) ? dom.document.body : target
    const code = element?.nodeType === 1 && element.getAttribute(name)
    return code
      ? (window.eval(`(function (event) { with (document) with (this) {${code}\n} })`) as Function)
      : undefined
  }

  function callHandler(handler: Function, target: object, event: Event) {
    if (target === window && event.type === 'error' && 'error' in event) {
      const { message, filename, lineno, colno, error } = event as ErrorEvent
      handler.call(target, message, filename, lineno, colno, error)
    } else if (handler.call(target, event) === false) event.preventDefault()
  }

  /** Yields after each listener. */
  function* propagate(target: object, event: Event): Steps {
    const state = event as unknown as Inner
    const during = `a ${event.type} listener`
    state[PropertySymbol.target] = outer(target)
    state[PropertySymbol.timeStamp] = clock.now
    const path = event.composedPath()
    const stops = [...path.toReversed(), ...(event.bubbles ? path : [path[0]])]
    for (const [index, stop] of stops.entries()) {
      if (state[PropertySymbol.propagationStopped] || state[PropertySymbol.immediatePropagationStopped]) break
      const capture = index < path.length
      state[PropertySymbol.currentTarget] = stop
      state[PropertySymbol.eventPhase] = stop === path[0] ? AT_TARGET : capture ? CAPTURING : BUBBLING
      for (const listener of listenersOf(stop).get(event.type) ?? []) {
        if (listener.removed || listener.capture !== capture) continue
        if (listener.once) remove(stop, event.type, listener)
        const { callback } = listener
        state[PropertySymbol.isInPassiveEventListener] = listener.passive
        faults.guard(during, () =>
          typeof callback === 'function' ? callback.call(stop, event) : callback.handleEvent(event),
        )
        state[PropertySymbol.isInPassiveEventListener] = false
        yield
        if (state[PropertySymbol.immediatePropagationStopped]) break
      }
      if (capture || state[PropertySymbol.immediatePropagationStopped]) continue
      let handler: Function | undefined
      faults.guard(during, () => (handler = handlerOf(stop, event)) && callHandler(handler, stop, event))
      if (handler) yield
    }
    state[PropertySymbol.currentTarget] = null
    state[PropertySymbol.eventPhase] = NONE
    state[PropertySymbol.propagationStopped] = state[PropertySymbol.immediatePropagationStopped] = false
  }

  function* dispatch(target: object, event: Event): Steps<boolean> {
    const steps = propagate(target, event)
    yield* event.type === 'click' && events.aroundClick ? events.aroundClick(outer(target), event, steps) : steps
    return !event.defaultPrevented
  }

  const methods = {
    addEventListener(type: string, callback: Listener['callback'] | null, options?: boolean | AddEventListenerOptions) {
      const { once = false, passive = false, signal } = typeof options === 'object' && options ? options : {}
      const capture = captures(options)
      if (!callback || signal?.aborted || find(this, type, callback, capture)) return
      const listener = { callback, capture, once, passive, removed: false }
      const all = listenersOf(this)
      all.set(type, [...(all.get(type) ?? []), listener])
      signal?.addEventListener('abort', () => remove(this, type, listener))
    },
    removeEventListener(type: string, callback: unknown, options?: boolean | EventListenerOptions) {
      remove(this, type, find(this, type, callback, captures(options)))
    },
    dispatchEvent(event: Event) {
      if (!(event instanceof dom.Event)) throw new TypeError("dispatchEvent: parameter 1 is not of type 'Event'.")
      return runNow(dispatch(this, event))
    },
  }
  page.patch(DomEventTarget.prototype, methods)
  for (const [name, method] of Object.entries(methods)) Reflect.set(dom, name, method.bind(dom))

  const composedPath = Reflect.get(dom.Event.prototype, 'composedPath')
  page.patch(dom.Event.prototype, {
    isTrusted: false,
    composedPath() {
      return composedPath.call(this).map(outer)
    },
  })

  const trust = (event: Event) => Object.defineProperty(event, 'isTrusted', { value: true, enumerable: true })
  const events: Events = {
    send: (target, event) => dispatch(target, trust(event)),
    fire: (target, event) => run(events.send(target, event)),
    fireNow: (target, event) => runNow(events.send(target, event)),
  }
  return events
}
