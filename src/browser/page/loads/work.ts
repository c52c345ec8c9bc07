import { AWAIT_IMPORT } from '../../protocol.ts'
import { wrap, type Frame } from '../frame.ts'
import { eventOn, holdClock, realNow } from '../real-time.ts'

/** A worker that has not answered is waited for less, since not every message is a question. */
const WORKER_PATIENCE = { first: 4000, least: 10, decay: 4 }

/** Other work that takes real time. It lands as a load, or else the clock waits for it. */
export function installWork(frame: Frame): void {
  const { window, realm, loads, node } = frame

  const landing: [object | undefined, string[]][] = [
    [window, ['createImageBitmap']],
    [window.WebAssembly, ['compile', 'instantiate']],
    [window.SubtleCrypto?.prototype, ['digest', 'encrypt', 'decrypt', 'sign', 'verify', 'importKey', 'deriveKey']],
    [window.OfflineAudioContext.prototype, ['startRendering']],
  ]
  // These may be waiting for the game, as a stream that it feeds is.
  const holding: [object | undefined, string[]][] = [
    [window.Response.prototype, ['arrayBuffer', 'blob', 'bytes', 'formData', 'json', 'text']],
    [window.Blob.prototype, ['arrayBuffer', 'bytes', 'text']],
    [window.ReadableStreamDefaultReader.prototype, ['read']],
    [window.WebAssembly, ['compileStreaming', 'instantiateStreaming']],
    [window.HTMLImageElement.prototype, ['decode']],
    [window.FontFace.prototype, ['load']],
    [window.document.fonts, ['load']],
    [window.Worklet?.prototype, ['addModule']],
    [window.Element.prototype, ['requestFullscreen']],
    [window.Document.prototype, ['exitFullscreen']],
  ]
  /** The promise that comes back is a new one, whose rejection is still the game's to handle. */
  function held<T>(work: Promise<T>): Promise<T> {
    holdClock(node, work)
    return work.then((value) => value)
  }
  for (const [owner, names] of landing) {
    for (const name of names)
      wrap(owner, name, (native, ...args) => window.Promise.resolve(loads.track(name, native(...args))))
  }
  for (const [owner, names] of holding)
    for (const name of names) wrap(owner, name, (native, ...args) => held(native(...args)))
  realm.expose({ [AWAIT_IMPORT]: held })

  function holdUntil(owner: object, names: string[], ...endings: string[]) {
    for (const name of names) {
      wrap(owner, name, function (native, ...args) {
        const result = native(...args)
        holdClock(node, eventOn(result ?? this, ...endings))
        return result
      })
    }
  }
  holdUntil(window.FileReader.prototype, ['readAsArrayBuffer', 'readAsDataURL', 'readAsText'], 'loadend')
  holdUntil(window.IDBFactory.prototype, ['open', 'deleteDatabase'], 'success', 'error', 'blocked')
  holdUntil(window.IDBDatabase.prototype, ['transaction'], 'complete', 'abort')

  const patiences = new WeakMap<Worker, number>()
  wrap<Worker>(window.Worker.prototype, 'postMessage', function (native, ...args) {
    native(...args)
    const patience = patiences.get(this) ?? WORKER_PATIENCE.first
    patiences.set(this, Math.max(patience / WORKER_PATIENCE.decay, WORKER_PATIENCE.least))
    const began = realNow()
    const answered = eventOn(this, 'message', 'error')
    void answered.then(() => realNow() - began < patience && patiences.set(this, patience))
    holdClock(node, answered, patience)
  })
}
