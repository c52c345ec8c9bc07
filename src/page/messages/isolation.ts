import type { Faults } from '../faults.ts'
import { notModelled } from '../not-modelled.ts'
import type { Realm } from '../realm/realm.ts'

/**
 * Only a page that its server's headers isolate has `SharedArrayBuffer`, and libraries choose their threaded builds by
 * it. A window may never block: https://html.spec.whatwg.org/multipage/webappapis.html#similar-origin-window-agent
 */
export function setIsolation(realm: Realm, isIsolated: boolean): void {
  const { global } = realm
  realm.expose({ crossOriginIsolated: isIsolated })
  if (!isIsolated) Reflect.deleteProperty(global, 'SharedArrayBuffer')
  global.Atomics.wait = () => {
    throw new global.TypeError('Atomics.wait cannot be called in this context')
  }
}

/** A worker may block. It shares the page's thread here, so a wait for another to write would never end. */
export function installWorkerWait({ global }: Realm, faults: Faults): void {
  global.Atomics.wait = (array: any, index: number, value: any, timeout = Infinity) => {
    const outcome = Atomics.wait(array, index, value, 0)
    if (outcome === 'not-equal' || timeout <= 0) return outcome
    const message = 'Atomics.wait is not modelled: workers run on the page’s own thread.'
    throw notModelled(faults, new global.TypeError(message))
  }
}
