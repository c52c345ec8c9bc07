import type { ModuleSource, Requester } from './protocol.ts'

let last = { key: '', sources: new Map<string, ModuleSource>() }

/** The modules that the host has sent for one page, by URL. */
export class ModuleCache {
  readonly #requester: Requester
  #sources = new Map<string, ModuleSource>()

  constructor(requester: Requester) {
    this.#requester = requester
  }

  /** Shares the modules of the last boot, if that was of the same page and the same files. */
  useVersion(filesVersion: number): void {
    const key = JSON.stringify([filesVersion, this.#requester])
    if (last.key !== key) last = { key, sources: new Map() }
    this.#sources = last.sources
  }

  get(url: string): ModuleSource | undefined {
    return this.#sources.get(url)
  }

  set(url: string, source: ModuleSource): void {
    this.#sources.set(url, source)
  }
}
