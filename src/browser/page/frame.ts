import type { Clock } from '../../page/clock/clock.ts'
import type { Faults } from '../../page/faults.ts'
import type { FailedLoads } from '../../page/loads/failures.ts'
import type { LoadQueue } from '../../page/loads/queue.ts'
import type { PageOptions } from '../../page/options.ts'
import type { Patches } from '../../page/patches.ts'
import type { PageWindow, Realm } from '../../page/realm/realm.ts'
import type { NodeFunctions } from '../protocol.ts'

/** The game's frame, on which every part of the real page is built. */
export interface Frame {
  readonly options: PageOptions
  readonly realm: Realm
  readonly window: PageWindow
  readonly document: Document
  readonly clock: Clock
  readonly loads: LoadQueue
  readonly faults: Faults
  readonly failures: FailedLoads
  readonly node: NodeFunctions
  readonly patch: Patches['patch']
}

/** An empty frame that fills the window. The harness is outside it, and so outlives a reload. */
export function addFrameElement(): HTMLIFrameElement {
  const element = document.createElement('iframe')
  element.allowFullscreen = true
  element.style.cssText = 'position: fixed; inset: 0; width: 100%; height: 100%; border: 0'
  document.body.prepend(element)
  return element
}

/** Resolves after the load event of the frame's new document. */
export function loadInto(element: HTMLIFrameElement, url: string): Promise<void> {
  return new Promise((resolve) => {
    element.addEventListener('load', () => resolve(), { once: true })
    element.src = url
  })
}

/** `import()`, as a script of that window would call it. */
export const importIn = (window: Window, url: string): Promise<unknown> =>
  (window as PageWindow).eval(`import(${JSON.stringify(url)})`)

/**
 * The same callback, as a function of that window's. Chromium gives a node the prototypes of the realm that first sees it,
 * so one that is first handed to a callback of ours would lack all that is patched in the game's.
 */
export const inRealmOf = <Callback>(window: PageWindow, callback: Callback): Callback =>
  window.eval('(callback) => (...args) => callback(...args)')(callback)

export function realmOf(global: PageWindow): Realm {
  const exposed = new Set<string>()
  function expose(members: object) {
    for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(members))) {
      Object.defineProperty(global, name, { ...descriptor, configurable: true })
      exposed.add(name)
    }
  }
  return { global, exposed, expose }
}

/** Puts `replacement` in the place of a method, if there is one. It is given the method, bound to its receiver. */
export function wrap<Receiver = any>(
  owner: object | undefined,
  name: string,
  replacement: (this: Receiver, native: (...args: any[]) => any, ...args: any[]) => unknown,
): void {
  const native: unknown = owner && Reflect.get(owner, name)
  if (typeof native !== 'function') return
  const method = {
    [name](this: Receiver, ...args: unknown[]) {
      return replacement.call(this, native.bind(this), ...args)
    },
  }[name]
  Reflect.set(owner!, name, method)
}

/** Calls `after` whenever the game has set a property. */
export function afterSet<Receiver>(prototype: object, name: string, after: (receiver: Receiver) => void): void {
  const descriptor = Object.getOwnPropertyDescriptor(prototype, name)!
  Object.defineProperty(prototype, name, {
    ...descriptor,
    set(this: Receiver, value: unknown) {
      descriptor.set!.call(this, value)
      after(this)
    },
  })
}
