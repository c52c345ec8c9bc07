import { unescape } from 'node:querystring'
import { TextDecoder } from 'node:util'

/** Decodes as a browser does: a byte order mark wins, then the declared `charset`, then UTF-8. */
export function decodeText(bytes: Uint8Array, charset = 'utf-8'): string {
  const mark = (bytes[0] << 8) | bytes[1]
  const marked = { 0xfffe: 'utf-16le', 0xfeff: 'utf-16be', 0xefbb: 'utf-8' }[mark]
  try {
    return new TextDecoder(marked ?? charset).decode(bytes)
  } catch {
    // An unknown charset is ignored.
    return new TextDecoder().decode(bytes)
  }
}

/** A URL's path as a file's. A stray `%` stays as it is. */
export const decoded = (path: string): string => unescape(path)
