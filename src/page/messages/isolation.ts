import type { Realm } from '../realm/realm.ts'

/**
 * Only a page that its server's headers isolate has `SharedArrayBuffer`, and libraries choose their threaded builds by
 * it. Workers share the page's thread here, so a wait for another to write would never end.
 */
export function setIsolation(realm: Realm, isIsolated: boolean): void {
  const { global } = realm
  realm.expose({ crossOriginIsolated: isIsolated })
  if (!isIsolated) Reflect.deleteProperty(global, 'SharedArrayBuffer')
  global.Atomics.wait = (array: any, index: number, value: any) => {
    if (Atomics.load(array, index) !== value) return 'not-equal'
    throw new global.TypeError('Atomics.wait is not modelled: workers run on the page’s own thread.')
  }
}
