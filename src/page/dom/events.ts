import { EventTarget as DomEventTarget, PropertySymbol, type Window as DomWindow } from 'happy-dom'
import type { Clock } from '../clock/clock.ts'
import type { Faults } from '../faults.ts'
import type { Patches } from '../patches.ts'
import type { PageWindow } from '../realm/realm.ts'
import { EVENT_MEMBERS, PATH, TRUSTED, type State } from './event-members.ts'
import { createHandlers } from './handlers.ts'
import { createListeners, type Listener } from './listeners.ts'
import { run, runNow, type Steps } from './steps.ts'

/** Dispatch for the events that the browser itself fires. A target's `on…` property is called for them too. */
export interface Events {
  /** Dispatches a trusted event and drains microtasks after each listener. False if its default was prevented. */
  fire(target: EventTarget, event: Event): Promise<boolean>
  /** The same with no draining, for an event that is fired from inside a task or from the game's own call. */
  fireNow(target: EventTarget, event: Event): boolean
  /** The same as a part of longer work. */
  send(target: EventTarget, event: Event): Steps<boolean>
  /** Whether anything listens to this type, on the target or above it. An event that nothing hears need not be made. */
  reachesListener(target: Node, type: string): boolean
  /** Whether anything that is not passive listens to this type, on the target or above it. */
  canBePrevented(target: Node, type: string): boolean
  /** Whether the target itself has a listener or a handler for this type. */
  isHeard(target: EventTarget, type: string): boolean
  /** How many listeners the window, the document and the elements in it have. Those of a removed element go with it. */
  countListeners(): number
  /** Hears of each listener that is added. */
  onListen?: (type: string) => void
  /** Wraps the dispatch of every click, the game's own too, in what the clicked element does. */
  aroundClick?: (target: EventTarget, event: Event, dispatch: Steps) => Steps
}

const [NONE, CAPTURING, AT_TARGET, BUBBLING] = [0, 1, 2, 3]
const HANDLER: Listener = { callback: null, capture: false, once: false, passive: false, removed: false }

/** A target with no listener for a trusted event hears it under its old name. */
const OLD_NAMES = new Map([
  ['wheel', 'mousewheel'],
  ['transitionend', 'webkitTransitionEnd'],
  ['animationend', 'webkitAnimationEnd'],
])

function elementsIn(root: ParentNode): Element[] {
  return [...root.querySelectorAll('*')].flatMap((one) => (one.shadowRoot ? [one, ...elementsIn(one.shadowRoot)] : one))
}

/**
 * Replaces happy-dom's dispatch, which has no place to drain microtasks, shows its own window to listeners, and
 * mistakes a listener's rejected promise for a thrown error.
 */
export function installEvents(page: { window: PageWindow; dom: DomWindow; clock: Clock; faults: Faults } & Patches) {
  const { window, dom, clock, faults } = page
  const listeners = createListeners(window, dom)
  const handlers = createHandlers(window)
  const outer = (target: any) => (target === dom ? window : (target[PropertySymbol.proxy] ?? target))
  const isShadowRoot = (node: any) => node.nodeType === 11 && node.host

  function pathOf(target: any, { type, composed }: Pick<Event, 'type' | 'composed'>): any[] {
    const path = [target]
    if (!(target instanceof dom.Node)) return path
    for (let node: any = target; (node = node.parentNode ?? (composed && isShadowRoot(node)));) path.push(outer(node))
    if (path.at(-1) === dom.document && type !== 'load') path.push(window)
    return path
  }

  /** A plain EventTarget has no handlers: a game's class that extends it calls its own `onchange` by itself. */
  function hasHandler(target: any, type: string, trusted: boolean) {
    const eligible = trusted || target === window || target[PropertySymbol.propertyEventListeners]
    return Boolean(eligible) && handlers.has(target, type)
  }

  function listenersAt(target: object, type: string, trusted: boolean): readonly Listener[] {
    const added = listeners.of(target, type)
    if (hasHandler(target, type, trusted)) return added.some((one) => !one.callback) ? added : [...added, HANDLER]
    return added.some((one) => !one.callback) ? added.filter((one) => one.callback) : added
  }

  function call({ callback, passive }: Listener, target: object, event: State) {
    const outerEvent = window.event
    Reflect.set(window, 'event', event)
    event[PropertySymbol.isInPassiveEventListener] = passive
    faults.guard(`a ${event.type} listener`, () => {
      if (typeof callback === 'function') callback.call(target, event)
      else if (callback) callback.handleEvent(event)
      else if (handlers.has(target, event.type)) handlers.call(target, event)
    })
    event[PropertySymbol.isInPassiveEventListener] = false
    Reflect.set(window, 'event', outerEvent)
  }

  function* propagate(target: object, event: State): Steps {
    const { type, isTrusted } = event
    const path = (event[PATH] = pathOf(target, event))
    const oldName = isTrusted && OLD_NAMES.get(type)
    // What lies outside a shadow tree sees its host as the target.
    let seen = target
    const targets = path.map((stop, index) => (index > 0 && isShadowRoot(path[index - 1]) ? (seen = stop) : seen))
    for (let step = -path.length; step < path.length && !event[PropertySymbol.propagationStopped]; step++) {
      const capture = step < 0
      const index = capture ? -step - 1 : step
      const stop = path[index]
      if (!capture && !event.bubbles && stop !== targets[index]) continue
      const name = oldName && listenersAt(stop, type, true).length === 0 ? oldName : type
      for (const listener of capture ? listeners.of(stop, name) : listenersAt(stop, name, isTrusted)) {
        if (listener.removed || listener.capture !== capture) continue
        if (listener.once) listeners.remove(stop, name, listener.callback, capture)
        event[PropertySymbol.type] = name
        event[PropertySymbol.target] = targets[index]
        event[PropertySymbol.currentTarget] = stop
        event[PropertySymbol.eventPhase] = stop === targets[index] ? AT_TARGET : capture ? CAPTURING : BUBBLING
        call(listener, stop, event)
        yield
        if (event[PropertySymbol.immediatePropagationStopped]) break
      }
    }
    event[PATH] = undefined
    event[PropertySymbol.type] = type
    event[PropertySymbol.target] = seen
    event[PropertySymbol.currentTarget] = null
    event[PropertySymbol.eventPhase] = NONE
    event[PropertySymbol.propagationStopped] = event[PropertySymbol.immediatePropagationStopped] = false
  }

  function* dispatch(target: EventTarget, event: State, trusted: boolean): Steps<boolean> {
    event[TRUSTED] = trusted
    event[PropertySymbol.timeStamp] = clock.now
    const steps = propagate(target, event)
    yield* event.type === 'click' && events.aroundClick ? events.aroundClick(target, event, steps) : steps
    return !event.defaultPrevented
  }

  const methods = {
    addEventListener(type: string, callback: Listener['callback'], options?: boolean | AddEventListenerOptions) {
      const target = outer(this)
      events.onListen?.(type)
      // A handler that was set before this listener is called before it.
      if (handlers.has(target, type)) listeners.add(target, type, null, { passive: false })
      if (callback) listeners.add(target, type, callback, options)
      // Feature tests give no listener, and watch whether this option is read.
      else Reflect.get(Object(options), 'passive')
    },
    removeEventListener(type: string, callback: Listener['callback'], options?: boolean | EventListenerOptions) {
      if (callback) listeners.remove(outer(this), type, callback, options)
    },
    dispatchEvent(event: unknown) {
      if (!(event instanceof dom.Event)) throw new TypeError("dispatchEvent: parameter 1 is not of type 'Event'.")
      if (Reflect.get(event, PATH)) {
        throw new window.DOMException('dispatchEvent: The event is already being dispatched.', 'InvalidStateError')
      }
      return runNow(dispatch(outer(this), event as unknown as State, false))
    },
  }
  page.patch(DomEventTarget.prototype, methods)
  for (const [name, method] of Object.entries(methods)) Reflect.set(dom, name, method.bind(dom))
  page.patch(dom.Event.prototype as unknown as State, EVENT_MEMBERS)
  Reflect.set(window, 'event', undefined)

  const events: Events = {
    send: (target, event) => dispatch(outer(target), event as State, true),
    fire: (target, event) => run(events.send(target, event)),
    fireNow: (target, event) => runNow(events.send(target, event)),
    countListeners: () =>
      [window, window.visualViewport!, window.document, ...elementsIn(window.document)].reduce(
        (sum, target) => sum + listeners.count(target),
        0,
      ),
    isHeard: (target, type) => listenersAt(outer(target), type, true).length > 0,
    reachesListener: (target, type) =>
      pathOf(outer(target), { type, composed: true }).some(
        (stop) => listeners.of(stop, type).length > 0 || handlers.has(stop, type),
      ),
    canBePrevented: (target, type) =>
      pathOf(target, { type, composed: true }).some((stop) =>
        [type, OLD_NAMES.get(type) ?? type].some((name) => listenersAt(stop, name, true).some((one) => !one.passive)),
      ),
  }
  return events
}
