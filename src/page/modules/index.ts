import type { Network } from '../loads/index.ts'
import type { Tab } from '../tab.ts'

export interface Scripts {
  /**
   * Loads the document at `options.url` and runs its scripts, through tracked loads, so the caller must land loads
   * meanwhile. Resolves after the load event and once no script waits at its top level. Rejects if there is no such page.
   */
  loadDocument(): Promise<void>
  /** Whether the load event has fired. */
  readonly loaded: boolean
  /** The running game's own instance of a module, by its path from the Vite root. Needs no tick. */
  import(path: string): Promise<unknown>
  /** A stack trace with each place in the game given as a path from the Vite root and a line of the source as written. */
  locate(stack: string): string
}

export function installScripts(_tab: Tab, _network: Network): Scripts {
  const unwritten = () => Promise.reject(new Error('unwritten'))
  return { loadDocument: unwritten, loaded: false, import: unwritten, locate: (stack) => stack }
}
