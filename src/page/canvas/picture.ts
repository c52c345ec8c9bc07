import type { Faults } from '../faults.ts'
import { notModelled } from '../not-modelled.ts'
import { sizeOf } from './image-size.ts'
import { newPen, skia, type Raster } from './skia.ts'

export interface Pixels {
  width: number
  height: number
  /** RGBA, the top row first. */
  data: Uint8ClampedArray
}

/** An image that never changes. Its pixels are worked out when they are first asked for. */
export interface Picture {
  readonly width: number
  readonly height: number
  /** How many pictures stand behind this one, each drawn into the next. */
  readonly depth: number
  /** Whether some of it is not modelled, such as what the GPU drew. `raster` then leaves that part blank. */
  readonly isUnknown: boolean
  raster(): Raster
}

/** The method by which an image, a bitmap or a canvas gives its present picture. */
export const PICTURE = Symbol('picture')
/** The method by which the harness's own pictures read a texture. */
export const PIXELS = Symbol.for('vitest-playthrough.pixels')
/** The method by which a snapshot of the scene keeps a canvas as it is now. */
export const STILL = Symbol.for('vitest-playthrough.still')

export interface Source {
  [PICTURE](): Picture | undefined
}

export function lazyPicture(facts: Omit<Picture, 'raster'>, work: (() => Raster) | undefined): Picture {
  let raster: Raster
  return {
    ...facts,
    raster() {
      if (work) raster = work()
      work = undefined
      return raster
    },
  }
}

export const unknownPicture = (width: number, height: number): Picture =>
  lazyPicture({ width, height, depth: 0, isUnknown: true }, () => newPen(width, height).canvas)

export function pictureOfPixels({ width, height, data }: Pixels): Picture {
  const copy = new Uint8ClampedArray(data)
  return lazyPicture({ width, height, depth: 0, isUnknown: false }, () => {
    const pen = newPen(width, height)
    pen.putImageData(new (skia().ImageData)(copy, width, height), 0, 0)
    return pen.canvas
  })
}

class UndecodedError extends Error {}

/** Rasterises for the game. Skia decodes fewer files than Chromium, and the harness's own pictures do without those. */
export function forTheGame<T>(faults: Faults, rasterise: () => T): T {
  try {
    return rasterise()
  } catch (error) {
    throw error instanceof UndecodedError ? notModelled(faults, error) : error
  }
}

/** Reads the header alone. Undefined when the file is of no format that a browser shows. */
export function pictureOfFile(bytes: Uint8Array, name: string, isUnknown: boolean): Picture | undefined {
  const size = sizeOf(bytes)
  if (!size) return undefined
  return lazyPicture({ ...size, depth: 0, isUnknown }, () => {
    const image = new (skia().Image)()
    image.src = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    if (image.width === 0) throw new UndecodedError(`The pixels of ${name} could not be decoded.`)
    return image
  })
}

export function pixelsOf(picture: Picture): Pixels {
  const { width, height } = picture
  const pen = newPen(width, height)
  pen.drawImage(picture.raster(), 0, 0, width, height)
  return { width, height, data: pen.getImageData(0, 0, width, height).data }
}

export function readPixels(this: Source): Pixels | undefined {
  const picture = this[PICTURE]()
  if (!picture || picture.isUnknown || picture.width * picture.height === 0) return undefined
  try {
    return pixelsOf(picture)
  } catch {
    return undefined
  }
}

export function stillOf(this: Source): Source {
  const picture = this[PICTURE]()
  const still = { [PICTURE]: () => picture, [PIXELS]: readPixels }
  return still
}

/** The picture of what a game passes as an image. Undefined for one that has not loaded yet. */
export function pictureOfSource(api: string, source: any): Picture | undefined {
  if (source?.[PICTURE]) return (source as Source)[PICTURE]()
  if (source?.localName !== 'video') throw new TypeError(`${api}: the value is not an image, a bitmap or a canvas.`)
  return source.videoWidth > 0 ? unknownPicture(source.videoWidth, source.videoHeight) : undefined
}
