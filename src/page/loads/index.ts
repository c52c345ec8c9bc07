import type { Tab } from '../tab.ts'

export interface Resource {
  url: URL
  status: number
  /** The Content-Type. */
  type: string
  bytes: Uint8Array
}

export interface Network {
  /**
   * What a GET of the URL gives: from the site, `routes`, or a `data:` or `blob:` URL. It rejects when offline, and
   * records each failure in `loads.failed`. It takes real time, so pass it to `loads.track` before the game sees it.
   */
  get(url: string | URL): Promise<Resource>
  /** The URL that a buffer which the game got from `fetch` or XHR came from. */
  sourceOf(buffer: ArrayBuffer): URL | undefined
}

/** `fetch`, XHR, blobs and WebAssembly. */
export function installNetwork(_tab: Tab): Network {
  return { get: () => Promise.reject(new Error('unwritten')), sourceOf: () => undefined }
}
