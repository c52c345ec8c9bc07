import { shown } from '../../../page/loads/failures.ts'
import type { Page } from '../../../page/page.ts'
import { decoded } from '../../../server/text.ts'
import { fromBase64 } from '../../messages.ts'
import { PATHS } from '../../protocol.ts'

const SAMPLES = 256

/** Asks Node, and stops the page until the answer is there. */
export function askNow(path: string, text: string): string {
  const request = new XMLHttpRequest()
  request.open('POST', path, false)
  request.send(text)
  return request.responseText
}

/** Loaders copy what they fetch, so only its content can tell where it came from. */
function fingerprint(buffer: ArrayBuffer): string {
  const bytes = new Uint8Array(buffer)
  const samples = Array.from({ length: SAMPLES }, (_, index) => bytes[Math.floor((bytes.length * index) / SAMPLES)])
  return `${bytes.length} ${samples.join()}`
}

/** The files that the game has fetched. */
export class Arrivals {
  readonly #urls = new Map<string, string>()

  add(url: string, buffer: ArrayBuffer): void {
    if (url.startsWith('http')) this.#urls.set(fingerprint(buffer), url)
  }

  sourceOf(buffer: ArrayBuffer): string | undefined {
    return this.#urls.get(fingerprint(buffer))
  }

  list(): ReturnType<Page['loadedFiles']> {
    return [...this.#urls.values()].map((url) => ({
      path: decoded(shown(url.replace(/[?#].*/s, ''))).replace(/^\//, ''),
      read: () => fromBase64(askNow(PATHS.bytes, url)),
    }))
  }
}
