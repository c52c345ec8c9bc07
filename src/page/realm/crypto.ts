import { webcrypto } from 'node:crypto'
import seedrandom from 'seedrandom'
import type { LoadQueue } from '../loads/queue.ts'
import { uuidFrom } from './random.ts'

const MOST_BYTES = 65_536

/** `crypto`, on a seeded stream of its own. */
export function createCrypto(seed: string, loads: LoadQueue) {
  const stream = seedrandom.alea(`crypto:${seed}`)
  const digest = (...args: Parameters<typeof webcrypto.subtle.digest>) =>
    loads.track('crypto.subtle.digest', webcrypto.subtle.digest(...args))
  return {
    getRandomValues<View extends ArrayBufferView>(view: View): View {
      if (!ArrayBuffer.isView(view)) throw new TypeError('getRandomValues: parameter 1 is not a typed array.')
      if (!/Int|Uint/.test(Reflect.get(view, Symbol.toStringTag) as string))
        throw new DOMException('getRandomValues: the array is not of integers.', 'TypeMismatchError')
      if (view.byteLength > MOST_BYTES)
        throw new DOMException(`getRandomValues: it gives at most ${MOST_BYTES} bytes.`, 'QuotaExceededError')
      const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength)
      for (let i = 0; i < bytes.length; i++) bytes[i] = stream.int32()
      return view
    },
    randomUUID: () => uuidFrom(stream),
    subtle: { digest },
  }
}
