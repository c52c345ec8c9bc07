import { convertIndexedToRgb, decode, encode, hasPngSignature } from 'fast-png'
import type { DecodedPng } from 'fast-png'
import type { Bitmap } from './bitmap.ts'

/** Places in the header: https://www.w3.org/TR/png-3/#11IHDR */
const BIT_DEPTH = 24
const INTERLACE_METHOD = 28

export function encodePng({ width, height, data }: Bitmap): Uint8Array {
  return encode({ width, height, data }, { zlib: { level: 6 } })
}

/** Any colour type and depth, as RGBA bytes. */
export function decodePng(file: Uint8Array): Bitmap {
  // fast-png would give a scrambled picture.
  if (hasPngSignature(file) && file[BIT_DEPTH] < 8 && file[INTERLACE_METHOD] === 1)
    throw new Error(`it is interlaced, with only ${file[BIT_DEPTH]} bits a pixel`)
  const png = decode(file, { checkCrc: true })
  const { width, height, depth, palette } = png
  // A picture in full colour may carry a palette too, as a suggestion.
  const isIndexed = palette && png.channels === 1
  const samples = isIndexed ? convertIndexedToRgb(png) : depth < 8 ? unpackGreys(png) : png.data
  const channels = isIndexed ? palette[0].length : png.channels
  const full = isIndexed ? 255 : 2 ** depth - 1
  const colours = channels < 3 ? 1 : 3

  const data = new Uint8ClampedArray(width * height * 4)
  for (let pixel = 0; pixel < width * height; pixel++) {
    const at = pixel * channels
    if (png.transparency?.every((sample, channel) => sample === samples[at + channel])) continue
    for (let channel = 0; channel < 3; channel++) {
      data[pixel * 4 + channel] = (samples[at + (channel % colours)] * 255) / full
    }
    data[pixel * 4 + 3] = channels > colours ? (samples[at + colours] * 255) / full : 255
  }
  return { width, height, data }
}

/** Greys of under 8 bits are packed as a palette's indices are. */
function unpackGreys(png: DecodedPng): Uint8Array {
  return convertIndexedToRgb({ ...png, palette: Array.from({ length: 2 ** png.depth }, (_, grey) => [grey]) })
}
