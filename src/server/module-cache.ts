import QuickLRU from 'quick-lru'
import type { ModuleSource, Requester } from './protocol.ts'

/** A run may go through a few pages. */
const pages = new QuickLRU<string, Map<string, ModuleSource>>({ maxSize: 2 })

/** The modules that the host has sent for one page, by URL. */
export class ModuleCache {
  readonly #requester: Requester
  #sources = new Map<string, ModuleSource>()

  constructor(requester: Requester) {
    this.#requester = requester
  }

  /** Shares the modules of a recent boot of the same page and the same files. */
  useVersion(filesVersion: number): void {
    const key = JSON.stringify([filesVersion, this.#requester])
    if (!pages.has(key)) pages.set(key, new Map())
    this.#sources = pages.get(key)!
  }

  get(url: string): ModuleSource | undefined {
    return this.#sources.get(url)
  }

  set(url: string, source: ModuleSource): void {
    this.#sources.set(url, source)
  }
}
