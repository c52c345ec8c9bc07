/** RGBA bytes, top row first. */
export interface Bitmap {
  width: number
  height: number
  data: Uint8Array | Uint8ClampedArray
}
