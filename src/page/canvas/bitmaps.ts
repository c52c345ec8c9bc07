import { LoadError } from '../loads/failures.ts'
import { bytesOfBlob, type Network } from '../loads/index.ts'
import type { Tab } from '../tab.ts'
import type { Files } from './files.ts'
import { NOT_AN_IMAGE } from './image-size.ts'
import { lazyPicture, PICTURE, pictureOfPixels, pictureOfSource, PIXELS, readPixels, type Picture } from './picture.ts'
import { newPen } from './skia.ts'

export class ImageBitmap {
  #picture: Picture | undefined

  constructor(picture: Picture) {
    this.#picture = picture
  }
  get width(): number {
    return this.#picture?.width ?? 0
  }
  get height(): number {
    return this.#picture?.height ?? 0
  }
  close(): void {
    this.#picture = undefined
  }
  [PICTURE](): Picture | undefined {
    return this.#picture
  }
  [PIXELS]() {
    return readPixels.call(this)
  }
}

function reshaped(picture: Picture, crop: number[], options: ImageBitmapOptions = {}): Picture {
  const { resizeWidth, resizeHeight, resizeQuality, imageOrientation } = options
  if (crop.length === 0 && !resizeWidth && !resizeHeight && imageOrientation !== 'flipY') return picture
  const [x, y, across, down] = crop.length > 0 ? crop : [0, 0, picture.width, picture.height]
  if (!across || !down) throw new RangeError('createImageBitmap: the rectangle to crop is empty.')
  const from = [Math.min(x, x + across), Math.min(y, y + down), Math.abs(across), Math.abs(down)] as const
  const width = resizeWidth ?? Math.ceil((from[2] * (resizeHeight ?? from[3])) / from[3])
  const height = resizeHeight ?? Math.ceil((from[3] * (resizeWidth ?? from[2])) / from[2])
  return lazyPicture({ width, height, depth: picture.depth + 1, isUnknown: picture.isUnknown }, () => {
    const pen = newPen(width, height)
    pen.imageSmoothingEnabled = resizeQuality !== 'pixelated'
    if (imageOrientation === 'flipY') pen.setTransform(1, 0, 0, -1, 0, height)
    pen.drawImage(picture.raster(), ...from, 0, 0, width, height)
    return pen.canvas
  })
}

export function installBitmaps({ realm, window, loads }: Tab, network: Network, files: Files): void {
  async function create(source: any, args: any[], errors: Error[]) {
    const bytes = bytesOfBlob(source)
    const picture = bytes
      ? files.decode(bytes, 'a blob')
      : source instanceof window.ImageData
        ? pictureOfPixels(source as ImageData as never)
        : pictureOfSource('createImageBitmap', source)
    const url = bytes && !picture && network.sourceOf(bytes)
    if (url) errors.push(new LoadError(url.href, { reason: NOT_AN_IMAGE }))
    if (!picture) throw new DOMException('The source image could not be decoded.', 'InvalidStateError')
    const crop = args.length >= 4 ? args.splice(0, 4) : []
    return new ImageBitmap(reshaped(picture, crop, args[0] ?? undefined))
  }
  realm.expose({
    ImageBitmap,
    createImageBitmap(source: unknown, ...args: unknown[]) {
      const errors: Error[] = []
      return loads.track('createImageBitmap', create(source, args, errors)).catch((error: unknown) => {
        network.failures.report(errors, 'image')
        throw error
      })
    },
  })
}
