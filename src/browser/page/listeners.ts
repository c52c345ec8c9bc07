import { wrap, type Frame } from './frame.ts'

export interface Listeners {
  isHeard: (target: EventTarget, type: string) => boolean
  count: () => number
}

/** Keeps track of the game's listeners, which the DOM does not list. Install it last, so that ours are not among them. */
export function watchListeners({ window }: Frame): Listeners {
  const all = new WeakMap<EventTarget, Map<string, Set<unknown>>>()
  let count = 0

  function listenersOf(target: EventTarget, type: string, options: boolean | EventListenerOptions | undefined) {
    const key = `${type} ${Boolean(typeof options === 'object' ? options?.capture : options)}`
    if (!all.has(target)) all.set(target, new Map())
    const byKey = all.get(target)!
    if (!byKey.has(key)) byKey.set(key, new Set())
    return byKey.get(key)!
  }

  const { prototype } = window.EventTarget
  wrap<EventTarget | undefined>(prototype, 'addEventListener', function (native, type, listener, options) {
    native(type, listener, options)
    const target = this ?? window
    const listeners = listenersOf(target, type, options)
    // A function of the top window's is one of ours.
    if (!listener || listener instanceof Function || listeners.has(listener) || options?.signal?.aborted) return
    listeners.add(listener)
    count++
    const forget = () => listeners.delete(listener) && count--
    if (options?.once) native(type, forget, options)
    options?.signal?.addEventListener('abort', forget)
  })
  wrap<EventTarget | undefined>(prototype, 'removeEventListener', function (native, type, listener, options) {
    native(type, listener, options)
    if (listenersOf(this ?? window, type, options).delete(listener)) count--
  })

  return {
    isHeard: (target, type) =>
      Boolean(Reflect.get(target, `on${type}`)) || [true, false].some((one) => listenersOf(target, type, one).size > 0),
    count: () => count,
  }
}
