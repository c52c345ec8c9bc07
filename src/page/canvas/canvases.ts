import type { GlClass } from '../gl/context.ts'
import type { Tab } from '../tab.ts'
import { ImageBitmap } from './bitmaps.ts'
import { Context2D, SURFACE } from './context.ts'
import { DISPLAY, NOTE_COPY } from './display.ts'
import type { Files } from './files.ts'
import { PICTURE, PIXELS, readPixels, STILL, stillOf, unknownPicture, type Picture } from './picture.ts'
import { Surface } from './surface.ts'
import { watchAttributes } from './watch-attributes.ts'

interface Canvas {
  width: number
  height: number
}

const GL_CLASSES: Record<string, string> = {
  webgl: 'WebGLRenderingContext',
  'experimental-webgl': 'WebGLRenderingContext',
  webgl2: 'WebGL2RenderingContext',
}

const invalid = (message: string) => new DOMException(message, 'InvalidStateError')

/** `<canvas>` and `OffscreenCanvas`. */
export function installCanvases(tab: Tab, files: Files): void {
  const { window, realm, loads, faults, patch } = tab
  const contexts = new WeakMap<Canvas, { kind: string; context: object }>()
  const handedOver = new WeakMap<Canvas, Canvas>()
  const placeholders = new WeakMap<Canvas, HTMLCanvasElement>()
  const copied = new WeakSet<Canvas>()
  // Each page has classes of its own, since games add methods to them.
  class CanvasRenderingContext2D extends Context2D {}
  class OffscreenCanvasRenderingContext2D extends Context2D {}

  function getContext(this: Canvas, type: string, attributes?: Record<string, unknown>) {
    if (handedOver.has(this)) throw invalid('getContext: the canvas has been transferred to an OffscreenCanvas.')
    const kind = Object.hasOwn(GL_CLASSES, type) ? GL_CLASSES[type] : type
    if (!contexts.has(this)) {
      const Flat = this instanceof OffscreenCanvas ? OffscreenCanvasRenderingContext2D : CanvasRenderingContext2D
      if (type === '2d') contexts.set(this, { kind, context: new Flat(tab, this, attributes ?? undefined) })
      if (kind !== type) contexts.set(this, { kind, context: new (window[kind] as GlClass)(this, attributes) })
    }
    return contexts.get(this)?.kind === kind ? contexts.get(this)!.context : null
  }

  function pictureOf(canvas: Canvas): Picture {
    if (handedOver.has(canvas)) return pictureOf(handedOver.get(canvas)!)
    const context = contexts.get(canvas)?.context
    if (context instanceof Context2D) return context[SURFACE].picture()
    return context ? unknownPicture(canvas.width, canvas.height) : new Surface(canvas.width, canvas.height).picture()
  }

  /** Setting either dimension, even to what it was, wipes a canvas and resets its context. */
  function resized(canvas: Canvas) {
    const context = contexts.get(canvas)?.context
    if (context instanceof Context2D) Context2D.prototype.reset.call(context)
  }

  async function blobOf(canvas: Canvas, asked?: string, quality?: number) {
    if (canvas.width * canvas.height === 0) return null
    const { type, bytes } = files.encode(pictureOf(canvas), asked, quality)
    return new window.Blob([bytes as BlobPart], { type })
  }

  const shared = {
    getContext,
    [PIXELS]: readPixels,
    [STILL]: stillOf,
    [PICTURE](this: Canvas) {
      copied.add(this)
      return pictureOf(this)
    },
    [NOTE_COPY](this: Canvas) {
      copied.add(this)
    },
    [DISPLAY](this: Canvas) {
      if (copied.has(this)) return undefined
      return this instanceof OffscreenCanvas ? placeholders.get(this) : this
    },
  }

  class OffscreenCanvas extends window.EventTarget {
    #width: number
    #height: number

    constructor(width: number, height: number) {
      super()
      if (!(width >= 0 && height >= 0)) throw new TypeError('OffscreenCanvas: a width and a height are required.')
      this.#width = Math.trunc(width)
      this.#height = Math.trunc(height)
    }
    get width() {
      return this.#width
    }
    set width(width) {
      this.#width = Math.trunc(width)
      resized(this)
    }
    get height() {
      return this.#height
    }
    set height(height) {
      this.#height = Math.trunc(height)
      resized(this)
    }
    convertToBlob({ type, quality }: ImageEncodeOptions = {}) {
      return loads.track('convertToBlob', blobOf(this, type, quality))
    }
    transferToImageBitmap() {
      if (!contexts.has(this)) throw invalid('transferToImageBitmap: the canvas has no context.')
      const bitmap = new ImageBitmap(pictureOf(this))
      const context = contexts.get(this)?.context
      if (context instanceof Context2D) context[SURFACE] = new Surface(this.width, this.height)
      return bitmap
    }
  }
  Object.assign(OffscreenCanvas.prototype, shared)
  const classes = { OffscreenCanvas, CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D }
  for (const [value, one] of Object.entries(classes))
    Object.defineProperty(one.prototype, Symbol.toStringTag, { value })
  realm.expose(classes)

  const { prototype } = window.HTMLCanvasElement
  patch(prototype, {
    ...shared,
    captureStream: undefined,
    toDataURL(asked?: string, quality?: number) {
      if (this.width * this.height === 0) return 'data:,'
      const { type, bytes } = files.encode(pictureOf(this), asked, quality)
      return `data:${type};base64,${bytes.toString('base64')}`
    },
    toBlob(callback: BlobCallback, type?: string, quality?: number) {
      const deliver = (blob: Blob | null) => faults.guard('a toBlob callback', () => callback(blob))
      void loads.track('toBlob', blobOf(this, type, quality)).then(deliver)
    },
    transferControlToOffscreen() {
      if (contexts.has(this) || handedOver.has(this)) throw invalid('transferControlToOffscreen: the canvas is in use.')
      const offscreen = new OffscreenCanvas(this.width, this.height)
      handedOver.set(this, offscreen)
      placeholders.set(offscreen, this)
      return offscreen
    },
  })
  // An `unsigned long`: NaN is 0, and a negative size is the default.
  for (const [name, initial] of [
    ['width', 300],
    ['height', 150],
  ] as const) {
    patch(prototype, {
      get [name]() {
        const size = Number.parseInt(this.getAttribute(name) ?? '')
        return size >= 0 ? size : initial
      },
      set [name](size: number) {
        this.setAttribute(name, String((size | 0) < 0 ? initial : size | 0))
      },
    })
  }
  watchAttributes(tab, prototype, ['width', 'height'], resized)
}
