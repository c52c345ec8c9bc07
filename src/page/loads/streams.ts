import * as web from 'node:stream/web'
import { deflateRawSync, deflateSync, gunzipSync, gzipSync, inflateRawSync, inflateSync } from 'node:zlib'
import { viewOf, type Scope } from './scope.ts'

type Codecs = Record<string, (bytes: Uint8Array) => Uint8Array>

/** Node's compression streams work on other threads, in real time. These do it all when their input ends. */
export function installStreams({ realm }: Scope): void {
  const { global } = realm
  const streamOf = (codecs: Codecs) =>
    class extends web.TransformStream<BufferSource, Uint8Array> {
      constructor(format: string) {
        if (!Object.hasOwn(codecs, format)) throw new global.TypeError(`Unsupported compression format: '${format}'`)
        const chunks: Uint8Array[] = []
        super({
          transform: (chunk) => void chunks.push(viewOf(chunk).slice()),
          flush(controller) {
            try {
              controller.enqueue(new global.Uint8Array(codecs[format](Buffer.concat(chunks))))
            } catch (error) {
              throw new global.TypeError(`The compressed data was not valid: ${(error as Error).message}.`)
            }
          },
        })
      }
    }
  const { TextDecoderStream, TextEncoderStream, ByteLengthQueuingStrategy, CountQueuingStrategy } = web
  realm.expose({
    CompressionStream: streamOf({ gzip: gzipSync, deflate: deflateSync, 'deflate-raw': deflateRawSync }),
    DecompressionStream: streamOf({ gzip: gunzipSync, deflate: inflateSync, 'deflate-raw': inflateRawSync }),
    TextDecoderStream,
    TextEncoderStream,
    ByteLengthQueuingStrategy,
    CountQueuingStrategy,
  })
}
