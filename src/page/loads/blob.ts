import { Blob as NodeBlob } from 'node:buffer'
import { URL as NodeUrl } from 'node:url'
import { TextDecoder, types } from 'node:util'
import { ORIGIN } from '../../server/protocol.ts'
import { bufferIn, viewOf, type Scope } from './scope.ts'

export interface ObjectUrls {
  readonly blobs: Map<string, Blob>
  made: number
}

const { ReadableStream } = globalThis
const contents = new WeakMap<object, Uint8Array>()

/** What one of the page's blobs holds. Do not write to it. */
export const bytesOfBlob = (blob: unknown): Uint8Array | undefined => contents.get(blob as object)

export function bytesOfPart(part: unknown): Uint8Array {
  if (ArrayBuffer.isView(part) || types.isAnyArrayBuffer(part)) return viewOf(part)
  if (part instanceof NodeBlob && !contents.has(part)) throw new TypeError('This Blob was made before the page opened.')
  return bytesOfBlob(part) ?? Buffer.from(String(part))
}

/** Node's blobs are read on another thread, in real time. These are read at once, and Node's `Response` accepts them. */
export function installBlobs(scope: Scope, { objectUrls }: { objectUrls: ObjectUrls }): void {
  const { realm } = scope
  class Blob extends NodeBlob {
    constructor(parts: Iterable<unknown> = [], options?: BlobPropertyBag) {
      super([], { type: options?.type })
      contents.set(this, Buffer.concat(Array.from(parts, bytesOfPart)))
      Object.defineProperty(this, 'size', { value: contents.get(this)!.length })
    }
    override async arrayBuffer() {
      return bufferIn(scope, contents.get(this)!)
    }
    override async bytes() {
      return new realm.global.Uint8Array(contents.get(this)!)
    }
    override async text() {
      return new TextDecoder().decode(contents.get(this))
    }
    override slice(start?: number, end?: number, type?: string) {
      return new Blob([contents.get(this)!.subarray(start, end)], { type })
    }
    override stream(): any {
      const bytes = new realm.global.Uint8Array(contents.get(this)!)
      return new ReadableStream({
        start(controller) {
          if (bytes.length > 0) controller.enqueue(bytes)
          controller.close()
        },
      })
    }
  }

  class File extends Blob {
    readonly name: string
    readonly lastModified: number
    constructor(parts: Iterable<unknown>, name: string, options?: FilePropertyBag) {
      super(parts, options)
      this.name = String(name)
      this.lastModified = options?.lastModified ?? realm.global.Date.now()
    }
  }
  Object.defineProperty(File.prototype, Symbol.toStringTag, { value: 'File' })

  class URL extends NodeUrl {
    static override createObjectURL(blob: unknown) {
      if (!bytesOfBlob(blob))
        throw new TypeError("Failed to execute 'createObjectURL' on 'URL': Overload resolution failed.")
      const url = `blob:${ORIGIN}/00000000-0000-4000-8000-${String(++objectUrls.made).padStart(12, '0')}`
      objectUrls.blobs.set(url, blob as globalThis.Blob)
      return url
    }
    static override revokeObjectURL(url: string) {
      objectUrls.blobs.delete(String(url))
    }
    static override [Symbol.hasInstance](value: unknown) {
      return Function.prototype[Symbol.hasInstance].call(this === URL ? NodeUrl : this, value)
    }
  }
  realm.expose({ Blob, File, URL, webkitURL: URL })
}
