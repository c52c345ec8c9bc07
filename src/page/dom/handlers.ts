import { PropertySymbol } from 'happy-dom'
import type { PageWindow } from '../realm/realm.ts'

/** The window's handlers for these may be written on the body. */
const FROM_BODY = new Set(
  'load unload beforeunload pageshow pagehide resize scroll error message focus blur hashchange popstate'.split(' '),
)

/** A target's `on…` property or attribute. */
export interface Handlers {
  has(target: object, type: string): boolean
  call(target: object, event: Event): void
}

export function createHandlers(window: PageWindow): Handlers {
  const compiled = new Map<string, Function>()

  function sourceOf(target: any, type: string): Function | string | undefined {
    const name = handlerNameOf(type)
    if (target.nodeType === 1) {
      return FROM_BODY.has(type) && target === window.document.body ? undefined : writtenOn(target, name)
    }
    if (typeof target[name] === 'function') return target[name]
    const body = target === window && FROM_BODY.has(type) && window.document.body
    return body ? writtenOn(body, name) : undefined
  }

  function compile(code: string): Function {
    const scoped = `(function (event) { with (document) with (this.form ?? {}) with (this) {${code}\n} })`
    if (!compiled.has(code)) compiled.set(code, window.eval(scoped) as Function)
    return compiled.get(code)!
  }

  return {
    has: (target, type) => sourceOf(target, type) !== undefined,
    call(target, event) {
      const source = sourceOf(target, event.type)!
      const handler = typeof source === 'string' ? compile(source) : source
      if (target === window && event.type === 'error' && 'error' in event) {
        const { message, filename, lineno, colno, error } = event as ErrorEvent
        if (handler.call(target, message, filename, lineno, colno, error) === true) event.preventDefault()
      } else if (handler.call(target, event) === false) event.preventDefault()
    },
  }
}

const MOST_NAMES = 1000
const handlerNames = new Map<string, string>()

/** A name that is joined anew must be hashed anew, at each stop of each event. */
function handlerNameOf(type: string): string {
  if (handlerNames.size > MOST_NAMES) handlerNames.clear()
  return handlerNames.get(type) ?? handlerNames.set(type, `on${type}`).get(type)!
}

/** A property that has been set, even to null, takes the attribute's place. */
function writtenOn(element: any, name: string): Function | string | undefined {
  const properties: Map<string, unknown> = element[PropertySymbol.propertyEventListeners]
  // `hasAttribute` would put the name in lower case, letter by letter, each time.
  const isWritten = element[PropertySymbol.attributes][PropertySymbol.itemsByName].has(name)
  if (isWritten && !properties.has(name)) return element.getAttribute(name)
  const handler = properties.get(name) ?? (Object.hasOwn(element, name) && element[name])
  return typeof handler === 'function' ? handler : undefined
}
