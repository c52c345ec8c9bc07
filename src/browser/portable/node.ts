// In a real page, the build puts this in the place of the few modules of Node's that the shared parts of src/page import.

export { formatWithOptions, inspect } from 'node-inspect-extracted'

export const { TextDecoder, crypto: webcrypto } = globalThis

/** Only the names of its prototype's members are read. */
export const Console = { prototype: console }

export const setTimeout = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => void globalThis.setTimeout(resolve, milliseconds))

export function unescape(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}

const isTagged = (tag: string) => (value: unknown) => Object.prototype.toString.call(value) === `[object ${tag}]`

export const types = {
  isSet: isTagged('Set'),
  isMap: isTagged('Map'),
  isTypedArray: (value: unknown): boolean => ArrayBuffer.isView(value) && !isTagged('DataView')(value),
}
