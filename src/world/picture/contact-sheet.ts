import type { Bitmap } from './bitmap.ts'
import { GLYPH_SIZE, letter } from './lettering.ts'

const MARGIN = 4
const CAPTION = 2 * GLYPH_SIZE + 2 * MARGIN
const PAPER = 32

/** One PNG of all the tiles, in reading order, each over its label. By default the grid is about square. */
export async function contactSheet(
  tiles: readonly { label: string; png: Uint8Array }[],
  { columns = Math.ceil(Math.sqrt(tiles.length)) }: { columns?: number } = {},
): Promise<Uint8Array> {
  if (tiles.length === 0) throw new Error('contactSheet was given no tiles')
  if (!Number.isInteger(columns) || columns < 1)
    throw new RangeError(`contactSheet's columns must be a whole number from 1 up, not ${columns}`)
  const { decodePng, encodePng } = await import('./png.ts')
  const images = tiles.map(({ label, png }) => {
    try {
      return decodePng(png)
    } catch (cause) {
      const reason = (cause as Error).message
      throw new Error(`the tile ${JSON.stringify(label)} is not a PNG that can be read: ${reason}`, { cause })
    }
  })

  const across = Math.max(...images.map((image) => image.width)) + MARGIN
  const down = Math.max(...images.map((image) => image.height)) + CAPTION
  const width = Math.min(columns, tiles.length) * across + MARGIN
  const height = Math.ceil(tiles.length / columns) * down + MARGIN
  const sheet = { width, height, data: new Uint8Array(width * height * 4).fill(PAPER) }
  for (let alpha = 3; alpha < sheet.data.length; alpha += 4) sheet.data[alpha] = 255

  images.forEach((image, i) => {
    const left = MARGIN + (i % columns) * across
    const top = MARGIN + Math.floor(i / columns) * down
    paste(sheet, image, left, top)
    letter(sheet, String(tiles[i].label), left, top + down - CAPTION + MARGIN, across - MARGIN)
  })
  return encodePng(sheet)
}

function paste(sheet: Bitmap, { width, height, data }: Bitmap, left: number, top: number): void {
  for (let row = 0; row < height; row++) {
    sheet.data.set(data.subarray(row * width * 4, (row + 1) * width * 4), ((top + row) * sheet.width + left) * 4)
  }
}
