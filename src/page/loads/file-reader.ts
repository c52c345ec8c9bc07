import { decodeText } from '../../server/text.ts'
import { bytesOfBlob } from './blob.ts'
import { bufferIn, type Scope } from './scope.ts'

const STATES = { EMPTY: 0, LOADING: 1, DONE: 2 }

export function installFileReader(scope: Scope): void {
  const { realm, window, loads, events } = scope

  class FileReader extends window.EventTarget {
    readyState = STATES.EMPTY
    result: string | ArrayBuffer | null = null
    error: DOMException | null = null
    #reading?: object

    readAsArrayBuffer(blob: Blob) {
      this.#read(blob, (bytes) => bufferIn(scope, bytes))
    }
    readAsText(blob: Blob, charset?: string) {
      this.#read(blob, (bytes) => decodeText(bytes, charset))
    }
    readAsBinaryString(blob: Blob) {
      this.#read(blob, (bytes) => Buffer.from(bytes).toString('latin1'))
    }
    readAsDataURL(blob: Blob) {
      this.#read(
        blob,
        (bytes) => `data:${blob.type || 'application/octet-stream'};base64,${Buffer.from(bytes).toString('base64')}`,
      )
    }
    abort() {
      this.result = null
      if (!this.#reading) return
      this.error = new DOMException('The read was aborted.', 'AbortError')
      this.#end('abort', 0)
    }

    #read(blob: Blob, convert: (bytes: Uint8Array) => string | ArrayBuffer) {
      const bytes = bytesOfBlob(blob)
      if (!bytes) throw new TypeError("FileReader: parameter 1 is not of type 'Blob'.")
      if (this.#reading) throw new DOMException('The object is already busy reading Blobs.', 'InvalidStateError')
      const reading = (this.#reading = {})
      this.readyState = STATES.LOADING
      this.result = this.error = null
      void loads.track('FileReader', Promise.resolve()).then(() => {
        if (this.#reading === reading) this.#fire('loadstart', 0, bytes.length)
        if (this.#reading === reading) this.#fire('progress', bytes.length)
        if (this.#reading !== reading) return
        this.result = convert(bytes)
        this.#end('load', bytes.length)
      })
    }
    #end(how: string, loaded: number) {
      this.#reading = undefined
      this.readyState = STATES.DONE
      this.#fire(how, loaded)
      if (!this.#reading) this.#fire('loadend', loaded)
    }
    #fire(type: string, loaded: number, total = loaded) {
      events.fireNow(this, new window.ProgressEvent(type, { lengthComputable: true, loaded, total }))
    }
  }
  Object.assign(FileReader, STATES)
  Object.assign(FileReader.prototype, STATES)
  realm.expose({ FileReader })
}
