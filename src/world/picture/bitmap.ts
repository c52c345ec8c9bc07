import { Buffer } from 'node:buffer'

/** RGBA bytes, top row first. */
export interface Bitmap {
  width: number
  height: number
  data: Uint8Array | Uint8ClampedArray
}

export async function encodePng({ width, height, data }: Bitmap): Promise<Uint8Array> {
  const { PNG } = await import('pngjs')
  const image = { width, height, data: Buffer.from(data.buffer, data.byteOffset, data.byteLength) }
  // The one "up" filter is several times quicker than trying all five on each row, and nearly as small here.
  const options = { filterType: 2, deflateLevel: 6, deflateStrategy: 0 }
  return new Uint8Array(PNG.sync.write(image as InstanceType<typeof PNG>, options))
}

export async function decodePng(png: Uint8Array): Promise<Bitmap> {
  const { PNG } = await import('pngjs')
  return PNG.sync.read(Buffer.from(png))
}
