import { createHash } from 'node:crypto'
import type { Tab } from '../tab.ts'
import { forTheGame, pictureOfFile, type Picture } from './picture.ts'
import { newPen } from './skia.ts'

/** Turns pictures into image files and back. */
export interface Files {
  encode(picture: Picture, type?: string, quality?: number): { type: string; bytes: Buffer }
  decode(bytes: Uint8Array, name: string): Picture | undefined
}

const digestOf = (bytes: Uint8Array) => createHash('sha1').update(bytes).digest('base64')

export function createFiles({ faults }: Tab): Files {
  /** Games save WebGL output as thumbnails and icons. That is harmless, as long as nobody reads their pixels later. */
  const blanks = new Set<string>()
  return {
    encode(picture, asked = '', quality) {
      const pen = newPen(picture.width, picture.height)
      forTheGame(faults, () => pen.drawImage(picture.raster(), 0, 0))
      const type = /^image\/(jpeg|webp)$/.test(asked) ? (asked as 'image/jpeg') : 'image/png'
      const percent = Math.round(100 * (quality !== undefined && quality >= 0 && quality <= 1 ? quality : 0.92))
      const bytes = type === 'image/png' ? pen.canvas.toBuffer(type) : pen.canvas.toBuffer(type, percent)
      if (!picture.isUnknown) return { type, bytes }
      faults.remark('A canvas with WebGL output or video was saved as an image, in which that part is blank.')
      // Decoders ignore what follows an image, and it tells this one from an honest blank.
      const marked = Buffer.concat([bytes, Buffer.from('not drawn')])
      blanks.add(digestOf(marked))
      return { type, bytes: marked }
    },
    decode: (bytes, name) => pictureOfFile(bytes, name, blanks.size > 0 && blanks.has(digestOf(bytes))),
  }
}
