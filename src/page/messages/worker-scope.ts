import { DEVTOOLS } from '../../three/private.ts'
import { createFaults } from '../faults.ts'
import { GL_OBJECTS } from '../gl/objects.ts'
import { installLoading, type Network } from '../loads/index.ts'
import type { LoadQueue } from '../loads/queue.ts'
import type { Scope } from '../loads/scope.ts'
import type { Fault } from '../page.ts'
import { createRealm } from '../realm/realm.ts'
import { checkReceivers } from '../realm/receivers.ts'
import { installScope } from '../realm/scope.ts'
import type { Tab } from '../tab.ts'
import { installWorkerWait, setIsolation } from './isolation.ts'

/** What a worker shares with the page, where the page has it. */
const BORROWED = [
  ['navigator', 'Event', 'EventTarget', 'CustomEvent', 'MessageEvent', 'ErrorEvent', 'ProgressEvent', 'FormData'],
  ['OffscreenCanvas', 'ImageData', 'ImageBitmap', 'createImageBitmap', 'DOMMatrix', 'DOMPoint', 'DOMRect', 'Path2D'],
  ['WebGLRenderingContext', 'WebGL2RenderingContext', 'requestAnimationFrame', 'cancelAnimationFrame'],
  [DEVTOOLS, 'isSecureContext', 'origin'],
  GL_OBJECTS,
].flat()

export interface WorkerScope extends Scope {
  readonly isEnded: boolean
  /** Calls the worker's listeners. */
  dispatch(event: Event): void
  /** Nothing more of the worker's runs. */
  end(): void
}

interface Details {
  url: string
  name: string
  /** Which of the page's workers this is, so that each has a random stream of its own. */
  number: number
  onError: (error: unknown) => void
}

/** A realm with what a dedicated worker's global has, but for its ways of talking to the page. */
export function createWorkerScope(tab: Tab, network: Network, details: Details): WorkerScope {
  const { window, options, clock, events } = tab
  const realm = createRealm()
  const { global } = realm
  let isEnded = false

  const faults = Object.assign(createFaults(), {
    add: (fault: Fault) => tab.faults.add(fault),
    remark: (text: string) => tab.faults.remark(text),
    report: details.onError,
  })
  const whileRunning = <T>(work: Promise<T>) =>
    new Promise<T>((resolve, reject) =>
      work.then(
        (value) => isEnded || resolve(value),
        (error) => isEnded || reject(error),
      ),
    )
  const track: LoadQueue['track'] = (...args) => whileRunning(tab.loads.track(...args))
  const loads = Object.assign(Object.create(tab.loads) as LoadQueue, { track })
  const { random } = installScope(realm, {
    options: { ...options, seed: `${options.seed}:worker ${details.number}` },
    clock,
    faults,
    loads,
  })
  const { setTimeout, clearTimeout } = global as unknown as Record<string, (handlerOrId: unknown) => number>

  const listeners = new Map<string, Map<EventListenerOrEventListenerObject, { once?: boolean }>>()
  function dispatch(event: Event) {
    for (const name of ['target', 'currentTarget'])
      Object.defineProperty(event, name, { value: global, configurable: true })
    const all = listeners.get(event.type)
    for (const [listener, { once }] of Array.from(all ?? [])) {
      if (once) all!.delete(listener)
      faults.guard('a worker', () =>
        typeof listener === 'function' ? listener.call(global, event) : listener.handleEvent(event),
      )
    }
    faults.guard('a worker', () => global[`on${event.type}`]?.(event))
  }

  class WorkerGlobalScope {}
  class DedicatedWorkerGlobalScope extends WorkerGlobalScope {}
  Object.setPrototypeOf(global, DedicatedWorkerGlobalScope.prototype)
  realm.expose({
    ...Object.fromEntries(BORROWED.filter((name) => name in window).map((name) => [name, window[name]])),
    self: global,
    name: details.name,
    location: new URL(details.url),
    onmessage: null,
    onerror: null,
    WorkerGlobalScope,
    DedicatedWorkerGlobalScope,
    addEventListener(type: string, listener: EventListener, how?: boolean | AddEventListenerOptions) {
      listeners.set(type, (listeners.get(type) ?? new Map()).set(listener, Object(how)))
    },
    removeEventListener: (type: string, listener: EventListener) => void listeners.get(type)?.delete(listener),
    dispatchEvent: (event: Event) => (dispatch(event), !event.defaultPrevented),
  })

  const scope: WorkerScope = {
    realm,
    random,
    window,
    clock,
    loads,
    events,
    faults,
    dispatch,
    baseUrl: () => details.url,
    get isEnded() {
      return isEnded
    },
    end() {
      isEnded = true
      // Timers are numbered from 1.
      for (let id = setTimeout(() => {}); id > 0; id--) clearTimeout(id)
    },
  }
  installLoading(scope, network)
  setIsolation(realm, window.crossOriginIsolated)
  installWorkerWait(realm, tab.faults)
  checkReceivers(realm)
  return scope
}
