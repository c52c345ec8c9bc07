import { crc32 } from 'node:zlib'

/** The file's eight magic bytes and its IHDR chunk, which always come first. */
const HEADER_BYTES = 33

/** https://www.w3.org/TR/png-3/#11tEXt */
function textChunk(keyword: string, text: string): Buffer {
  const typeAndData = Buffer.from(`tEXt${keyword}\0${text}`, 'latin1')
  const chunk = Buffer.alloc(4 + typeAndData.length + 4)
  chunk.writeUInt32BE(typeAndData.length - 4)
  typeAndData.copy(chunk, 4)
  chunk.writeUInt32BE(crc32(typeAndData), chunk.length - 4)
  return chunk
}

const SIGNATURE = textChunk('Software', 'vitest-playthrough')

/** Marks a picture as ours, so that it can be told from a game's texture. */
export const signPng = (png: Uint8Array): Buffer =>
  Buffer.concat([png.subarray(0, HEADER_BYTES), SIGNATURE, png.subarray(HEADER_BYTES)])

export const isSignedPng = (bytes: Buffer): boolean =>
  bytes.subarray(HEADER_BYTES, HEADER_BYTES + SIGNATURE.length).equals(SIGNATURE)

export const isPng = (bytes: Buffer): boolean => bytes.toString('latin1', 0, 4) === '\x89PNG'
