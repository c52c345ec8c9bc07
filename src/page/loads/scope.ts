import type { Tab } from '../tab.ts'

/** A window or a worker: a realm that loads things. Workers share the page's clock, queue and event classes. */
export interface Scope extends Pick<Tab, 'realm' | 'random' | 'clock' | 'loads' | 'events' | 'faults'> {
  /** The page's window, for its event classes. */
  readonly window: Tab['window']
  /** What relative URLs are relative to. */
  readonly baseUrl: () => string
}

export const scopeOf = (tab: Tab): Scope => ({ ...tab, baseUrl: () => tab.document.baseURI })

/** The bytes in a buffer of the scope's own. */
export function bufferIn({ realm }: Pick<Scope, 'realm'>, bytes: Uint8Array): ArrayBuffer {
  return new realm.global.Uint8Array(bytes).buffer
}

export function viewOf(source: ArrayBufferLike | ArrayBufferView): Uint8Array {
  return ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source)
}
