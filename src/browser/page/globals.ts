import type { Patches } from '../../page/patches.ts'
import type { PageWindow } from '../../page/realm/realm.ts'

const CLASSES = /^((HTML|SVG)\w*Element|Element|Node|Document|\w*Event)$/
/** Timers stay real, since an entry of `routes` may use them while the clock stands still. */
const OTHERS = ['navigator', 'history', 'performance', 'Date', 'innerWidth', 'innerHeight']
const METHODS = ['fetch', 'addEventListener', 'removeEventListener', 'dispatchEvent', 'requestAnimationFrame']

/** A beat may use the page's globals as its own. `window`, `document` and `location` cannot be replaced, and are imported. */
export function mirrorGlobals(window: PageWindow, patch: Patches['patch']): void {
  const classes = Object.getOwnPropertyNames(window).filter((name) => CLASSES.test(name))
  for (const name of [...classes, ...OTHERS]) {
    patch(globalThis, {
      get [name]() {
        return window[name]
      },
    })
  }
  for (const name of METHODS) patch(globalThis, { [name]: (...args: unknown[]) => window[name](...args) })
}
