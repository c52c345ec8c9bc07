import { Matrix3 } from 'three'
import type { Texture } from 'three'
import type { Bitmap } from './bitmap.ts'

/** The page's images, bitmaps and canvases give their pixels through this method. */
const PIXELS = Symbol.for('vitest-playthrough.pixels')

const REPEAT = 1000
const MIRRORED_REPEAT = 1002

/** Multiplies the RGBA in `colour` by the texture's at (u, v). */
export type Sampler = (u: number, v: number, colour: Float64Array) => void

const asStored = Float32Array.from({ length: 256 }, (_, byte) => byte / 255)
const fromSrgb = asStored.map((value) => (value < 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4))

/** Nothing when the pixels are not to be had: a render target, a compressed texture, an image still loading. */
export async function samplerOf(texture: Texture): Promise<Sampler | undefined> {
  const image: any = texture.image
  const bitmap: Bitmap | undefined = ArrayBuffer.isView(image?.data) ? image : await image?.[PIXELS]?.()
  if (!bitmap || bitmap.data.BYTES_PER_ELEMENT !== 1) return undefined
  const { width, height, data } = bitmap
  const channels = data.length / (width * height)
  if (channels !== 3 && channels !== 4) return undefined

  const { offset, repeat, rotation, center, wrapS, wrapT } = texture
  const matrix = texture.matrixAutoUpdate ? new Matrix3() : texture.matrix
  // In old versions of three this returns nothing.
  if (texture.matrixAutoUpdate)
    matrix.setUvTransform(offset.x, offset.y, repeat.x, repeat.y, rotation, center.x, center.y)
  const m = matrix.elements
  // WebGL ignores `flipY` for an ImageBitmap, which has neither a source nor a context.
  const flipped = texture.flipY && typeof image.close !== 'function'
  const decode = texture.colorSpace === 'srgb' ? fromSrgb : asStored

  return (u, v, colour) => {
    const column = texelAt(m[0] * u + m[3] * v + m[6], width, wrapS)
    const row = texelAt(m[1] * u + m[4] * v + m[7], height, wrapT)
    const at = ((flipped ? height - 1 - row : row) * width + column) * channels
    for (let i = 0; i < 3; i++) colour[i] *= decode[data[at + i]]
    if (channels === 4) colour[3] *= asStored[data[at + 3]]
  }
}

function texelAt(coordinate: number, size: number, wrap: number): number {
  const whole = Math.floor(coordinate)
  if (wrap === REPEAT || wrap === MIRRORED_REPEAT) coordinate -= whole
  if (wrap === MIRRORED_REPEAT && whole % 2 !== 0) coordinate = 1 - coordinate
  return Math.max(0, Math.min(size - 1, Math.floor(coordinate * size))) || 0
}
