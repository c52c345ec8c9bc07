import type { PageWindow } from '../realm/realm.ts'

export function defineImageData({ Uint8ClampedArray: Bytes }: PageWindow) {
  return class ImageData {
    readonly data: Uint8ClampedArray
    readonly width: number
    readonly height: number
    readonly colorSpace = 'srgb'

    constructor(first: Uint8ClampedArray | number, second: number, third?: number) {
      const isSize = typeof first !== 'object'
      if (!isSize && first[Symbol.toStringTag] !== 'Uint8ClampedArray')
        throw new TypeError("ImageData: the pixels are not of type 'Uint8ClampedArray'.")
      if (!isSize && first.length % 4 !== 0)
        throw new DOMException('ImageData: the length of the pixels is not a multiple of 4.', 'InvalidStateError')
      this.width = Math.trunc(isSize ? first : second)
      this.height = Math.trunc(isSize ? second : (third ?? first.length / 4 / this.width))
      if (!(this.width > 0 && this.height > 0) || (!isSize && first.length !== this.width * this.height * 4)) {
        throw new DOMException(`ImageData: ${this.width} by ${this.height} is not its size.`, 'IndexSizeError')
      }
      this.data = isSize ? new Bytes(this.width * this.height * 4) : first
    }
  }
}
