import { createPatches } from '../patches.ts'
import type { Tab } from '../tab.ts'
import { installLocale } from './locale.ts'

/** The test runner needs its own of these, and a game loses nothing by sharing them. */
const KEPT = new Set(['console', 'queueMicrotask', 'structuredClone'])

/**
 * Makes the page's globals those of the test's realm too, for test code and for a game that the test imports.
 * Returns the function that puts the test's own back.
 */
export function mirrorGlobals({ realm, random, options }: Tab): () => void {
  const patches = createPatches()
  const page = realm.global
  const members = {}
  for (const name of realm.exposed) {
    if (KEPT.has(name)) continue
    Object.defineProperty(members, name, {
      get: () => page[name],
      set: (value) => {
        page[name] = value
      },
    })
  }
  patches.patch(globalThis, members)
  random.install(globalThis, patches.patch)
  installLocale(globalThis, options.locale, patches.patch)
  return patches.undo
}
